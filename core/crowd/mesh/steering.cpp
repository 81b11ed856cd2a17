#include "mesh/steering.h"

#include "mesh/phases.h"

#include <numbers>

namespace waywright::detail::mesh {
namespace {

/// A vehicle that must move out of line does so at this share of its speed.
constexpr double shuntingSpeedFactor = 0.15;
constexpr double givingWaySpeedFactor = 0.75;
/// An agent that keeps to a requested velocity steers round what it would meet in this time.
constexpr double drivenHorizonSeconds = 1;
/// It has no path to tell it which seams to weld, so it chooses them again this often.
constexpr double secondsBetweenWelds = 0.25;

void findNeighbours(const Surroundings& around, double gap) {
    around.neighbours.clear();
    const double range =
        around.self.radius + around.context.crowd.maxRadius + std::max(gap, 2 * around.topSpeed * around.tick);
    around.context.crowd.neighbours.forEachNear(around.agent.location, range, [&](const Body& body) {
        if (body.agentIndex != around.self.agentIndex && body.activity != Activity::InPortal &&
            around.agent.avoids(body))
            around.neighbours.push_back(&body);
    });
}

void glanceIfDue(const Surroundings& around, SolverAgent& agent) {
    const CrowdState& crowd = around.context.crowd;
    SteeringState& steering = agent.steering;
    if (agent.isVehicle() || (crowd.ticks + around.self.agentIndex) % crowd.ticksPerGlance == 0 ||
        around.now > steering.glancedAt + 2 * secondsBetweenGlances) {
        steering.glancedAt = around.now;
        steering.swerve = {1, 0};
        steering.crowdSpeed = infinity;
    }
}

/// Limits the change of velocity in one tick. An agent can always brake as hard as it needs to.
Vec2 limitAcceleration(const SolverAgent& agent, Vec2 preferred, double tick) {
    const Vec2 change = preferred - agent.velocity;
    const double maxChange = agent.params.acceleration * tick;
    if (squaredLength(change) <= maxChange * maxChange)
        return preferred;
    const Vec2 limited = agent.velocity + normalized(change) * maxChange;
    return squaredLength(limited) > squaredLength(preferred) ? normalized(limited) * length(preferred) : limited;
}

/// Returns the velocity of an agent that can move in any direction, and turns it to face that way.
Vec2 walk(const Surroundings& around, SolverAgent& agent, SteeringIntent& intent) {
    double speed = agent.isVehicle() ? std::min(intent.speed, shuntingSpeedFactor * agent.speed()) : intent.speed;
    // It turns before it moves off, but in a crush it sidesteps.
    if (agent.rightOfWay.push == Vec2{} && !agent.steering.isHindered && !agent.isVehicle() && !agent.isDriven()) {
        const double facing = std::clamp((dot(agent.heading, intent.direction) - 0.5) / 0.35, 0.0, 1.0);
        intent.isTurning = facing < 1;
        speed *= facing;
    }
    // The game's own controller has its own acceleration.
    const Vec2 wanted = agent.control.isMovedByGame && agent.isDriven()
                            ? intent.direction * speed
                            : limitAcceleration(agent, intent.direction * speed, around.tick);
    const Vec2 velocity = nearestSafeVelocity(around, wanted);
    // At a crawl the agent faces where it wants to go, so that shuffling does not spin it.
    const Vec2 forward =
        agent.isStanding() || !agent.steering.isHindered ? intent.direction : agent.steering.desiredDirection;
    turnToward(agent, velocity + forward * (0.4 * agent.speed()), turnRateOf(agent) * around.tick);
    return velocity;
}

Vec2 fromWorld(const Surroundings& around, Vec2 vector) {
    return around.context.sim.world.toWorld(around.self.surface, around.now).inverse().rotate(vector);
}

SteeringIntent keepVelocity(const Surroundings& around, SolverAgent& agent) {
    const Vec2 wanted = fromWorld(around, agent.control.requestedVelocity);
    const double speed = std::min(length(wanted), agent.speed());
    agent.steering.desiredDirection = normalized(wanted);
    return {.direction = agent.steering.desiredDirection, .speed = speed, .run = speed * drivenHorizonSeconds};
}

SteeringIntent decide(const Surroundings& around, SolverAgent& agent) {
    SteeringIntent intent = agent.isDriven()     ? keepVelocity(around, agent)
                            : agent.isStanding() ? SteeringIntent{}
                                                 : aim(around, agent);
    if (const Vec2 push = agent.rightOfWay.push; push != Vec2{}) {
        // It keeps as much of its own way as does not undo the step aside.
        const Vec2 own = intent.direction - push * std::min(0.0, dot(intent.direction, push));
        const bool isUrgent = agent.rightOfWay.pusher == none;
        return {.direction = normalized(push + own * (isUrgent ? 0 : 0.5)),
                .speed = agent.speed() * (isUrgent ? 1 : givingWaySpeedFactor),
                .heldBy = isUrgent ? Blocker{} : Blocker::agent(agent.rightOfWay.pusher)};
    }
    const bool isInLane = agent.isVehicle() && (around.now >= agent.steering.obstructedUntil ||
                                                (agent.steering.laneShift != 0 && !agent.isBlocked()));
    if (intent.speed > 0 && !isInLane) {
        if (!agent.deadlock.isMember)
            chooseDirection(around, agent, intent);
        chooseSpeed(around, agent, intent);
    }
    intent.limit(agent.steering.speedLimit, agent.steering.limitedBy, true);
    return intent;
}

void moveBy(const Surroundings& around, SolverAgent& agent, Vec2 velocity) {
    agent.velocity = velocity;
    agent.hasMoved = true;
    if (agent.control.isMovedByGame)
        return;
    const double moved = length(velocity) * around.tick;
    agent.location.at += velocity * around.tick;
    agent.steering.wallClearance -= moved;
    agent.step.effort.length += moved;
}

void move(const Surroundings& around, SolverAgent& agent, SteeringIntent& intent) {
    const std::span limits = findVelocityLimits(around, agent);
    const Vec2 preferred = intent.direction * intent.speed;
    const bool isShunting =
        agent.rightOfWay.push != Vec2{} || agent.deadlock.isMember || around.now < agent.steering.shuntUntil;
    const Vec2 velocity =
        agent.isVehicle() && !isShunting ? drive(around, agent, intent, limits) : walk(around, agent, intent);
    if (SteeringRecord& watched = around.context.crowd.watched; watched.agentIndex == around.self.agentIndex)
        [[unlikely]]
        watched = {watched.agentIndex, true, preferred, velocity,
                   intent.heldBy ? intent.heldBy : findBlocker(around, agent.steering.desiredDirection)};
    agent.steering.direction = intent.direction;
    moveBy(around, agent, velocity);
}

void yieldToPush(Surroundings& around, SolverAgent& agent) {
    ControlState& control = agent.control;
    const Vec2 wanted = fromWorld(around, control.pushVelocity) * std::min(1.0, control.pushSeconds / around.tick);
    control.pushSeconds = control.pushSeconds > around.tick * (1 + 1e-9) ? control.pushSeconds - around.tick : 0;
    around.topSpeed = length(wanted);
    findNeighbours(around, 0);
    const Vec2 velocity = nearestAllowedVelocity(wanted, around.topSpeed, findVelocityLimits(around, agent));
    moveBy(around, agent, velocity);
    noteDisplaced(around.context.crowd, agent);
    if (!agent.isAtRest())
        agent.progress.flowedAt = agent.progress.progressedAt = around.now;
    agent.progress.minRemaining = infinity;
    // It does not run on at the speed of the push.
    if (control.pushSeconds == 0 && !control.isMovedByGame)
        agent.velocity = {};
}

void steerDriven(const Surroundings& around, SolverAgent& agent) {
    glanceIfDue(around, agent);
    findNeighbours(around, around.isGlancing() ? queryRangeOf(agent) : 3 * agent.lengthScale());
    giveWay(around, agent);
    SteeringIntent intent = decide(around, agent);
    move(around, agent, intent);
    if (intent.direction == Vec2{})
        agent.progress.blockedFor = 0;
    else
        updateProgress(around, agent, intent);
    agent.steering.speedLimit = infinity;
    noteDisplaced(around.context.crowd, agent);
}

} // namespace

double turnRateOf(const SolverAgent& agent) {
    return (agent.isVehicle() ? 0.4 : 1.6) * std::numbers::pi;
}

void turnToward(SolverAgent& agent, Vec2 direction, double maxAngle) {
    direction = normalized(direction);
    if (direction == Vec2{})
        return;
    if (squaredDistance(direction, agent.heading) <= maxAngle * maxAngle) {
        agent.heading = direction;
        return;
    }
    // The angle is small, so its tangent can stand for it.
    const double side = cross(agent.heading, direction) >= 0 ? 1 : -1;
    agent.heading = normalized(agent.heading + perpendicular(agent.heading) * (side * maxAngle));
}

void steer(const Context& context, SolverAgent& agent) {
    if (agent.surface.stepsOut)
        return stepOut(context, agent);
    if (agent.portal.transit || agent.surface.isWalledIn)
        return;
    if (agent.isDriven() && isDue(context.crowd, secondsBetweenWelds))
        setWeldedWorld(agent, weldedWorldFor(context, agent, context.indexOf(agent), {}));
    Surroundings around{.context = context,
                        .agent = agent,
                        .self = context.crowd.neighbours.bodies[context.indexOf(agent)],
                        .walls = context.wallQueryOf(agent),
                        .at = agent.location.at,
                        .tick = context.crowd.tick,
                        .now = context.crowd.now,
                        .topSpeed = agent.params.speed,
                        .neighbours = context.scratch.near};
    around.meshPoint = around.walls.relocate({around.at, agent.surface.triangle});
    agent.surface.triangle = around.meshPoint.triangle;
    if (agent.control.pushSeconds > 0)
        return yieldToPush(around, agent);
    if (agent.isDriven())
        return steerDriven(around, agent);
    const bool isStanding = agent.isStanding();
    agent.portal.isWaiting = agent.portal.isWaiting && isAtPortal(agent);
    if (!isStanding)
        glanceIfDue(around, agent);
    findNeighbours(around, around.isGlancing() ? queryRangeOf(agent) : 3 * agent.lengthScale());
    giveWay(around, agent);
    if (isStanding && agent.rightOfWay.push == Vec2{}) {
        agent.velocity = {};
    } else {
        if (!isStanding)
            followCorridor(context, around.walls, around.meshPoint, agent);
        SteeringIntent intent = decide(around, agent);
        move(around, agent, intent);
        if (!isStanding) {
            updateProgress(around, agent, intent);
            updateArrival(around, agent);
        }
    }
    agent.steering.speedLimit = infinity;
    if (isStanding && agent.isAtRest())
        updateRest(around, agent);
}

} // namespace waywright::detail::mesh
