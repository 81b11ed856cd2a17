#include "mesh/steering.h"

namespace waywright::detail::mesh {
namespace {

constexpr double wallHorizonSeconds = 0.12;
/// An agent that only dear ground has held up for this long must be on a route that crosses it.
constexpr double desperateSeconds = 5;

void addLimit(const Surroundings& around, Vec2 normal, double maxSpeed) {
    if (maxSpeed < around.topSpeed)
        around.context.scratch.limits.push_back({normal, std::max(maxSpeed, 0.0)});
}

void addWallLimits(const Surroundings& around, SolverAgent& agent) {
    const double horizon = std::max(around.tick, wallHorizonSeconds);
    const double range = around.self.radius + around.topSpeed * horizon;
    if (agent.steering.wallClearance >= range)
        return;
    const MeshPoint meshPoint = around.meshPoint;
    if (!meshPoint)
        return;
    agent.steering.wallClearance = around.walls.nearestWall(meshPoint, 8 * range).distance;
    if (agent.steering.wallClearance >= range)
        return;
    PooledVector<Segment>& walls = around.context.scratch.walls;
    walls.clear();
    around.walls.findWalls(meshPoint, range, walls);
    while (!walls.empty()) {
        const auto nearest =
            std::ranges::min_element(walls, {}, [&](const Segment& wall) { return squaredDistance(wall, around.at); });
        const Vec2 offset = nearestPoint(*nearest, around.at) - around.at;
        const double gap = length(offset);
        const Vec2 normal = gap > 0 ? offset / gap : normalized(perpendicular(nearest->a - nearest->b));
        addLimit(around, normal, (gap - wallRadiusFactor * around.self.radius) / horizon);
        walls.erase(nearest);
        // A wall wholly behind that half-plane would only slow an agent that slides past the joint of two walls.
        std::erase_if(walls, [&](const Segment& wall) {
            return std::min(dot(wall.a - around.at, normal), dot(wall.b - around.at, normal)) >= gap * (1 - 1e-9);
        });
    }
}

void addObstacleLimits(const Surroundings& around) {
    around.forEachObstacle([&](const CrowdObstacle& obstacle, Vec2 offset, Blocker) {
        const double gap = length(offset) - obstacle.radius - wallRadiusFactor * around.self.radius;
        // An obstacle that has landed on the agent adds no constraint, since the only exit may be on its far side.
        if (obstacle.isHard() && gap > -0.1 * around.self.radius)
            addLimit(around, normalized(offset), gap / std::max(around.tick, wallHorizonSeconds));
    });
}

void addNeighbourLimits(const Surroundings& around) {
    const double range = 2 * around.topSpeed * around.tick;
    for (const Body* body : around.neighbours) {
        const Vec2 offset = body->at - around.at;
        const double spacing = minSpacingFactor * (body->radius + around.self.radius);
        if (squaredLength(offset) >= (spacing + range) * (spacing + range) || offset == Vec2{} || spacing == 0)
            continue;
        const double apart = length(offset);
        // An agent that is already on a portal's exit must be free to walk off it.
        if (body->activity == Activity::Emerging && apart < spacing * (1 - 1e-6))
            continue;
        // Each agent takes at most half of the gap, so the spacing holds whatever the other does.
        addLimit(around, offset / apart, (apart - spacing) / (2 * around.tick));
    }
}

/// Whether the agent's corridor itself crosses ground as dear as this, near where the agent is. In a deadlock
/// that has resisted other plans, any ground will do.
bool isOnRoute(const Surroundings& around, const TerrainQuery& terrain, double cost) {
    const SolverAgent& agent = around.agent;
    if (agent.isStanding())
        return agent.isDriven();
    if (agent.deadlock.isMember)
        return agent.deadlock.attempts > 2;
    if (around.now > agent.progress.flowedAt + desperateSeconds && !agent.steering.isHindered)
        return true;
    const std::uint32_t corner = agent.path.corner;
    const Vec2 last = agent.cornerAt(std::max(corner, agent.currentSection().first + 1) - 1);
    const Vec2 foot = nearestPoint({last, agent.path.cornerAt}, around.at);
    const double left = distance(foot, agent.path.cornerAt);
    // A corridor that only grazes that ground has cheap ground on one side.
    const Vec2 aside = perpendicular(normalized(agent.path.cornerAt - last)) * (0.5 * agent.lengthScale());
    return std::ranges::any_of(std::array{0.0, 0.3, 1.0, 2.0, 4.0, 8.0}, [&](double scales) {
        const double ahead = scales * agent.lengthScale();
        const Vec2 point = ahead < left ? lerp(foot, agent.path.cornerAt, ahead / left) : agent.path.cornerAt;
        return terrain.costAt(point, 0) >= cost &&
               (ahead >= left ||
                std::min(terrain.costAt(point + aside, cost), terrain.costAt(point - aside, cost)) >= cost);
    });
}

} // namespace

std::span<const VelocityLimit> findVelocityLimits(const Surroundings& around, SolverAgent& agent) {
    around.context.scratch.limits.clear();
    addWallLimits(around, agent);
    addObstacleLimits(around);
    addNeighbourLimits(around);
    return around.context.scratch.limits;
}

Vec2 nearestSafeVelocity(const Surroundings& around, Vec2 wanted) {
    const SolverAgent& agent = around.agent;
    PooledVector<VelocityLimit>& limits = around.context.scratch.limits;
    const Vec2 velocity = nearestAllowedVelocity(wanted, agent.speed(), limits);
    if (!agent.surface.isUneven() || velocity == Vec2{})
        return velocity;
    const TerrainQuery terrain = around.context.terrainOf(agent);
    const auto costAfter = [&](Vec2 step) {
        return terrain.costAt(around.at + step, 0, agent.surface.terrainTriangle);
    };
    const double cost = costAfter(velocity * around.tick);
    if (cost < forbiddingCostRatio * agent.surface.cost || isOnRoute(around, terrain, cost))
        return velocity;
    // It slides along the border, which lies across the mean of the directions that lead over it.
    Vec2 inward;
    Vec2 direction = normalized(velocity);
    for (int turn = 0; turn < 8; ++turn, direction = normalized(direction + perpendicular(direction)))
        inward +=
            costAfter(direction * (agent.lengthScale() + length(velocity) * around.tick)) >= cost ? direction : Vec2{};
    if (length(inward) < 0.1)
        return {};
    limits.push_back({normalized(inward), 0});
    for (const double veer : {0.0, 0.4}) {
        const Vec2 slide = nearestAllowedVelocity(wanted, agent.speed(), limits);
        const Vec2 clear =
            nearestAllowedVelocity(slide - normalized(inward) * (veer * length(slide)), agent.speed(), limits);
        if (costAfter(clear * around.tick) < cost)
            return clear;
    }
    return {};
}

} // namespace waywright::detail::mesh
