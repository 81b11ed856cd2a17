#include "mesh/phases.h"
#include "mesh/steering.h"

namespace waywright::detail::mesh {
namespace {

/// An agent that has had a clear run for this long loses its seniority over others that are held up.
constexpr double clearRunSeconds = 1;
constexpr double blockedBelowSpeedFactor = 0.2;
/// An agent goes on pressing for this long once it moves, or the other would step straight back.
constexpr double pressOnSeconds = 0.4;
/// Regaining lost ground counts as progress for this long. An agent that still has not is going to and fro.
constexpr double maxRegainingSeconds = 45;
/// In a throng of this many, others may get past an agent for this long before it counts as stalled.
constexpr int minThrong = 5;
constexpr double maxOvertakenSeconds = 25;

void updateBlocked(const Surroundings& around, SolverAgent& agent, const SteeringIntent& intent) {
    ProgressState& progress = agent.progress;
    const double headway = dot(agent.velocity, agent.steering.desiredDirection) / agent.speed();
    const bool isExcused =
        !intent.heldBy && (intent.isTurning || (intent.isStopping && length(agent.velocity) > 0.5 * intent.speed));
    const bool isShunting = agent.isVehicle() && around.now < agent.steering.shuntUntil;
    const double least = std::min(isShunting ? 0.05 : blockedBelowSpeedFactor,
                                  0.5 * agent.params.acceleration * blockedAfterSeconds / agent.speed());
    progress.isQueuing = intent.isQueuing;
    if (headway < least && !isExcused) {
        progress.blockedFor += around.tick;
        progress.blocker = intent.heldBy ? intent.heldBy : findBlocker(around, agent.steering.desiredDirection);
    } else {
        progress.blockedFor = std::clamp(progress.blockedFor - 2 * around.tick, 0.0, 2 * blockedAfterSeconds);
    }
    agent.steering.isHindered = !around.neighbours.empty() && (intent.heldBy || (headway < 0.8 && !isExcused));
    if (agent.steering.isHindered)
        agent.steering.jostledAt = around.now;
    RightOfWay& way = agent.rightOfWay;
    if (progress.blockedFor > pressAfterSeconds)
        way.pressesUntil = around.now + pressOnSeconds;
    if (agent.steering.isHindered && headway < 0.6)
        way.hinderedAt = around.now;
    else if (around.now > way.hinderedAt + clearRunSeconds)
        way.hinderedSince = around.now;
}

/// When a throng of others that go the agent's way last moved on, if it is in one.
double lastFlowOfThrong(const Surroundings& around) {
    int count = 0;
    double latest = -infinity;
    for (const Body* body : around.neighbours)
        if (body->isUnderWay() && goSameWay(around.self, *body)) {
            ++count;
            latest = std::max(latest, body->flowedAt);
        }
    return count < minThrong ? -infinity : std::min(latest, around.now);
}

} // namespace

Blocker findBlocker(const Surroundings& around, Vec2 direction) {
    Blocker blocker;
    double minGap = 3 * around.agent.lengthScale();
    const auto offer = [&](Vec2 offset, double reach, Blocker who) {
        const double ahead = dot(offset, direction);
        if (ahead <= 0)
            return;
        const double apart = length(offset);
        if (const double gap = apart - reach + (1 - ahead / apart) * around.self.radius; gap < minGap) {
            minGap = gap;
            blocker = who;
        }
    };
    for (const Body* body : around.neighbours)
        offer(body->at - around.at, body->radius + around.self.radius, Blocker::agent(body->agentIndex));
    around.forEachObstacle([&](const CrowdObstacle& obstacle, Vec2 offset, Blocker who) {
        if (obstacle.isHard())
            offer(offset, obstacle.radius + around.self.radius, who);
    });
    return blocker;
}

void updateProgress(const Surroundings& around, SolverAgent& agent, const SteeringIntent& intent) {
    if (agent.portal.isWaiting)
        return;
    updateBlocked(around, agent, intent);
    if (agent.isDriven() && !agent.isBlocked())
        agent.progress.flowedAt = around.now;
    if (agent.deadlock.isMember || agent.isDriven())
        return;
    ProgressState& progress = agent.progress;
    progress.along = agent.corridor().points[agent.path.corner].along - lengthToDestination(agent);
    const double remaining = agent.remaining();
    progress.lostUpTo = std::max(progress.lostUpTo, remaining);
    if (remaining < progress.minRemaining - 0.5 * agent.lengthScale()) {
        progress.minRemaining = progress.lostUpTo = remaining;
        progress.progressedAt = around.now;
        progress.flowedAt = std::max(progress.flowedAt, around.now);
        agent.deadlock.fruitless = 0;
    } else if (remaining < progress.lostUpTo - 2 * agent.lengthScale() &&
               around.now < progress.progressedAt + maxRegainingSeconds &&
               std::max(agent.rightOfWay.pushedAt, agent.steering.jostledAt) > progress.progressedAt) {
        progress.lostUpTo = remaining;
        progress.flowedAt = std::max(progress.flowedAt, around.now);
    } else if (intent.isQueuing && intent.heldBy.agentIndex() != none) {
        // A queue is not stalled while its head moves.
        const double ahead = around.context.crowd.neighbours.bodies[intent.heldBy.index].flowedAt;
        progress.flowedAt = std::max(progress.flowedAt, std::min(ahead, around.now));
    }
    if (agent.isBlocked() && around.isGlancing() && around.now < progress.progressedAt + maxOvertakenSeconds)
        progress.flowedAt = std::max(progress.flowedAt, lastFlowOfThrong(around));
    if (agent.isWaitingForTurn() &&
        (roomBeforeStopLine(agent) < 0.1 * agent.lengthScale() || (agent.isBlocked() && !agent.isVehicle())))
        agent.turn.hasStopped = true;
}

} // namespace waywright::detail::mesh
