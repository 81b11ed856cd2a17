#pragma once

#include <waywright/base/function_ref.h>
#include <waywright/navmesh/world.h>

namespace waywright {

/// The ground at one position, as an agent finds it. See Navigator::groundAt().
struct Ground {
    Location location;
    std::optional<TerrainIndex> terrain; ///< Unset where the agent may not go.
    double cost = infinity;              ///< Per unit of length.
    bool fits = false;                   ///< Whether the agent's whole disc is clear of walls.
};

/// A piece of the ground that an agent type may use, in its surface's coordinates.
struct GroundTriangle {
    std::array<Vec3, 3> corners;  ///< Clockwise from above. Heights are above the surface's own elevation.
    std::array<bool, 3> isWall{}; ///< Edge i joins corner i to the next. A cliff or a seam counts as a wall.
    TerrainIndex terrain = 0;
};

/// Visits the triangles of a surface's navmesh that overlap a box, like Detour's queryPolygons(). Each has one terrain.
/// On hills they are split until they follow the ground to about a tenth of a cell.
void forEachGroundTriangle(const World& world, SurfaceIndex surface, std::size_t agentType, const Box& box,
                           FunctionRef<void(const GroundTriangle&)> visit);

} // namespace waywright
