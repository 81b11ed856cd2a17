#include "run.h"

#include <waywright/base/text.h>

namespace waywright::detail {

void Circuit::place(CrowdObstacle& obstacle, double seconds) const {
    const auto side = [&](std::size_t index) { return corners[(index + 1) % corners.size()] - corners[index]; };
    double round = 0;
    for (std::size_t index = 0; index < corners.size(); ++index)
        round += length(side(index));
    double along = round > 0 ? std::fmod((seconds - setOffAt) * speed, round) : 0;
    for (std::size_t index = 0; index < corners.size(); along -= length(side(index++)))
        if (along < length(side(index))) {
            obstacle.location.at = corners[index] + normalized(side(index)) * along;
            obstacle.velocity = normalized(side(index)) * speed;
            return;
        }
}

Result<> Run::setObstacle(const Obstacle& obstacle) {
    const auto refusal = [&](std::string cause) {
        return Error{.place = "obstacle " + inQuotes(obstacle.id), .cause = std::move(cause)};
    };
    const auto location = locateAnywhere(scene.world, obstacle.place);
    if (!location)
        return refusal(location.error().cause);
    if (!(obstacle.radius >= 0 && obstacle.speed >= 0 && std::isfinite(obstacle.radius + obstacle.speed)))
        return refusal("its radius and speed must be finite and not negative");

    Circuit circuit{.speed = obstacle.speed, .setOffAt = scene.seconds};
    if (!obstacle.route.empty() && obstacle.speed > 0) {
        const Transform toWritten =
            obstacle.place.surface.empty() ? scene.world.toWorld(location->surface) : Transform();
        circuit.corners.push_back(location->at);
        for (const Vec2 corner : obstacle.route)
            circuit.corners.push_back(toWritten.unapply(corner));
    }
    const std::size_t index = indexOfId(scene.obstacles, obstacle.id).value_or(circuits.size());
    circuits.resize(std::max(circuits.size(), index + 1));
    scene.obstacles.resize(circuits.size());
    circuits[index] = std::move(circuit);
    scene.obstacles[index] = {obstacle.id, obstacle.kind, *location, obstacle.radius};
    circuits[index].place(scene.obstacles[index], scene.seconds);
    solver->changeObstacles(scene);
    return {};
}

void Run::removeObstacle(std::string_view id) {
    if (const auto index = indexOfId(scene.obstacles, id)) {
        scene.obstacles.erase(scene.obstacles.begin() + static_cast<std::ptrdiff_t>(*index));
        circuits.erase(circuits.begin() + static_cast<std::ptrdiff_t>(*index));
        solver->changeObstacles(scene);
    }
}

void Run::moveObstacles() {
    for (std::size_t index = 0; index < circuits.size(); ++index)
        circuits[index].place(scene.obstacles[index], scene.seconds);
    if (std::ranges::any_of(circuits, [](const Circuit& circuit) { return !circuit.corners.empty(); }))
        solver->changeObstacles(scene);
}

} // namespace waywright::detail
