#include "run.h"

#include <waywright/base/text.h>

namespace waywright::detail {

void ObstacleRoute::place(CrowdObstacle& obstacle, double seconds) const {
    const auto side = [&](std::size_t index) { return corners[(index + 1) % corners.size()] - corners[index]; };
    double perimeter = 0;
    for (std::size_t index = 0; index < corners.size(); ++index)
        perimeter += length(side(index));
    double along = perimeter > 0 ? std::fmod((seconds - startTime) * speed, perimeter) : 0;
    for (std::size_t index = 0; index < corners.size(); along -= length(side(index++)))
        if (along < length(side(index))) {
            obstacle.location.at = corners[index] + normalized(side(index)) * along;
            obstacle.velocity = normalized(side(index)) * speed;
            return;
        }
}

Result<> Run::setObstacle(const Obstacle& obstacle) {
    const auto failure = [&](std::string cause) {
        return Error{.place = "obstacle " + inQuotes(obstacle.id), .cause = std::move(cause)};
    };
    const auto location = locateAnywhere(sim.world, obstacle.place, obstacle.route.empty() ? sim.seconds : 0);
    if (!location)
        return failure(location.error().cause);
    if (!(obstacle.radius >= 0 && obstacle.speed >= 0 && obstacle.radius + obstacle.speed <= maxMagnitude))
        return failure("its radius and speed must be finite and not negative");

    if (!std::ranges::all_of(obstacle.route, isWithinLimit))
        return failure("its route must be finite");

    ObstacleRoute route{.speed = obstacle.speed, .startTime = sim.seconds};
    if (!obstacle.route.empty() && obstacle.speed > 0) {
        const Transform toWritten = obstacle.place.surface.empty() ? sim.world.toWorld(location->surface) : Transform();
        route.corners.push_back(location->at);
        for (const Vec2 corner : obstacle.route)
            route.corners.push_back(toWritten.unapply(corner));
    }
    const std::size_t index = indexOfId(sim.obstacles, obstacle.id).value_or(obstacleRoutes.size());
    obstacleRoutes.resize(std::max(obstacleRoutes.size(), index + 1));
    sim.obstacles.resize(obstacleRoutes.size());
    obstacleRoutes[index] = std::move(route);
    CrowdObstacle& placed = sim.obstacles[index];
    placed.id = obstacle.id;
    placed.kind = obstacle.kind;
    placed.location = *location;
    placed.radius = obstacle.radius;
    placed.velocity = {};
    obstacleRoutes[index].place(placed, sim.seconds);
    solver->changeObstacles(sim);
    return {};
}

void Run::removeObstacle(std::string_view id) {
    if (const auto index = indexOfId(sim.obstacles, id)) {
        sim.obstacles.erase(sim.obstacles.begin() + static_cast<std::ptrdiff_t>(*index));
        obstacleRoutes.erase(obstacleRoutes.begin() + static_cast<std::ptrdiff_t>(*index));
        solver->changeObstacles(sim);
    }
}

void Run::moveObstacles() {
    for (std::size_t index = 0; index < obstacleRoutes.size(); ++index)
        obstacleRoutes[index].place(sim.obstacles[index], sim.seconds);
    if (std::ranges::any_of(obstacleRoutes, [](const ObstacleRoute& route) { return !route.corners.empty(); }))
        solver->changeObstacles(sim);
}

} // namespace waywright::detail
