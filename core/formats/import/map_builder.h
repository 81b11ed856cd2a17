#pragma once

#include "import/reading.h"

namespace waywright::formats {

/// Gives a terrain's position in the map, to which it adds one of the reading's that the map lacks.
TerrainIndex terrainNamed(Map& map, const Reading& reading, const std::string& id);

/// Where the file's things go in a map whose corner is that of the reading's bounds.
struct Placement {
    Vec2 corner;
    double cellSize = 1;
    std::string world;

    Vec2 operator()(Vec2 point) const;
    std::string surfaceOf(int storey) const {
        return storey == 0 ? world : importedPrefix + "floor" + std::to_string(storey);
    }
};

/// The map that the file alone makes. It has the terrains, agent types, cell size and world's id of `model`.
Map buildMap(const Reading& reading, const Outcomes& outcomes, const Map& model, Notes& warnings);

/// Whether an outcome is an entity such as "@marker", and not a terrain whose id happens to start with "@".
bool isEntityOutcome(const Reading& reading, const std::string& outcome);
/// Adds portals for references, and the markers, doors, agents and spawners, to a map that already has its surfaces.
void addEntities(const Reading& reading, const Outcomes& outcomes, const Placement& place, Map& map, Notes& warnings);

} // namespace waywright::formats
