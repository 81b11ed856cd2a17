#pragma once

#include "mesh/crowd_state.h"

namespace waywright::detail::mesh {

/// Adds the cost of the distance just walked, and the density of a newly entered cell, to the agent's effort.
void addEffort(const Context& context, SolverAgent& agent, double walked);

/// Writes the agent's state, and what blocks it, into `sim`.
void reportState(SimState& sim, const SolverAgent& agent, std::size_t agentIndex);
/// Writes all of the agent's public fields except its effort into `sim`.
void report(SimState& sim, const SolverAgent& agent, std::size_t agentIndex);

std::string_view idOf(const SimState& sim, Blocker blocker);

/// Turns CrowdState::watched into a Decision, given the crowd before and after the step.
Decision explainSteering(const SimState& sim, const CrowdState& before, const CrowdState& after);

} // namespace waywright::detail::mesh
