#pragma once

#include "mesh/crowd_state.h"

namespace waywright::detail::mesh {

/// Whether the rest of the agent's corridor takes a portal that the run has locked.
bool needsLockedPortal(const SimState& sim, const SolverAgent& agent);

/// Whether the rest of the agent's corridor crosses a seam that is now closed to it.
bool needsClosedSeam(const SolverAgent& agent);

/// Moves the agent from the world `before` into the edited one. Returns whether its corridor is still valid.
bool carryOver(const Context& context, SolverAgent& agent, const World& before);

} // namespace waywright::detail::mesh
