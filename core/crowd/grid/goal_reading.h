#pragma once

#include "grid/stepper.h"

namespace waywright::detail::grid {

inline float priorityOf(const CrowdAgent& agent) {
    return static_cast<float>(std::clamp(agent.traits.priority, -1e38, 1e38));
}

/// Reads the agent's goal and priority from `sim`, and returns whether the goal has changed. If so, the agent has no
/// flow field, and starts afresh.
bool readGoal(const SimState& sim, CrowdState& crowd, Stepper& stepper, AgentIndex agentIndex);
/// Drops the agent's flow field and all that it has learnt on its way.
void startAfresh(CrowdState& crowd, Stepper& stepper, AgentIndex agentIndex);
/// Brings every goal and its targets up to date after the ground has changed, and marks who is lost by that.
void rereadGoals(const SimState& sim, CrowdState& crowd, Stepper& stepper);

} // namespace waywright::detail::grid
