#pragma once

#include <waywright/navmesh/world.h>

namespace waywright {

/// Builds the navmeshes of a map, which must pass checkStructure(). For a map that changes, use LiveWorld.
World bake(const Map& map);

/// Like bake(), but triangulates each surface only when a query first needs it.
World bakeOnDemand(const Map& map);

/// Bakes an edited map on demand, reusing the unchanged surfaces of `before`, which must not have been repaired.
/// Changed surfaces are baked whole, so the same sequence of maps always gives the same triangles.
World rebake(const World& before, const Map& map);

} // namespace waywright
