#include "mesh/phases.h"
#include "mesh/steering.h"

namespace waywright::detail::mesh {
namespace {

/// An agent looks for room no further away than this many length scales.
constexpr double maxExitInScales = 200;

} // namespace

std::optional<Vec2> findExit(const WallQuery* before, const WallQuery& now, Vec2 at, Vec2 from,
                             const SolverAgent& agent) {
    const MeshPoint start = before ? before->meshPointAt(from) : MeshPoint{};
    if (before && !start)
        return std::nullopt;
    const auto isExit = [&](Vec2 point) {
        return now.fits(now.meshPointAt(point), wallRadiusFactor) && (!before || before->walk(start, point));
    };
    const double reach = maxExitInScales * agent.lengthScale();
    const MeshPoint nearest = now.fitNear(at, reach);
    if (!nearest || isExit(nearest.at))
        return nearest ? std::optional(nearest.at) : std::nullopt;
    // The nearest room is behind an older wall, so it tries rings of points, each a tenth wider than the last.
    constexpr int pointsPerRing = 32;
    constexpr double tangent = 0.198912367379658;
    for (double radius = std::max(distance(at, nearest.at), agent.lengthScale() / 2); radius < reach; radius *= 1.1) {
        Vec2 direction{1, 0};
        for (int point = 0; point < pointsPerRing; ++point) {
            if (isExit(at + direction * radius))
                return at + direction * radius;
            direction = normalized(direction + perpendicular(direction) * tangent);
        }
    }
    return std::nullopt;
}

void stepOut(const Context& context, SolverAgent& agent) {
    const double tick = context.crowd.tick;
    const Vec2 offset = agent.control.exit - agent.location.at;
    const bool getsOut = length(offset) <= agent.params.speed * tick;
    agent.velocity = getsOut ? offset / tick : normalized(offset) * agent.params.speed;
    agent.location.at = getsOut ? agent.control.exit : agent.location.at + agent.velocity * tick;
    turnToward(agent, offset, turnRateOf(agent) * tick);
    agent.progress.flowedAt = context.crowd.now;
    if (!getsOut)
        return;
    agent.surface.isWalledIn = agent.surface.stepsOut = false;
    bindToSurface(context, agent);
    if (!agent.goal.isSet)
        agent.goal.place = agent.location;
    agent.path.isForOldGoal = true;
    requestPath(context.crowd, agent, PathRequest::Needed);
}

} // namespace waywright::detail::mesh
