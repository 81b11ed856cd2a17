#include "mesh/steering.h"

namespace waywright::detail::mesh {
namespace {

/// An agent may squeeze past a standing one at this multiple of the sum of their radii.
constexpr double squeezeSpacingFactor = 0.93;
constexpr double neighbourHorizonSeconds = 1.2;
constexpr double leaderHorizonSeconds = 0.5;
constexpr double standingHorizonSeconds = 0.25;
constexpr double wallHorizonSeconds = 0.12;

void addHalfPlane(const Surroundings& around, Vec2 normal, double maxSpeed) {
    if (maxSpeed < around.agent.speed)
        around.context.scratch.planes.push_back({normal, std::max(maxSpeed, 0.0)});
}

void addWallPlanes(const Surroundings& around, SolverAgent& agent) {
    const double horizon = std::max(around.tick, wallHorizonSeconds);
    const double range = around.self.radius + agent.speed * horizon;
    if (agent.steering.wallClearance >= range)
        return;
    const MeshPoint meshPoint = around.wallQuery.meshPointAt(around.at);
    if (!meshPoint)
        return;
    agent.steering.wallClearance = around.wallQuery.nearestWall(meshPoint, 8 * range).distance;
    if (agent.steering.wallClearance >= range)
        return;
    std::vector<Segment>& walls = around.context.scratch.walls;
    walls.clear();
    around.wallQuery.findWalls(meshPoint, range, walls);
    while (!walls.empty()) {
        const auto nearest =
            std::ranges::min_element(walls, {}, [&](const Segment& wall) { return squaredDistance(wall, around.at); });
        const Vec2 offset = nearestPoint(*nearest, around.at) - around.at;
        const double gap = length(offset);
        const Vec2 normal = gap > 0 ? offset / gap : normalized(perpendicular(nearest->a - nearest->b));
        addHalfPlane(around, normal, (gap - wallRadiusFactor * around.self.radius) / horizon);
        walls.erase(nearest);
        // A wall wholly behind that half-plane would only slow an agent that slides past the joint of two walls.
        std::erase_if(walls, [&](const Segment& wall) {
            return std::min(dot(wall.a - around.at, normal), dot(wall.b - around.at, normal)) >= gap * (1 - 1e-9);
        });
    }
}

void addObstaclePlanes(const Surroundings& around) {
    around.forEachObstacle([&](const CrowdObstacle& obstacle, Vec2 offset, Blocker) {
        const double gap = length(offset) - obstacle.radius - wallRadiusFactor * around.self.radius;
        // An obstacle that has landed on the agent adds no constraint, since the only exit may be on its far side.
        if (obstacle.isHard() && gap > -0.1 * around.self.radius)
            addHalfPlane(around, normalized(offset), gap / std::max(around.tick, wallHorizonSeconds));
    });
}

void addNeighbourPlanes(const Surroundings& around) {
    for (const Body* body : around.neighbours) {
        const Vec2 offset = body->at - around.at;
        const double apart = length(offset);
        const double reach = body->radius + around.self.radius;
        if (apart == 0)
            continue;
        const Vec2 normal = offset / apart;
        // Each agent takes at most half of the gap, so the spacing holds whatever the other does.
        addHalfPlane(around, normal, (apart - minSpacingFactor * reach) / (2 * around.tick));
        if (body->activity >= Activity::Standing) {
            addHalfPlane(around, normal, (apart - squeezeSpacingFactor * reach) / standingHorizonSeconds);
            continue;
        }
        const bool isSameWay = goSameWay(around.self, *body);
        if (isSameWay && isAhead(around.self, *body)) {
            addHalfPlane(around, normal,
                         (apart - reach) / standingHorizonSeconds + std::max(0.0, dot(body->velocity, normal)));
            continue;
        }
        const OrcaHalfPlane plane =
            orcaHalfPlane({offset, body->velocity, comfortSpacingFactor * reach}, around.self.velocity,
                          isSameWay ? leaderHorizonSeconds : neighbourHorizonSeconds, isSameWay ? 1 : 0.5);
        addHalfPlane(around, plane.normal, plane.maxSpeed);
    }
}

} // namespace

Vec2 avoidCollisions(const Surroundings& around, SolverAgent& agent, Vec2 wanted) {
    std::vector<OrcaHalfPlane>& planes = around.context.scratch.planes;
    planes.clear();
    addWallPlanes(around, agent);
    const std::size_t wallPlanes = planes.size();
    addObstaclePlanes(around);
    addNeighbourPlanes(around);
    const Vec2 velocity = nearestAllowedVelocity(wanted, agent.speed, planes);
    agent.steering.isHindered =
        planes.size() > wallPlanes && squaredDistance(velocity, wanted) > 1e-4 * squaredLength(wanted);
    return velocity;
}

} // namespace waywright::detail::mesh
