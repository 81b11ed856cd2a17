#include "mesh/steering.h"

#include "mesh/phases.h"

#include <numbers>

namespace waywright::detail::mesh {
namespace {

constexpr double turnRate = 1.6 * std::numbers::pi; ///< Radians a second.
constexpr double secondsToFullSpeed = 0.3;

void findNeighbours(const Surroundings& around, const SolverAgent& agent) {
    around.neighbours.clear();
    const double range = around.self.radius + around.context.crowd.maxRadius +
                         std::max(queryRangeOf(agent), 2 * agent.speed * around.tick);
    around.context.crowd.neighbours.forEachNear(agent.location, range, [&](const Body& body) {
        // An agent that is already on a portal's exit must be free to walk off it.
        const bool isEmerging = body.activity == Activity::Emerging &&
                                distance(body.at, around.at) >= minSpacingFactor * (body.radius + around.self.radius);
        if (&body != &around.self && (body.isSolid() || isEmerging))
            around.neighbours.push_back(&body);
    });
}

/// Limits the change of velocity in one tick. Braking for the goal is not limited.
Vec2 limitAcceleration(const SolverAgent& agent, Vec2 preferred, double tick, bool isStopping) {
    const Vec2 change = preferred - agent.velocity;
    const double maxChange = agent.speed * tick / secondsToFullSpeed;
    const bool isSudden = squaredLength(change) > maxChange * maxChange;
    const Vec2 limited = isSudden ? agent.velocity + normalized(change) * maxChange : preferred;
    return isStopping && squaredLength(limited) > squaredLength(preferred) ? preferred : limited;
}

void advance(const Surroundings& around, SolverAgent& agent, const SteeringIntent& intent, Vec2 velocity) {
    agent.velocity = velocity;
    agent.location.at += velocity * around.tick;
    const double moved = length(velocity) * around.tick;
    agent.steering.wallClearance -= moved;
    agent.step.effort.length += moved;
    // At a crawl the agent faces where it wants to go, so that shuffling does not spin it.
    turnToward(agent, velocity + intent.direction * (0.4 * agent.speed), around.tick);
}

void updateAfterDodge(SolverAgent& agent) {
    if (agent.yielding.move)
        agent.yielding.move->hasArrived = false;
    agent.progress.isParked = agent.portal.isWaiting = false;
    agent.steering.desiredDirection = normalized(agent.velocity);
}

/// Finds the nearest agent or hard obstacle in front of the agent.
Blocker findBlocker(const Surroundings& around, const SolverAgent& agent) {
    Blocker blocker;
    double minGap = 3 * agent.lengthScale();
    const auto offer = [&](Vec2 offset, double reach, Blocker who) {
        const double apart = length(offset);
        const double straightness = dot(offset, agent.steering.desiredDirection) / apart;
        if (const double gap = apart - reach + (1 - straightness) * around.self.radius;
            straightness > 0 && gap < minGap) {
            minGap = gap;
            blocker = who;
        }
    };
    for (const Body* body : around.neighbours)
        offer(body->at - around.at, body->radius + around.self.radius, {Blocker::Kind::Agent, body->agentIndex});
    around.forEachObstacle([&](const CrowdObstacle& obstacle, Vec2 offset, Blocker who) {
        if (obstacle.isHard())
            offer(offset, obstacle.radius + around.self.radius, who);
    });
    return blocker;
}

/// Notes, after a move, whether the agent is blocked, has stalled or has arrived.
void updateProgress(const Surroundings& around, SolverAgent& agent, const SteeringIntent& intent) {
    if (agent.portal.isWaiting)
        return;
    ProgressState& progress = agent.progress;
    const double toGo = lengthToDestination(agent);
    const PathCorridor& corridor = agent.corridor();
    if (!agent.yielding.move)
        progress.along = corridor.points[agent.path.corner].along - toGo;
    const double left = agent.yielding.move ? toGo : corridor.points.back().along - progress.along;
    progress.stalledFor += around.tick;
    if (left < progress.minRemaining - around.self.radius) {
        if (progress.minRemaining < infinity)
            progress.stalledFor = 0;
        progress.minRemaining = left;
    }

    const bool hasBlocker = intent.blockedBy.kind != Blocker::Kind::Nothing;
    if (hasBlocker || (dot(agent.velocity, intent.direction) < 0.2 * agent.speed && !intent.isTurning)) {
        progress.blockedFor += around.tick;
        progress.blocker = hasBlocker ? intent.blockedBy : findBlocker(around, agent);
    } else {
        progress.blockedFor = std::clamp(progress.blockedFor - 2 * around.tick, 0.0, 2 * blockedAfterSeconds);
    }

    const bool hasArrived = left < 0.02 * around.self.radius || (left < 0.9 * around.self.radius && agent.isBlocked());
    if (agent.yielding.move)
        agent.yielding.move->hasArrived = hasArrived;
    else if (agent.currentSection().portal == none)
        progress.isParked = hasArrived;
    if (agent.isStanding())
        progress.blockedFor = progress.stalledFor = 0;
}

} // namespace

void turnToward(SolverAgent& agent, Vec2 direction, double seconds) {
    direction = normalized(direction);
    const double maxAngle = turnRate * seconds;
    if (direction == Vec2{})
        return;
    if (squaredDistance(direction, agent.heading) <= maxAngle * maxAngle) {
        agent.heading = direction;
        return;
    }
    const double side = cross(agent.heading, direction) >= 0 ? 1 : -1;
    agent.heading =
        normalized(agent.heading * std::cos(maxAngle) + perpendicular(agent.heading) * (side * std::sin(maxAngle)));
}

void steer(const Context& context, SolverAgent& agent) {
    if (agent.portal.transit || agent.surface.isWalledIn)
        return;
    const std::uint32_t index = context.indexOf(agent);
    const Body& self = context.crowd.neighbours.bodies[index];
    const Surroundings around{
        context, agent, self, context.wallQueryOf(agent), agent.location.at, context.crowd.tick, context.scratch.near};
    const std::optional<Vec2> dodge = findDodge(around, agent);
    if (agent.isStanding() && !dodge) {
        agent.velocity = agent.steering.desiredDirection = {};
        return;
    }
    if (!dodge)
        followCorridor(context, agent);
    findNeighbours(around, agent);

    SteeringIntent intent;
    const Vec2 preferred = dodge ? *dodge : choosePreferredVelocity(around, agent, intent);
    const Vec2 wanted = limitAcceleration(agent, preferred, around.tick, intent.isStopping);
    const Vec2 velocity = avoidCollisions(around, agent, wanted);
    agent.steering.isHindered |= intent.isFollowing || intent.isGoingRound;
    if (SteeringRecord& watched = context.crowd.watched; watched.agentIndex == index) [[unlikely]]
        watched = {index, true, preferred, velocity,
                   agent.steering.isHindered ? findBlocker(around, agent) : Blocker{}};

    advance(around, agent, intent, velocity);
    if (dodge)
        updateAfterDodge(agent);
    else
        updateProgress(around, agent, intent);
}

} // namespace waywright::detail::mesh
