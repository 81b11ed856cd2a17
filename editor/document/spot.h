#pragma once

#include "document/open_map.h"

namespace waywright::editor {

/// Says what lies at a point of the world, or nothing if it is off the map. `pixel` is the length of one.
std::string describeSpot(const OpenMap& open, Vec2 point, double pixel);

/// With shapes and slopes. `noTerrain` where it is too steep for any.
TerrainIndex terrainAt(const Map& map, const Location& location);

/// What is known of a point of the world, for the probe's agent type.
struct SpotFacts {
    std::string ground;            ///< Its terrain, cost, surface and height.
    std::vector<std::string> more; ///< Of its triangle, the search and the map of the whole.
    std::optional<TriangleInfo> triangle;
    SurfaceIndex surface = 0;
};

std::optional<SpotFacts> factsAt(const OpenMap& open, Vec2 point);

} // namespace waywright::editor
