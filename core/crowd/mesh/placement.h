#pragma once

#include "mesh/crowd_state.h"

namespace waywright::detail::mesh {

/// Resets what the agent caches about its surface. Call it when the agent changes surface or the world is edited.
void bindToSurface(const Context& context, SolverAgent& agent);
/// Reads the area type under the agent, and the movement mode that it uses there.
void updateTerrain(const Context& context, SolverAgent& agent);
/// Moves an agent that overlaps a wall clear of it. Fails if its centre is in the wall, or there is no room nearby.
bool pushOutOfWalls(const Context& context, SolverAgent& agent);

} // namespace waywright::detail::mesh
