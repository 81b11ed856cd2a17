#include "mesh/phases.h"
#include "mesh/steering.h"

namespace waywright::detail::mesh {
namespace {

void noteOncoming(const Surroundings& around, SolverAgent& agent) {
    const Vec2 forward = agent.steering.desiredDirection;
    for (const Body* body : around.neighbours)
        if (body->isUnderWay() && body->pushDepth == 0 && dot(body->desiredDirection, forward) < -0.7) {
            agent.steering.oncomingAt = around.now;
            return;
        }
}

/// An agent may go into a portal anywhere along its entrance.
Vec2 aimAtEntrance(const SolverAgent& agent) {
    const Segment& entrance = agent.currentSection().entrance;
    const Segment span{agent.path.fromSection.apply(entrance.a), agent.path.fromSection.apply(entrance.b)};
    const bool keepsRight = agent.turn.bottleneck == agent.corridor().bottlenecks.size() ||
                            agent.bottleneck().to < agent.corridor().points[agent.path.corner].along ||
                            agent.bottleneck().from > agent.corridor().points[agent.path.corner].along;
    if (keepsRight && agent.steering.oncomingAt > agent.path.plannedAt && span.a != span.b) {
        const Vec2 middle = span.at(0.5);
        const bool isBOnRight = orient(agent.location.at, middle, span.b) > 0;
        return nearestPoint({lerp(middle, isBOnRight ? span.b : span.a, 0.25), isBOnRight ? span.b : span.a},
                            agent.location.at);
    }
    return nearestPoint(span, agent.location.at);
}

double speedToStopWithin(const SolverAgent& agent, double run) {
    return std::sqrt((agent.isVehicle() ? 2 : 1) * agent.params.acceleration * std::max(run, 0.0));
}

} // namespace

SteeringIntent aim(const Surroundings& around, SolverAgent& agent) {
    const bool isMember = agent.deadlock.isMember;
    const bool isLast = agent.path.detour.empty() && agent.path.corner == agent.currentSection().last;
    const bool isAtEntrance = isLast && !isMember && agent.currentSection().portal != none;
    if (isAtEntrance && (agent.steering.isHindered || squaredDistance(around.at, agent.path.cornerAt) <
                                                          100 * agent.lengthScale() * agent.lengthScale()))
        agent.path.cornerAt = aimAtEntrance(agent);
    const Vec2 offset = (agent.isVehicle() && !isMember ? overtake(around, agent) : agent.target()) - around.at;
    SteeringIntent intent{.run = length(offset)};
    if (intent.run == 0)
        return intent;
    agent.steering.desiredDirection = intent.direction = offset / intent.run;
    intent.speed = agent.portal.isWaiting ? 0 : std::min(agent.speed(), intent.run / around.tick);
    if (isMember) {
        intent.isStopping = agent.deadlock.isHolding;
        if (intent.isStopping)
            intent.speed = std::min(intent.speed, speedToStopWithin(agent, intent.run - 0.1 * agent.lengthScale()));
        return intent;
    }

    double room = agent.path.section + 1 == agent.corridor().sections.size() && !agent.goal.leaves
                      ? std::max(intent.run, agent.remaining())
                      : infinity;
    if (agent.isWaitingForTurn())
        room = std::min(room, roomBeforeStopLine(agent));
    if (const double stopping = speedToStopWithin(agent, room); stopping < intent.speed) {
        intent.speed = stopping;
        intent.isStopping = true;
    }
    if (agent.isInBottleneck())
        agent.rightOfWay.precedenceUntil = around.now + precedenceSeconds;
    if (agent.isVehicle())
        return intent;

    if (around.isGlancing())
        noteOncoming(around, agent);
    if (agent.isWaitingForTurn() && agent.turn.waitsFor.kind == Blocker::Kind::Agent)
        intent.direction = normalized(intent.direction + perpendicular(intent.direction) * 0.5);
    else
        intent.direction = directionThroughNarrows(around, agent, intent.direction);
    agent.steering.desiredDirection = intent.direction;
    intent.direction = veerInCrowd(around, agent, intent.direction);
    return intent;
}

} // namespace waywright::detail::mesh
