#include "mesh/path_following.h"
#include "mesh/steering_parts.h"

namespace waywright::detail::mesh {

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

} // namespace waywright::detail::mesh
