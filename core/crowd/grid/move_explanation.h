#pragma once

#include "grid/stepper.h"

namespace waywright::detail::grid {

/// Explains the move that Stepper::chooseMoves() has just chosen for the agent.
Decision explainMove(const SimState& sim, const CrowdState& crowd, const Stepper& stepper, AgentIndex agentIndex);

} // namespace waywright::detail::grid
