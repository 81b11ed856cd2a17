#include "mesh/steering.h"

#include <waywright/geometry/portable_math.h>

#include <numbers>

namespace waywright::detail::mesh {
namespace {

/// Weidmann's curve is for people of this radius in metres. Densities are converted to it, so size and units drop out.
constexpr double personRadius = 0.2;
/// The share of the free speed on that curve at which a crowd counts as packed.
constexpr double packedShare = 0.1;
constexpr double leadersSpeedFactor = 0.3;
constexpr double timeGapSeconds = 0.6;
constexpr double closingSeconds = 0.3;

/// Weidmann's share of the free speed, 1 - exp(-1.913 (1 / density - 1 / 5.4)), at each half person a square metre.
double weidmannShare(double density) {
    constexpr std::array shares{1.0, 0.969, 0.790, 0.602, 0.452, 0.337, 0.247, 0.175, 0.117, 0.068};
    const double place = std::min(2 * density, shares.size() - 1.001);
    const auto index = static_cast<std::size_t>(place);
    return interpolate(shares[index], shares[index + 1], place - static_cast<double>(index));
}

/// Estimates the density of the crowd ahead, by a kernel that is centred in front of the agent.
double densityAhead(const Surroundings& around, Vec2 forward) {
    const double radius = around.self.radius;
    const double range = 5 * radius;
    const Vec2 centre = around.at + forward * (3 * radius);
    double covered = 0;
    for (const Body* body : around.neighbours)
        if (const double near = 1 - squaredDistance(body->at, centre) / (range * range);
            near > 0 && body->isSolid() && body->activity != Activity::Resting)
            covered += near * std::min(body->radius, radius) * std::min(body->radius, radius);
    // The kernel's volume is half its base.
    return covered / (personRadius * personRadius) / (std::numbers::pi / 2 * range * range);
}

bool hasLeader(const Surroundings& around, Vec2 forward) {
    return std::ranges::any_of(around.neighbours, [&](const Body* body) {
        const Vec2 offset = body->at - around.at;
        const double reach = body->radius + around.self.radius;
        const double ahead = dot(offset, forward);
        return ahead > 0.5 * reach && ahead < 2.5 * reach && std::abs(cross(forward, offset)) < 1.5 * reach &&
               body->isUnderWay() && goSameWay(around.self, *body);
    });
}

/// Followers stop where the crowd ahead is packed, so that it can thin out. Those at its head keep going.
double speedInCrowd(const Surroundings& around, Vec2 forward, double unhindered) {
    const SolverAgent& agent = around.agent;
    const double share = weidmannShare(densityAhead(around, forward));
    const double speed = agent.speed() * std::max(0.0, share - packedShare) / (1 - packedShare);
    const double least = leadersSpeedFactor * unhindered;
    return speed < least && (around.now < agent.rightOfWay.precedenceUntil || !hasLeader(around, forward)) ? least
                                                                                                           : speed;
}

} // namespace

void chooseSpeed(const Surroundings& around, SolverAgent& agent, SteeringIntent& intent) {
    const Vec2 forward = intent.direction;
    const double unhindered = intent.speed;
    const auto brakingFor = [&](double gap) {
        return agent.isVehicle() ? std::sqrt(3 * agent.params.acceleration * std::max(gap, 0.0)) : infinity;
    };
    for (const Body* body : around.neighbours) {
        const Vec2 offset = body->at - around.at;
        const double reach = body->radius + around.self.radius;
        const double ahead = dot(offset, forward);
        const double aside = cross(forward, offset);
        if (ahead <= 0 || std::abs(aside) >= 0.88 * reach || (!agent.isVehicle() && ahead > intent.run + 2 * reach))
            continue;
        const double gap = ahead - std::sqrt(reach * reach - aside * aside);
        const double drift = std::max(0.0, dot(body->velocity, forward));
        const bool isSameWay =
            body->activity != Activity::Resting && body->pushDepth == 0 && goSameWay(around.self, *body);
        if (isSameWay && !isAhead(*body, around.self))
            continue;
        // Behind a leader it keeps a time gap. Anyone else it comes right up to, since one of them must give way.
        const double speed = isSameWay && !agent.deadlock.isMember ? (gap - 0.2 * reach) / timeGapSeconds
                                                                   : (gap + 0.1 * reach) / closingSeconds + drift;
        intent.limit(std::min(speed, drift + brakingFor(gap)), Blocker::agent(body->agentIndex), isSameWay);
    }
    around.forEachObstacle([&](const CrowdObstacle& obstacle, Vec2 offset, Blocker who) {
        const double reach = obstacle.radius + 0.9 * around.self.radius;
        if (const double ahead = dot(offset, forward);
            obstacle.isHard() && ahead > 0 && std::abs(cross(forward, offset)) < reach)
            intent.limit(brakingFor(length(offset) - reach), who, false);
    });
    if (around.isGlancing() && around.neighbours.size() > 1 && !agent.isVehicle() && !agent.deadlock.isMember &&
        around.self.radius > 0)
        agent.steering.crowdSpeed = speedInCrowd(around, forward, unhindered);
    intent.speed = std::min(intent.speed, agent.steering.crowdSpeed);
}

} // namespace waywright::detail::mesh
