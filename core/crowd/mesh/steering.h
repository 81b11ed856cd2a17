#pragma once

#include "mesh/crowd_state.h"

namespace waywright::detail::mesh {

/// The distance within which an agent avoids its neighbours.
inline double queryRangeOf(const SolverAgent& agent) {
    return 4 * agent.lengthScale() + agent.speed * 0.7;
}

/// Whether the two are in the same queue, or walk in much the same direction.
inline bool goSameWay(const Body& one, const Body& other) {
    return (one.queue != 0 && one.queue == other.queue) || dot(one.desiredDirection, other.desiredDirection) > 0.6;
}

/// Whether `one` is in front, of two agents that go the same way. It is true for exactly one order of the two.
inline bool isAhead(const Body& one, const Body& other) {
    const bool shareQueue = one.queue != 0 && one.queue == other.queue;
    const double lead = shareQueue ? other.queueLeft - one.queueLeft
                                   : dot(one.at - other.at, one.desiredDirection + other.desiredDirection);
    return lead != 0 ? lead > 0 : one.agentIndex < other.agentIndex;
}

/// Turns the agent's heading toward a direction, as far as it can turn in this time.
void turnToward(SolverAgent& agent, Vec2 direction, double seconds);

/// Moves the agent for one tick. It reads only the bodies of the others, so all agents can move in parallel.
void steer(const Context& context, SolverAgent& agent);

} // namespace waywright::detail::mesh
