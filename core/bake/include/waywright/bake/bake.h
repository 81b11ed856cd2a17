#pragma once

#include <waywright/navmesh/world.h>

namespace waywright {

/// Builds the navigation data of a map that passes checkStructure(). To follow a map that changes, use LiveWorld.
World bake(const Map& map);

/// The same world, whose surfaces are triangulated when they are first asked for.
World bakeOnDemand(const Map& map);

/// The world of an edited map. It shares the surfaces that have not changed with `before`, which must not come from a
/// LiveWorld, and bakes the others whole, on demand. So the same maps in the same order always give the same triangles.
World rebake(const World& before, const Map& map);

} // namespace waywright
