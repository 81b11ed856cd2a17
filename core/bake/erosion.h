#pragma once

#include "world/world_data.h"

namespace waywright::detail {

/// Where the centre of an agent may go on a surface, with the borders between terrains. It keeps 99% of the radius
/// from walls, so that a gap that just fits stays open, and 95% where it rounds a corner.
TriMesh erodedGround(const WorldData& world, SurfaceIndex surface, std::size_t agentType);

} // namespace waywright::detail
