#pragma once

#include "mesh/crowd_state.h"

namespace waywright::detail::mesh {

// The phases of the mesh solver, by the file that defines them. Steering has its own header.

using AgentIndices = std::span<const std::uint32_t>;

// tick.cpp
inline constexpr std::size_t agentsPerChunk = 128;
Body bodyOf(const CrowdState& crowd, const SolverAgent& agent, std::uint32_t agentIndex);
/// Copies every agent's present state into the proximity grid, where the others can see it.
void publishBodies(const Context& context);
/// Advances the crowd by CrowdState::tick seconds.
void runTick(const SimState& sim, CrowdState& crowd, Workspace& workspace);
/// Whether a job that is done about once in this many seconds is due in this tick. `slot` spreads such jobs out.
bool isDue(const CrowdState& crowd, double seconds, std::int64_t slot = 0);

// routing.cpp
// These functions change nothing but the scratch memory, so they can run in parallel.
/// Sets every field of the query that planning uses.
void fillQuery(const Context& context, const SolverAgent& agent, std::size_t agentIndex, PathQuery& query);
/// Finds a corridor to the goal, from where the agent is or will come out of its portal. It goes round standing
/// obstacles, and counts the wait for a lift or a ferry.
PathCorridor findCorridor(const Context& context, const SolverAgent& agent);
/// Makes a corridor that follows `round` to `rejoin`, and goes on from there to the end of the agent's present one.
std::optional<PathCorridor> findCorridorVia(const Context& context, const SolverAgent& agent, const Path& round,
                                            const Location& rejoin);

// replanning.cpp
/// Queues a path search for the agent. It changes only the agent.
void requestPath(const CrowdState& crowd, SolverAgent& agent, PathRequest request);
/// Does the same for one that has lost its way or been held up.
void requestWayBack(const CrowdState& crowd, SolverAgent& agent, PathRequest request);
/// Runs the agent's search now. It changes only the agent.
void serveRequest(const Context& context, SolverAgent& agent);
/// Does so if no other agent is waiting and the budget allows it.
void serveRequestIfCheap(const Context& context, SolverAgent& agent);
/// Runs the most urgent searches that one tick's budget allows.
void serveRequests(const SimState& sim, CrowdState& crowd, Workspace& workspace);
void chargeSearch(CrowdState& crowd, std::int64_t steps);
/// The search steps that a crowd may spend in a tick.
std::int64_t searchBudgetOf(const CrowdState& crowd);

// path_following.cpp
// These functions change only the agent that they are given, so they can run in parallel.
void setCorridor(const Context& context, SolverAgent& agent, std::shared_ptr<const PathCorridor> corridor);
/// Sends the agent toward a corner of its current section.
void headFor(SolverAgent& agent, std::uint32_t corner);
/// Advances to the next corner when it is due, and repairs the path if the present one is out of sight.
void followCorridor(const Context& context, const WallQuery& walls, MeshPoint at, SolverAgent& agent);
/// The distance along the detour to SolverAgent::destination().
double lengthToDestination(const SolverAgent& agent);
/// The points that the agent has yet to go through in its current section, from where it is, for about `limit`.
PooledVector<Vec2> pointsAhead(const SolverAgent& agent, double limit = infinity);

// congestion.cpp
/// The density at a point, from the soft obstacles and all agents but `except`.
double densityAt(const SimState& sim, const CrowdState& crowd, const Location& location, std::uint32_t except = none);
/// Lets a few agents look ahead for a jam, and try another route if they see one.
void avoidCongestion(const Context& context, Workspace& workspace);

// bottleneck_turns.cpp
/// Whether the agent is in a bottleneck, or near enough to one that it may have to ask for its turn.
bool isNearBottleneck(const SolverAgent& agent);
/// How far the agent may go on while it waits for its turn.
double roomBeforeStopLine(const SolverAgent& agent);
/// The portal at the agent's next bottleneck, if motion opens and closes it.
std::uint32_t timedPortalOf(const SolverAgent& agent);
/// Reserves each bottleneck for one direction at a time.
void grantTurns(const Context& context, AgentIndices indices);

// counterflow.cpp
inline constexpr double secondsBetweenLaneChecks = 0.4;
bool isNearNarrows(const SolverAgent& agent);
/// Tells each walker whether to keep to a lane at its next narrows.
void assignLanes(CrowdState& crowd, AgentIndices agents);

// carriers.cpp
/// Lists the world's carriers and their landings.
void findCarriers(const Context& context);
/// Notes which landings are open, how full each carrier is, and for how many laps those in its queue must wait.
void updateCarriers(const Context& context, AgentIndices riding);
const Carrier* carrierAt(const CrowdState& crowd, SurfaceIndex surface);
/// The carrier that the agent gets on to by the portal at the end of a section, if any.
const Carrier* carrierAfter(const CrowdState& crowd, const PathCorridor& corridor, std::uint32_t section);
/// Counts the agent in the load of the carrier that it waits for. Fails if there is no room.
bool reserveRoom(CrowdState& crowd, const SolverAgent& agent);
/// Whether the carrier that the agent waits for is full of agents that will never get off.
bool isFullForGood(const CrowdState& crowd, const SolverAgent& agent);
/// How long the agent would wait along a path for lifts and ferries, and the portal at which it would wait longest.
std::pair<double, std::uint32_t> waitAlong(const Context& context, const SolverAgent& agent, const Path& path);
/// The direction in which a standing agent moves to keep a landing clear, or zero.
Vec2 awayFromLandings(const CrowdState& crowd, const SolverAgent& agent);
/// The move that takes an agent which waits to board out of the aisle for those who will get off, or zero.
Vec2 outOfAisle(const CrowdState& crowd, const SolverAgent& agent);

// traffic.cpp
/// Sets the speed limit of each vehicle, and of the walkers that must let one by.
void directTraffic(const Context& context, AgentIndices vehicles);

// joint_planning.cpp
/// Searches for joint moves for the agents round a stalled one, which it lists. The plan has no members if it fails.
JointPlan planJointly(const Context& context, const SolverAgent& seed, PooledVector<std::uint32_t>& involved);

// deadlocks.cpp
bool isTroubled(const CrowdState& crowd, const SolverAgent& agent);
/// Moves the joint plans on, and starts one for the agent that has been stalled longest.
void resolveDeadlocks(const Context& context, AgentIndices troubled);
void endJointPlan(CrowdState& crowd, std::size_t plan);
/// Ends the joint plan that the agent is in, if any.
void abandonJointPlan(CrowdState& crowd, std::uint32_t agentIndex);

// portals.cpp
/// Other agents keep off a portal's exit for this long before an agent comes out.
inline constexpr double exitNoticeSeconds = 0.7;
bool isAtPortal(const SolverAgent& agent);
/// Infinite while a manual portal waits for the game. The agent must be in a portal.
double secondsLeftInPortal(const SolverAgent& agent, double now);
/// Lets agents into portals, moves them through, and lets them out where there is room. Returns whether any body has
/// changed.
bool updatePortals(const Context& context, AgentIndices agents);

// arrival.cpp
bool hasArrived(const SolverAgent& agent);
/// Whether two agents cannot both stand on their goals.
bool shareGoal(const SolverAgent& one, const SolverAgent& other);
/// Brings the agent to rest if it is already where it needs to be.
void restIfThere(SolverAgent& agent);
/// Call it when something other than steering has moved the agent. One with no goal stays there, and others go back.
void noteDisplaced(const CrowdState& crowd, SolverAgent& agent);

// placement.cpp
/// With no goal in the crowd, the agent is to stay at `otherwise`.
Goal goalOf(const World& world, const CrowdAgent& agent, const Location& otherwise);
AgentParams paramsOf(const World& world, const CrowdAgent& agent);
/// Resets what the agent caches about its surface. Call it when the agent changes surface or the world is edited.
void bindToSurface(const Context& context, SolverAgent& agent);
void setWeldedWorld(SolverAgent& agent, std::shared_ptr<const WeldedWorld> weldedWorld);
/// Reads the area type under the agent, and the movement mode, cost and speed that it has there.
void updateTerrain(const Context& context, SolverAgent& agent);
/// Does the same for a known area type, which must be open to the agent.
void setTerrain(const Map& map, SolverAgent& agent, AreaType areaType);
/// Moves an agent that overlaps a wall clear of it. Fails if its centre is in the wall, or there is no room nearby.
bool pushOutOfWalls(const Context& context, SolverAgent& agent);

// seams.cpp
// Agents walk over the seams whose two sides cannot move apart. They take turns through the others, as portals.
/// Welds the seams that the agent may cross. If that walls off ground that it needs, to follow the legs or to stand
/// where it is, the forks that the legs do not cross are left unwelded. Returns null if there is nothing to weld.
std::shared_ptr<const WeldedWorld> weldedWorldFor(const Context& context, const SolverAgent& agent,
                                                  std::size_t agentIndex, std::span<const Leg> legs);
/// Transfers an agent that has just moved from `before` to the surface beyond any seam that it has crossed.
void crossSeams(const Context& context, SolverAgent& agent, Vec2 before);
bool isNearSeam(const CrowdState& crowd, const SolverAgent& agent);
/// Appends a ghost of the body for each surface beyond a nearby seam.
void addGhosts(const Context& context, const Body& body, PooledVector<Body>& ghosts);

// world_edits.cpp
/// Whether the run has locked the portal.
bool isLocked(const SimState& sim, std::uint32_t portal);
/// Queues a search for each agent that a change to the locks or the standing obstacles may concern.
void reviewRoutes(const Context& context, bool hasOpened, std::span<const CrowdObstacle> placed = {});
/// Moves the crowd from the world `before` into the edited one. Returns the agents whose corridors are no longer valid.
PooledVector<std::uint32_t> carryOver(const Context& context, const World& before);

// stepping_out.cpp
/// Finds the nearest room to `at`, where an edit has walled an agent in. It lies in a straight line from `from` over
/// the ground as it was, so that no agent is pushed through an older wall. `before` is null if that ground is gone.
std::optional<Vec2> findExit(const WallQuery* before, const WallQuery& now, Vec2 at, Vec2 from,
                             const SolverAgent& agent);
/// Moves such an agent toward its exit for one tick. It changes only the agent.
void stepOut(const Context& context, SolverAgent& agent);

// reporting.cpp
/// Adds the cost of the distance just walked, and the density of a newly entered cell, to the agent's effort.
void addEffort(const Context& context, SolverAgent& agent, double walked);
/// Writes the agent's state, and what blocks it, into `sim`.
void reportState(SimState& sim, const CrowdState& crowd, std::size_t agentIndex);
/// Writes all of the agent's public fields except its effort into `sim`, as they are at the end of the step.
void report(SimState& sim, const CrowdState& crowd, std::size_t agentIndex);
/// Writes its pose at a fraction of the step.
void reportPose(SimState& sim, const CrowdState& crowd, std::size_t agentIndex, double fraction);
/// Does whichever of those the step's progress calls for, after a change from outside.
void reportChange(SimState& sim, const CrowdState& crowd, std::size_t agentIndex);
/// Turns CrowdState::watched into a Decision, given the crowd before and after the step.
Decision explainSteering(const SimState& sim, const CrowdState& before, const CrowdState& after);

} // namespace waywright::detail::mesh
