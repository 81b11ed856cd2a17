#pragma once

#include "mesh/crowd_state.h"

namespace waywright::detail::mesh {

// Path following. These functions change only the agent that they are given, so they can run in parallel.

/// Finds a corridor to the goal, from where the agent is or will come out of its portal.
PathCorridor findCorridor(const Context& context, const SolverAgent& agent, std::size_t agentIndex);
void setCorridor(const Context& context, SolverAgent& agent, std::shared_ptr<const PathCorridor> corridor);
/// Finds a corridor and sets it.
void plan(const Context& context, SolverAgent& agent);
/// Does what plan() does, and counts a replan.
void replanPath(const Context& context, SolverAgent& agent);
/// Advances to the next corner when it is due, and repairs the path if the present one is out of sight.
void followCorridor(const Context& context, SolverAgent& agent);
/// Ends a yield move or a wait, and returns the agent to its corridor.
void resumePath(const Context& context, SolverAgent& agent);

/// The distance along the detour to SolverAgent::destination().
double lengthToDestination(const SolverAgent& agent);
/// The points that the agent has yet to walk through in a section, from where it is or will begin the section.
std::vector<Vec2> pointsLeft(const SolverAgent& agent, std::uint32_t section);

/// Sets every field of the query that planning uses.
void fillQuery(const Context& context, const SolverAgent& agent, std::size_t agentIndex, PathQuery& query);

} // namespace waywright::detail::mesh
