#include "run.h"

#include <waywright/base/sort.h>
#include <waywright/base/text.h>
#include <waywright/geometry/portable_math.h>

namespace waywright::detail {
namespace {

Result<> checkTraits(std::string_view agent, const AgentTraits& traits) {
    if (traits.speed && !(*traits.speed > 0 && std::isfinite(*traits.speed)))
        return agentError(agent, "its speed must be finite and above 0");
    if (!std::isfinite(traits.priority))
        return agentError(agent, "its priority must be finite");
    if (!(traits.arrivalDistance >= 0 && std::isfinite(traits.arrivalDistance)))
        return agentError(agent, "its arrival distance must be finite and not negative");
    return {};
}

/// The middle of the widest stretch that the polygon has of the row through its centre.
Vec2 pointInside(const Polygon& polygon) {
    const double row = Box::around(polygon).centre().y;
    std::vector<double> crossings;
    for (std::size_t index = 0; index < polygon.size(); ++index)
        if (const auto [a, b] = edgeOf(polygon, index); (a.y <= row) != (b.y <= row))
            crossings.push_back(interpolate(a.x, b.x, (row - a.y) / (b.y - a.y)));
    detail::sort(crossings);
    Vec2 inside = polygon.front();
    double widest = 0;
    for (std::size_t index = 1; index < crossings.size(); index += 2)
        if (const double width = crossings[index] - crossings[index - 1]; width > widest) {
            widest = width;
            inside = {crossings[index] - width / 2, row};
        }
    return inside;
}

} // namespace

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

Result<std::optional<Location>> locateGoalArea(const World& world, std::string_view agent, std::string_view marker) {
    const auto index = indexOfId(world.map().markers, marker);
    if (!index)
        return agentError(agent, "its goal area is the unknown marker " + inQuotes(marker));
    const Marker& found = world.map().markers[*index];
    auto goal = locateGoal(world, agent, found.place);
    if (goal && *goal && !found.area.empty())
        (*goal)->at = pointInside(areaOn(world, found, (*goal)->surface));
    return goal;
}

Result<std::optional<Location>> locateGoalOf(const World& world, const Agent& agent) {
    return agent.goalArea.empty() ? locateGoal(world, agent.id, agent.goal)
                                  : locateGoalArea(world, agent.id, agent.goalArea);
}

Result<> applyAgentType(const World& world, CrowdAgent& agent) {
    const auto type = world.findAgentType(agent.type);
    if (!type)
        return agentError(agent.id, "has the unknown type " + inQuotes(agent.type));
    agent.radius = world.map().agentTypes[*type].radius;
    agent.speed = agent.traits.speed.value_or(world.map().agentTypes[*type].speed);
    return {};
}

Result<CrowdAgent> makeCrowdAgent(const World& world, const Agent& agent) {
    const auto start = world.locate(agent.start);
    if (!start)
        return agentError(agent.id, "starts off the map, at (" + formatNumber(agent.start.at.x) + ", " +
                                        formatNumber(agent.start.at.y) + ")");
    const auto goal = locateGoalOf(world, agent);
    if (!goal)
        return goal.error();
    if (const auto checked = checkBehaviour(world, agent.id, agent.behaviour); !checked)
        return checked.error();
    if (const auto checked = checkTraits(agent.id, agent.traits); !checked)
        return checked.error();
    CrowdAgent added{.id = agent.id, .type = agent.type, .location = *start, .goal = *goal, .traits = agent.traits};
    if (const auto typed = applyAgentType(world, added); !typed)
        return typed.error();
    return added;
}

Result<> Run::start() {
    sim.pool = std::make_shared<ThreadPool>(sim.settings.threads);
    solver = OwnedSolver(makeSolver(sim));
    updateStepSeconds();
    for (const Agent& agent : sourceMap.agents)
        if (auto result = addAgent(agent); !result)
            return result;
    for (const Obstacle& obstacle : sourceMap.obstacles)
        if (auto placed = setObstacle(obstacle); !placed)
            return placed;
    for (const Spawner& spawner : sourceMap.spawners)
        if (auto set = setSpawner(spawner); !set)
            return set;
    // Behaviours give their first goals before the solver starts, so that it plans for all at once.
    for (std::size_t agent = 0; agent < behaviourStates.size(); ++agent)
        updateBehaviour(agent);
    solver->start(sim);
    hasStarted = true;
    for (std::size_t agent = 0; agent < behaviourStates.size(); ++agent)
        updateBehaviour(agent);
    spawn();
    return {};
}

void Run::finishStep() {
    assert(behaviourStates.size() == sim.agents.size() && obstacleRoutes.size() == sim.obstacles.size());
    if (fraction == 0)
        solver->computeStep(sim);
    solver->commitStep(sim);
    fraction = 0;
    sim.seconds += sim.stepSeconds;
    ++sim.steps;
    moveObstacles();
    despawnFinished();
    for (std::size_t agent = 0; agent < behaviourStates.size(); ++agent)
        updateBehaviour(agent);
    spawn();
}

void Run::updateStepSeconds() {
    sim.stepSeconds = sim.settings.dt.value_or(solver->defaultStepSeconds(sim));
}

Result<> Run::addAgent(const Agent& agent, bool stays) {
    auto added = makeCrowdAgent(sim.world, agent);
    if (!added)
        return added.error();
    added->addedAt = sim.seconds;
    added->leavesAtGoal = !stays && !agent.behaviour;
    added->serial = nextSerial;
    sim.agents.push_back(*std::move(added));
    if (auto result = solver->addAgent(sim); !result) {
        sim.agents.pop_back();
        return result;
    }
    ++nextSerial;
    behaviourStates.push_back({.random = randomFor(agent.id), .stays = stays});
    const std::size_t index = behaviourStates.size() - 1;
    setExplicitGoal(index, sim.agents[index].goal, agent.goalArea);
    return setBehaviour(index, agent.behaviour);
}

void Run::removeAgents(std::span<const std::size_t> agents) {
    if (agents.empty())
        return;
    for (const std::size_t agent : agents)
        for (ActiveSpawner& spawner : spawners)
            spawner.alive -= spawner.source.id == behaviourStates[agent].spawner;
    solver->removeAgents(agents);
    eraseAt(sim.agents, agents);
    eraseAt(behaviourStates, agents);
}

Result<> Run::setTraits(std::size_t agent, const AgentTraits& traits) {
    if (auto checked = checkTraits(sim.agents[agent].id, traits); !checked)
        return checked;
    sim.agents[agent].traits = traits;
    auto typed = applyAgentType(sim.world, sim.agents[agent]);
    solver->changeGoal(sim, agent);
    return typed;
}

Random Run::randomFor(std::string_view id) const {
    // Each id has its own stream, so that adding an agent does not change what the others choose.
    std::uint64_t seed = Random(sim.settings.seed).next();
    for (const char letter : id)
        seed = Random(seed + static_cast<unsigned char>(letter)).next();
    return Random(seed);
}

} // namespace waywright::detail
