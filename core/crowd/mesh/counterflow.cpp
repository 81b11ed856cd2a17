#include "mesh/phases.h"
#include "mesh/steering.h"

#include <waywright/base/sort.h>

namespace waywright::detail::mesh {
namespace {

/// In length scales: how far before a narrows an agent gets into its lane, and how far after it keeps to it.
constexpr double approachInScales = 35;
constexpr double departureInScales = 15;
/// Each way gets at least this share of a gap's width.
constexpr double minLaneShare = 0.4;
/// A walker veers once this many in front of it are going other ways.
constexpr int crossersToVeer = 3;
/// The tangent of the sharpest veer.
constexpr double maxVeer = 2;

/// A narrows as one agent sees it.
struct LaneFrame {
    Vec2 left;  ///< The left-hand wall's end.
    Vec2 right; ///< The unit vector across.
    double width;
    double before; ///< How far the agent is from the line of the gap. It is negative once it is through.
    double across; ///< How far it is to the right of the left-hand wall.

    LaneFrame(const SolverAgent& agent, const Narrows& narrows)
        : left(agent.path.fromSection.apply(narrows.span.a)), width(distance(narrows.span.a, narrows.span.b)) {
        right = agent.path.fromSection.rotate(narrows.span.b - narrows.span.a) / width;
        before = cross(right, agent.location.at - left);
        across = dot(right, agent.location.at - left);
    }
    Vec2 pointAt(double acrossIt, double beforeIt) const {
        return left + right * acrossIt + perpendicular(right) * beforeIt;
    }
};

/// Moves PathState::narrows on past those that the agent has left, and returns the next in this section if it is near.
const Narrows* updateNarrows(SolverAgent& agent) {
    const PathCorridor& corridor = agent.corridor();
    const double along = agent.progress.along;
    const double scale = agent.lengthScale();
    for (std::uint32_t& next = agent.path.narrows; next < corridor.narrows.size(); ++next) {
        const Narrows& narrows = corridor.narrows[next];
        if (narrows.along > along + approachInScales * scale ||
            narrows.along > corridor.points[agent.currentSection().last].along)
            break;
        const double following = next + 1 < corridor.narrows.size() ? corridor.narrows[next + 1].along : infinity;
        const double departure =
            agent.path.keepsToLane ? std::min(departureInScales * scale, (following - narrows.along) / 3) : scale;
        if (along < narrows.along + departure && narrows.along >= corridor.points[agent.currentSection().first].along)
            return &narrows;
        agent.path.keepsToLane = false;
    }
    return nullptr;
}

} // namespace

Vec2 veerInCrowd(const Surroundings& around, SolverAgent& agent, Vec2 forward) {
    constexpr double secondsToVeer = 0.3;
    double& veer = agent.steering.veer;
    const bool mayVeer = agent.steering.isHindered && around.self.queue == 0 && !agent.path.keepsToLane &&
                         agent.remaining() > 8 * agent.lengthScale();
    const auto crosses = [&](const Body* body) {
        return body->isUnderWay() && dot(body->desiredDirection, forward) < 0.3 &&
               dot(body->at - around.at, forward) > 0;
    };
    if (around.isGlancing())
        agent.steering.seesCrossers = mayVeer && std::ranges::count_if(around.neighbours, crosses) >= crossersToVeer;
    const double wanted = mayVeer && agent.steering.seesCrossers
                              ? std::clamp(2 * (1 - dot(agent.velocity, forward) / agent.speed()), 0.0, 1.0)
                              : 0;
    veer += (wanted - veer) * std::min(1.0, around.tick / secondsToVeer);
    if (veer < 0.01)
        return forward;
    const double range = 10 * agent.lengthScale();
    // Beside a gap, the crossers are only coming along the wall, and a veer would pin them to it.
    const Vec2 sharpest = normalized(forward + perpendicular(forward) * maxVeer);
    const double room = std::max(0.0, 2 * around.roomToward(sharpest, range) / range - 1);
    return normalized(forward + perpendicular(forward) * (maxVeer * veer * room));
}

bool isNearNarrows(const SolverAgent& agent) {
    const PooledVector<Narrows>& all = agent.corridor().narrows;
    return agent.path.narrows < all.size() && !agent.isAtRest() && !agent.isVehicle() &&
           all[agent.path.narrows].along < agent.progress.along + approachInScales * agent.lengthScale();
}

void assignLanes(CrowdState& crowd, AgentIndices agents) {
    PooledVector<std::pair<std::uint64_t, std::uint32_t>> claims;
    for (const std::uint32_t index : agents)
        claims.emplace_back(crowd.agents[index].corridor().narrows[crowd.agents[index].path.narrows].key, index);
    detail::sort(claims);
    for (auto first = claims.begin(); first != claims.end();) {
        const auto back =
            std::find_if(first, claims.end(), [&](const auto& claim) { return claim.first != (first->first & ~1ULL); });
        const auto last =
            std::find_if(back, claims.end(), [&](const auto& claim) { return claim.first != (first->first | 1U); });
        for (auto claim = first; claim != last; ++claim) {
            SolverAgent& agent = crowd.agents[claim->second];
            const Segment& span = agent.corridor().narrows[agent.path.narrows].span;
            // A few can find their own way past each other, and a trickle against a flood does not need half the gap.
            const auto oncoming = static_cast<double>(claim < back ? last - back : back - first);
            const auto all = static_cast<double>(last - first);
            agent.path.keepsToLane = oncoming > 0 && all * 2 * agent.radius() > distance(span.a, span.b);
            agent.path.laneShare = std::clamp(1 - oncoming / all, minLaneShare, 1 - minLaneShare);
        }
        first = last;
    }
}

Vec2 directionThroughNarrows(const Surroundings& around, SolverAgent& agent, Vec2 forward) {
    const Narrows* const narrows = updateNarrows(agent);
    if (!narrows || !agent.path.keepsToLane)
        return forward;
    const LaneFrame gap(agent, *narrows);
    const double radius = agent.radius();
    if (gap.before < radius)
        agent.rightOfWay.precedenceUntil = around.now + precedenceSeconds;
    // The left edge of the lane, for the agent's centre.
    const double edge = std::min(gap.width * (1 - agent.path.laneShare) + radius, gap.width - 1.1 * radius);
    const double closing = -cross(gap.right, forward);
    const double drift = dot(forward, gap.right);
    Vec2 wanted;
    if (gap.before < radius) {
        // It goes straight on until it is clear of those that wait to come in.
        const double lookahead = 4 * radius;
        if (gap.across + drift * lookahead >= edge || agent.remaining() < departureInScales * radius)
            return forward;
        wanted = gap.pointAt(std::min(gap.across + lookahead / 2, edge), gap.before - lookahead);
    } else if (gap.across < edge) {
        // It crosses the oncoming lane well back from the gap, where that stream has room to swerve.
        wanted = gap.pointAt(edge + radius, gap.before - 0.5 * std::min(gap.before, edge + radius - gap.across));
    } else if (closing > 0 && gap.across + drift * gap.before / closing >= edge) {
        return forward;
    } else {
        wanted = gap.pointAt(edge, 0);
    }
    const Vec2 direction = normalized(wanted - around.at);
    const double needed = std::min(distance(wanted, around.at), 6 * radius);
    return dot(direction, forward) > (gap.before < radius ? 0.3 : -0.2) &&
                   around.roomToward(direction, needed) >= needed
               ? direction
               : forward;
}

} // namespace waywright::detail::mesh
