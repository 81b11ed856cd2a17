#pragma once

#include "mesh/crowd_state.h"

namespace waywright::detail::mesh {

/// An agent that is blocked for this long asks those in its way to step aside.
inline constexpr double pressAfterSeconds = 0.1;

/// One that has come through a narrow place goes before those going in for this long.
inline constexpr double precedenceSeconds = 2.5;

/// A vehicle passes those whose top speed is less than this share of its own.
inline constexpr double overtakenSpeedFactor = 0.6;

/// A walker looks round this often. In between it keeps to its choice, and heeds only its nearest neighbours.
inline constexpr double secondsBetweenGlances = 0.14;

/// The distance within which an agent avoids its neighbours.
inline double queryRangeOf(const SolverAgent& agent) {
    return 4 * agent.lengthScale() + agent.params.speed * 0.7;
}

/// Whether the two are in the same queue, or walk in much the same direction.
inline bool goSameWay(const Body& one, const Body& other) {
    return (one.queue != 0 && one.queue == other.queue) || dot(one.desiredDirection, other.desiredDirection) > 0.3;
}

/// Whether `one` is in front, of two agents that go the same way. It is true for exactly one order of the two.
inline bool isAhead(const Body& one, const Body& other) {
    const bool shareQueue = one.queue != 0 && one.queue == other.queue;
    const double lead = shareQueue ? other.queueLeft - one.queueLeft
                                   : dot(one.at - other.at, one.desiredDirection + other.desiredDirection);
    return lead != 0 ? lead > 0 : one.agentIndex < other.agentIndex;
}

/// Turns the agent's heading toward a direction, by at most an angle in radians.
void turnToward(SolverAgent& agent, Vec2 direction, double maxAngle);
/// How fast an agent turns on the spot, in radians a second.
double turnRateOf(const SolverAgent& agent);

/// Moves the agent for one tick. It reads only the bodies of the others, so all agents can move in parallel.
void steer(const Context& context, SolverAgent& agent);

/// What one agent sees while steer() moves it. The position is the one at the start of the tick.
struct Surroundings {
    const Context& context;
    const SolverAgent& agent;
    const Body& self;
    WallQuery walls;
    MeshPoint meshPoint;
    Vec2 at;
    double tick;
    double now;
    double topSpeed; ///< The agent's own, or that of a push.
    PooledVector<const Body*>& neighbours;

    bool isGlancing() const { return agent.steering.glancedAt == now; }
    const SolverAgent& agentOf(const Body& body) const { return context.crowd.agents[body.agentIndex]; }
    /// How far the agent can go in a direction before a wall stops it, up to `limit`.
    double roomToward(Vec2 direction, double limit) const {
        const bool isOpen = agent.steering.wallClearance >= limit + self.radius;
        return isOpen ? limit : walls.slide(meshPoint, direction, limit, 0.9);
    }

    /// Calls `visit(obstacle, offset, blocker)` for each obstacle that is near, or fast enough to come near.
    template <class Visit>
    void forEachObstacle(Visit visit) const {
        std::uint32_t index = 0;
        for (const CrowdObstacle& obstacle : context.sim.obstacles) {
            const double range = obstacle.radius + queryRangeOf(agent) + topSpeed * tick;
            const Vec2 offset = obstacle.location.at - at;
            if (obstacle.location.surface == self.surface &&
                squaredLength(offset) < range * range + 4 * squaredLength(obstacle.velocity))
                visit(obstacle, offset, Blocker{Blocker::Kind::Obstacle, index});
            ++index;
        }
    }
};

/// Where an agent means to go in this tick, and how fast.
struct SteeringIntent {
    Vec2 direction; ///< A unit vector, or zero.
    double speed = 0;
    double run = 0;         ///< The distance to its target.
    Blocker heldBy;         ///< What has lowered its speed the most.
    bool isQueuing = false; ///< That is an agent in front of it that goes the same way, or one that has right of way.
    bool isTurning = false; ///< It is slow only because it faces the wrong way.
    bool isStopping = false;

    void limit(double maxSpeed, Blocker blocker, bool queues) {
        if (maxSpeed >= speed)
            return;
        speed = std::max(maxSpeed, 0.0);
        heldBy = blocker;
        isQueuing = queues;
    }
};

// aiming.cpp
/// Heads for the target as if nobody were in the way, but in the agent's own lane where there is oncoming traffic.
SteeringIntent aim(const Surroundings& around, SolverAgent& agent);

// counterflow.cpp
/// Bends a walker's direction so that it keeps to the right-hand half of a narrows that crowds use both ways.
Vec2 directionThroughNarrows(const Surroundings& around, SolverAgent& agent, Vec2 forward);

/// In the open, a walker that crossing traffic slows down veers to the right. A dense crowd in which all do so turns
/// like a roundabout, where it would otherwise lock.
Vec2 veerInCrowd(const Surroundings& around, SolverAgent& agent, Vec2 forward);

// direction_choice.cpp
/// Bends the intent to the direction that promises the most progress before the agent meets anyone or anything.
void chooseDirection(const Surroundings& around, SolverAgent& agent, SteeringIntent& intent);

// speed_choice.cpp
/// Slows the agent for the gap ahead of it, and for the density of the crowd there.
void chooseSpeed(const Surroundings& around, SolverAgent& agent, SteeringIntent& intent);

// right_of_way.cpp
double rankOf(const CrowdState& crowd, const SolverAgent& agent);
/// Sets RightOfWay::push if the agent stands in the way of one that outranks it, or of a moving obstacle.
void giveWay(const Surroundings& around, SolverAgent& agent);

// avoidance.cpp
/// Lists the velocities that walls, obstacles and neighbours forbid, in Scratch::limits.
std::span<const VelocityLimit> findVelocityLimits(const Surroundings& around, SolverAgent& agent);
/// The nearest velocity within those limits that does not step on to terrain far dearer than the agent's route.
Vec2 nearestSafeVelocity(const Surroundings& around, Vec2 wanted);

// overtaking.cpp
/// Returns the point for a vehicle to steer for: its target, or one beside its lane while it passes something there.
Vec2 overtake(const Surroundings& around, SolverAgent& agent);

// driving.cpp
/// Returns a vehicle's velocity, and turns it no more sharply than it can. It backs up where it has no room to turn.
Vec2 drive(const Surroundings& around, SolverAgent& agent, SteeringIntent& intent,
           std::span<const VelocityLimit> limits);

// progress.cpp
/// Finds the nearest agent or hard obstacle in front of the agent.
Blocker findBlocker(const Surroundings& around, Vec2 direction);
/// Notes, after a move, whether the agent is blocked or has stalled.
void updateProgress(const Surroundings& around, SolverAgent& agent, const SteeringIntent& intent);

// arrival.cpp
/// Brings a moving agent to rest at its goal, or behind those that have gathered there.
void updateArrival(const Surroundings& around, SolverAgent& agent);
/// Sends an agent that was pushed from its place of rest back there, once the way is clear.
void updateRest(const Surroundings& around, SolverAgent& agent);

} // namespace waywright::detail::mesh
