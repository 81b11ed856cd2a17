#include "run.h"

#include <waywright/base/text.h>

namespace waywright::detail {

Result<Location> locateAnywhere(const World& world, const Place& place) {
    if (!std::isfinite(place.at.x) || !std::isfinite(place.at.y))
        return Error{.cause = "is not at a finite position"};
    if (const auto location = world.locate(place))
        return *location;
    const auto surface = place.surface.empty() ? world.map().worldIndex() : world.findSurface(place.surface);
    if (!surface)
        return Error{.cause = "is on the unknown surface " + inQuotes(place.surface)};
    return Location{*surface, place.at};
}

Result<std::optional<Location>> locateGoal(const World& world, std::string_view agent,
                                           const std::optional<Place>& goal) {
    if (!goal)
        return std::optional<Location>();
    const auto location = locateAnywhere(world, *goal);
    if (!location)
        return agentError(agent, "its goal " + location.error().cause);
    return std::optional(*location);
}

Result<> takeOnType(const World& world, CrowdAgent& agent) {
    const auto type = world.findAgentType(agent.type);
    if (!type)
        return agentError(agent.id, "has the unknown type " + inQuotes(agent.type));
    agent.radius = world.map().agentTypes[*type].radius;
    agent.speed = world.map().agentTypes[*type].speed;
    return {};
}

Result<CrowdAgent> newcomer(const World& world, const Agent& agent) {
    const auto start = world.locate(agent.start);
    if (!start)
        return agentError(agent.id, "starts off the map, at (" + formatNumber(agent.start.at.x) + ", " +
                                        formatNumber(agent.start.at.y) + ")");
    const auto goal = locateGoal(world, agent.id, agent.goal);
    if (!goal)
        return goal.error();
    if (const auto checked = checkBehaviour(world, agent.id, agent.behaviour); !checked)
        return checked.error();
    CrowdAgent added{.id = agent.id, .type = agent.type, .location = *start, .goal = *goal};
    if (const auto typed = takeOnType(world, added); !typed)
        return typed.error();
    return added;
}

Result<> Run::start() {
    scene.pool = std::make_shared<ThreadPool>(scene.settings.threads);
    solver = OwnedSolver(makeSolver(scene));
    timeSteps();
    for (const Agent& agent : followed.agents)
        if (auto admitted = admit(agent); !admitted)
            return admitted;
    for (const Obstacle& obstacle : followed.obstacles)
        if (auto placed = setObstacle(obstacle); !placed)
            return placed;
    for (const Spawner& spawner : followed.spawners)
        if (auto set = setSpawner(spawner); !set)
            return set;
    // Behaviours give their first goals before the solver starts, so that it plans for all at once.
    for (std::size_t agent = 0; agent < routines.size(); ++agent)
        direct(agent);
    solver->start(scene);
    hasStarted = true;
    for (std::size_t agent = 0; agent < routines.size(); ++agent)
        direct(agent);
    spawn();
    return {};
}

void Run::finishStep() {
    if (fraction == 0)
        solver->beginStep(scene);
    solver->endStep(scene);
    fraction = 0;
    scene.seconds += scene.stepSeconds;
    ++scene.steps;
    moveObstacles();
    removeThoseWhoLeave();
    for (std::size_t agent = 0; agent < routines.size(); ++agent)
        direct(agent);
    spawn();
}

void Run::timeSteps() {
    scene.stepSeconds = scene.settings.dt.value_or(solver->naturalStepSeconds(scene));
}

Result<> Run::admit(const Agent& agent) {
    auto added = newcomer(scene.world, agent);
    if (!added)
        return added.error();
    added->addedAt = scene.seconds;
    added->serial = joined;
    scene.agents.push_back(*std::move(added));
    if (auto admitted = solver->admit(scene); !admitted) {
        scene.agents.pop_back();
        return admitted;
    }
    ++joined;
    routines.push_back({.random = randomFor(agent.id)});
    const std::size_t index = routines.size() - 1;
    sendOnErrand(index, scene.agents[index].goal);
    return setBehaviour(index, agent.behaviour);
}

void Run::dismiss(std::size_t agent) {
    for (ActiveSpawner& spawner : spawners)
        spawner.alive -= spawner.source.id == routines[agent].spawner;
    solver->dismiss(agent);
    scene.agents.erase(scene.agents.begin() + static_cast<std::ptrdiff_t>(agent));
    routines.erase(routines.begin() + static_cast<std::ptrdiff_t>(agent));
}

Random Run::randomFor(std::string_view id) const {
    // Each has numbers of its own, so that adding one agent does not change what the others choose.
    std::uint64_t seed = Random(scene.settings.seed).next();
    for (const char letter : id)
        seed = Random(seed + static_cast<unsigned char>(letter)).next();
    return Random(seed);
}

} // namespace waywright::detail
