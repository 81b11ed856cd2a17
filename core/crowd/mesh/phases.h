#pragma once

#include "mesh/crowd_state.h"

namespace waywright::detail::mesh {

// The phases of the mesh solver, by the file that defines them. Steering has its own header.

// tick.cpp
Body bodyOf(const SolverAgent& agent, std::uint32_t agentIndex);
/// Copies every agent's present state into the proximity grid, where the others can see it.
void publishBodies(CrowdState& crowd);
/// Advances the crowd by CrowdState::tick seconds. `scratch` has an entry for each thread.
void runTick(const SimState& sim, CrowdState& crowd, std::span<Scratch> scratch);

// congestion.cpp
/// The density at a point, from the soft obstacles and all agents but `except`.
double densityAt(const SimState& sim, const CrowdState& crowd, const Location& location, std::uint32_t except = none);
/// Finds jams, and tries another route for agents that are heading into one. It also replans for agents that an
/// obstacle blocks or that have long made no progress. It does this twice per simulated second.
void avoidCongestion(const Context& context);

// bottleneck_turns.cpp
/// Reserves each bottleneck for one direction at a time. Agents that must wait are sent clear of those that come out.
void grantTurns(const Context& context);

// yielding.cpp
/// An agent that looks for a yield place avoids the paths of at most this many others.
inline constexpr std::size_t maxSweptPaths = 8;
/// Makes agents step aside for those that they block, and return once the path is clear.
void updateYielding(const Context& context);
/// Sends an agent that waits for its turn at a bottleneck to stand clear of the oncoming `opposers`.
void waitAside(const Context& context, SolverAgent& agent, std::span<const std::uint32_t> opposers);

// portals.cpp
/// Other agents keep off a portal's exit for this long before an agent comes out.
inline constexpr double exitNoticeSeconds = 0.7;
/// Lets agents into portals, moves them through, and lets them out where there is room.
void updatePortals(const Context& context);

// path_following.cpp
// These functions change only the agent that they are given, so they can run in parallel.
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

// placement.cpp
/// Resets what the agent caches about its surface. Call it when the agent changes surface or the world is edited.
void bindToSurface(const Context& context, SolverAgent& agent);
/// Reads the area type under the agent, and the movement mode that it uses there.
void updateTerrain(const Context& context, SolverAgent& agent);
/// Moves an agent that overlaps a wall clear of it. Fails if its centre is in the wall, or there is no room nearby.
bool pushOutOfWalls(const Context& context, SolverAgent& agent);

// seams.cpp
// Agents walk over the seams whose two sides cannot move apart. They take turns through the others, as portals.
/// Welds the seams that the agent may cross. If that walls off ground that it needs, to follow the legs or to stand
/// where it is, the forks that the legs do not cross are left unwelded. Returns null if there is nothing to weld.
std::shared_ptr<const WeldedWorld> weldedWorldFor(const Context& context, const SolverAgent& agent,
                                                  std::size_t agentIndex, std::span<const Leg> legs);

/// Sets the agent's welded world for the rest of its corridor.
void renewWeldedWorld(const Context& context, SolverAgent& agent, std::size_t agentIndex);

/// Transfers an agent that has just moved from `before` to the surface beyond any seam that it has crossed.
void crossSeams(const Context& context, SolverAgent& agent, Vec2 before);

/// Appends a ghost of the agent's body for each surface beyond a nearby seam.
void addGhosts(const CrowdState& crowd, const SolverAgent& agent, const Body& body, std::vector<Body>& ghosts);

// world_edits.cpp
/// Whether the rest of the agent's corridor takes a portal that the run has locked, or a seam that is now closed to it.
bool needsClosedPortal(const SimState& sim, const SolverAgent& agent);

/// Moves the agent from the world `before` into the edited one. Returns whether its corridor is still valid.
bool carryOver(const Context& context, SolverAgent& agent, const World& before);

// reporting.cpp
/// Adds the cost of the distance just walked, and the density of a newly entered cell, to the agent's effort.
void addEffort(const Context& context, SolverAgent& agent, double walked);

/// Writes the agent's state, and what blocks it, into `sim`.
void reportState(SimState& sim, const SolverAgent& agent, std::size_t agentIndex);
/// Writes all of the agent's public fields except its effort into `sim`.
void report(SimState& sim, const SolverAgent& agent, std::size_t agentIndex);

/// Turns CrowdState::watched into a Decision, given the crowd before and after the step.
Decision explainSteering(const SimState& sim, const CrowdState& before, const CrowdState& after);

} // namespace waywright::detail::mesh
