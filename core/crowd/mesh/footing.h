#pragma once

#include "mesh/throng.h"

namespace waywright::detail::walking {

/// Takes up the ground of the agent's surface, after either has changed.
void standOn(const Context& context, Walker& walker);
/// Reads the terrain under the agent, and with it the way that it moves.
void noteTerrain(const Context& context, Walker& walker);
/// Shifts an agent that overlaps a wall clear of it. Fails if its centre is in the wall, or there is no room nearby.
bool edgeClearOfWalls(const Context& context, Walker& walker);

} // namespace waywright::detail::walking
