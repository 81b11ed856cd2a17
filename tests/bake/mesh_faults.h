#pragma once

#include <waywright/navmesh/world.h>

namespace waywright {

/// Checks a mesh's links, levels and corridors against its triangles. Returns the first fault, or an empty string.
std::string faultOfMesh(const World& world, SurfaceIndex surface = 0, std::size_t agentType = 0);

/// The area of each terrain that is open to an agent type, by position in Map::terrains.
std::vector<double> areasByTerrain(const World& world, SurfaceIndex surface = 0, std::size_t agentType = 0);

} // namespace waywright
