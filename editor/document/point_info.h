#pragma once

#include "document/open_map.h"

namespace waywright::editor {

/// Describes a world point in one line. It is empty off the map. `pixel` is the size of a pixel in world units.
std::string describePoint(const OpenMap& open, Vec2 point, double pixel);

/// Returns the terrain after shapes and slopes are applied, or `noTerrain` where the ground is too steep.
TerrainIndex terrainAt(const Map& map, const Location& location);

/// What the Inspect tool shows about a world point, for the probe's agent type.
struct PointInfo {
    std::string ground;               ///< Its terrain, cost, surface and height.
    std::vector<std::string> details; ///< Lines about its triangle, the heat map and the traced search.
    std::optional<TriangleInfo> triangle;
    SurfaceIndex surface = 0;
};

std::optional<PointInfo> pointInfoAt(const OpenMap& open, Vec2 point);

} // namespace waywright::editor
