#include "mesh/steering.h"

namespace waywright::detail::mesh {
namespace {

constexpr double wallHorizonSeconds = 0.12;
/// Terrain that costs this many times as much as the agent's route counts as a wall to it.
constexpr double forbiddingCostRatio = 20;
/// An agent that has made no progress for this long steps on to it after all.
constexpr double desperateSeconds = 5;

void addLimit(const Surroundings& around, Vec2 normal, double maxSpeed) {
    if (maxSpeed < around.agent.params.speed)
        around.context.scratch.limits.push_back({normal, std::max(maxSpeed, 0.0)});
}

void addWallLimits(const Surroundings& around, SolverAgent& agent) {
    const double horizon = std::max(around.tick, wallHorizonSeconds);
    const double range = around.self.radius + agent.params.speed * horizon;
    if (agent.steering.wallClearance >= range)
        return;
    const MeshPoint meshPoint = around.meshPoint;
    if (!meshPoint)
        return;
    agent.steering.wallClearance = around.walls.nearestWall(meshPoint, 8 * range).distance;
    if (agent.steering.wallClearance >= range)
        return;
    std::vector<Segment>& walls = around.context.scratch.walls;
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
    const double range = 2 * around.agent.params.speed * around.tick;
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

} // namespace

std::span<const VelocityLimit> findVelocityLimits(const Surroundings& around, SolverAgent& agent) {
    around.context.scratch.limits.clear();
    addWallLimits(around, agent);
    addObstacleLimits(around);
    addNeighbourLimits(around);
    return around.context.scratch.limits;
}

Vec2 keepOffDearGround(const Surroundings& around, Vec2 velocity) {
    const SolverAgent& agent = around.agent;
    if (!agent.surface.isUneven() || velocity == Vec2{} || agent.deadlock.isMember)
        return velocity;
    const TerrainQuery terrain = around.context.terrainOf(agent);
    const auto costAfter = [&](Vec2 step) {
        return terrain.costAt(around.at + step, 0, agent.surface.terrainTriangle);
    };
    const double cost = costAfter(velocity * around.tick);
    if (cost < forbiddingCostRatio * agent.surface.cost)
        return velocity;
    if (agent.isStanding())
        return {};
    // Its route may have to cross such ground.
    const Vec2 ahead = normalized(agent.target() - around.at) * (length(velocity) * around.tick + agent.lengthScale());
    const bool isPlanned = costAfter(ahead) >= cost || costAfter(ahead / 2) >= cost ||
                           around.now > agent.progress.flowedAt + desperateSeconds;
    return isPlanned && agent.rightOfWay.push == Vec2{} ? velocity : Vec2{};
}

} // namespace waywright::detail::mesh
