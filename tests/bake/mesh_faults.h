#pragma once

#include <waywright/navmesh/world.h>

namespace waywright {

/// What is unsound in a mesh's links, levels or corridors, worked out afresh from its triangles; empty if nothing.
std::string faultOfMesh(const World& world, SurfaceIndex surface = 0, std::size_t agentType = 0);

/// The area of each terrain that is open to an agent type, by position in Map::terrains.
std::vector<double> areasByTerrain(const World& world, SurfaceIndex surface = 0, std::size_t agentType = 0);

} // namespace waywright
