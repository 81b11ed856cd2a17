#pragma once

#include "grid/stepper.h"

namespace waywright::detail::grid {

/// Reads the agent's goal and priority from `sim`, and returns whether the goal has changed. If so, the agent has no
/// flow field, and starts afresh.
bool readGoal(const SimState& sim, CrowdState& crowd, Stepper& stepper, AgentIndex agentIndex);
/// Brings every goal and its targets up to date after the ground has changed, and marks who is lost by that.
void rereadGoals(const SimState& sim, CrowdState& crowd, Stepper& stepper);

} // namespace waywright::detail::grid
