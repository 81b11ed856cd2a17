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

/// What one agent sees while steer() moves it. The position is the one at the start of the tick.
struct Surroundings {
    const Context& context;
    const SolverAgent& agent;
    const Body& self;
    WallQuery wallQuery;
    Vec2 at;
    double tick;
    std::vector<const Body*>& neighbours;

    /// Calls `visit(obstacle, offset, blocker)` for each obstacle that is near, or fast enough to come near.
    template <class Visit>
    void forEachObstacle(Visit visit) const {
        std::uint32_t index = 0;
        for (const CrowdObstacle& obstacle : context.sim.obstacles) {
            const double range = obstacle.radius + queryRangeOf(agent) + agent.speed * tick;
            const Vec2 offset = obstacle.location.at - at;
            if (obstacle.location.surface == self.surface &&
                squaredLength(offset) < range * range + 4 * squaredLength(obstacle.velocity))
                visit(obstacle, offset, Blocker{Blocker::Kind::Obstacle, index});
            ++index;
        }
    }
};

/// How the preferred velocity came about.
struct SteeringIntent {
    Vec2 direction;    ///< The desired direction, bent round what is in the way.
    Blocker blockedBy; ///< A disc that the agent cannot get round.
    bool isStopping = false;
    bool isTurning = false;
    bool isFollowing = false;
    bool isGoingRound = false;
};

// preferred_velocity.cpp
/// Returns a velocity that gets the agent out from under a hard obstacle, or out of the path of one that is coming.
std::optional<Vec2> findDodge(const Surroundings& around, const SolverAgent& agent);
/// Heads for the target, round standing agents, to the right of oncoming ones and behind those in front.
Vec2 choosePreferredVelocity(const Surroundings& around, SolverAgent& agent, SteeringIntent& intent);

// avoidance.cpp
/// Returns the nearest velocity that walls, obstacles and neighbours allow, and notes whether the last two changed it.
Vec2 avoidCollisions(const Surroundings& around, SolverAgent& agent, Vec2 wanted);

} // namespace waywright::detail::mesh
