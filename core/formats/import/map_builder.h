#pragma once

#include "import/parsed_source.h"

namespace waywright::formats {

/// Returns a terrain's index in the map. If the map lacks it, it is copied from the source's terrains.
TerrainIndex terrainNamed(Map& map, const ParsedSource& parsed, const std::string& id);

/// Converts the file's cells to the coordinates of a map whose origin is at `corner`.
struct Placement {
    Vec2 corner;
    double cellSize = 1;
    std::string world;

    Vec2 operator()(Vec2 point) const;
    std::string surfaceOf(int storey) const {
        return storey == 0 ? world : importedPrefix + "floor" + std::to_string(storey);
    }
};

/// Builds a map from the file alone. It takes the terrains, agent types, cell size and world id of `model`.
Map buildMap(const ParsedSource& parsed, const Outcomes& outcomes, const Map& model, Notes& warnings);

/// Whether an outcome is an entity such as "@marker", and not a terrain whose id happens to start with "@".
bool isEntityOutcome(const ParsedSource& parsed, const std::string& outcome);
/// Adds portals for references, and the markers, doors, agents and spawners, to a map that already has its surfaces.
void addEntities(const ParsedSource& parsed, const Outcomes& outcomes, const Placement& place, Map& map,
                 Notes& warnings);

} // namespace waywright::formats
