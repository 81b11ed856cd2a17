#pragma once

#include "mesh/steering.h"

namespace waywright::detail::mesh {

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

// progress.cpp
/// Finds the nearest agent or hard obstacle in front of the agent.
Blocker findBlocker(const Surroundings& around, const SolverAgent& agent);
/// Notes, after a move, whether the agent is blocked, has stalled or has arrived.
void updateProgress(const Surroundings& around, SolverAgent& agent, const SteeringIntent& intent);

} // namespace waywright::detail::mesh
