#include "run.h"

#include <waywright/base/sort.h>
#include <waywright/base/text.h>
#include <waywright/geometry/portable_math.h>

namespace waywright::detail {
namespace {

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

Result<Location> locateAnywhere(const World& world, const Place& place, double time) {
    if (!std::isfinite(place.at.x) || !std::isfinite(place.at.y) || std::isnan(place.z.value_or(0)))
        return Error{.cause = "is not at a finite position"};
    if (!isWithinLimit(place.at))
        return Error{.cause = "is beyond the limit of 1e12"};
    if (const auto location = world.locate(place, time))
        return *location;
    const auto surface = place.surface.empty() ? world.map().worldIndex() : world.findSurface(place.surface);
    if (!surface)
        return Error{.cause = "is on the unknown surface " + inQuotes(place.surface)};
    return Location{*surface, place.at};
}

Result<std::optional<Location>> locateGoal(const World& world, std::string_view agent, const std::optional<Place>& goal,
                                           double time) {
    if (!goal)
        return std::optional<Location>();
    const auto location = locateAnywhere(world, *goal, time);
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
    agent.radius = agent.options.radius.value_or(world.map().agentTypes[*type].radius);
    agent.speed = agent.traits.speed.value_or(world.map().agentTypes[*type].speed);
    return {};
}

Result<CrowdAgent> makeCrowdAgent(const World& world, const Agent& agent, double time) {
    if (const auto anywhere = locateAnywhere(world, agent.start); !anywhere && agent.start.surface.empty())
        return agentError(agent.id, "its start " + anywhere.error().cause);
    const auto start = world.locate(agent.start, time);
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
    sim.pool = makePooled<ThreadPool>(sim.settings.threads, sim.settings.jobs);
    solver = OwnedSolver(makeSolver(sim));
    updateStepSeconds();
    // Room for a busy frame's events, so that a quiet start does not leave that to a later frame.
    for (int count = 0; count < 64; ++count)
        sim.events.grow();
    sim.events.clear();
    if (sim.settings.startsEmpty) {
        sourceMap.agents = {};
        sourceMap.obstacles = {};
        sourceMap.spawners = {};
    }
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
    if (std::exchange(sim.fraction, 0) == 0)
        solver->computeStep(sim);
    sim.seconds += sim.stepSeconds;
    ++sim.steps;
    solver->commitStep(sim);
    moveObstacles();
    despawnFinished();
    for (std::size_t agent = 0; agent < behaviourStates.size(); ++agent)
        updateBehaviour(agent);
    spawn();
}

void Run::advanceToFraction(double fraction) {
    if (!(fraction > sim.fraction && fraction < 1))
        return;
    if (sim.fraction == 0)
        solver->computeStep(sim);
    sim.fraction = fraction;
    solver->interpolateStep(sim, fraction);
}

Result<> Run::changeAgent(AgentRef agent, FunctionRef<Result<>(std::size_t)> change) const {
    if (const auto index = findAgent(agent))
        return change(*index);
    if (agent.handle)
        return Error{.cause = "the agent's handle is stale, or is not one of this crowd's"};
    return agentError(agent.id, "is not in the crowd");
}

void Run::updateStepSeconds() {
    sim.stepSeconds = sim.settings.dt.value_or(solver->defaultStepSeconds(sim));
}

Result<> Run::addAgent(const Agent& agent, Admission admission, const AgentOptions& options, bool stays) {
    auto added = makeCrowdAgent(sim.world, agent, sim.seconds);
    if (!added)
        return added.error();
    if (auto checked = checkOptions(sim, agent.id, options); !checked)
        return checked;
    added->options = options;
    added->radius = options.radius.value_or(added->radius);
    added->addedAt = sim.seconds;
    added->leavesAtGoal = !stays && !agent.behaviour;
    added->serial = nextSerial;
    sim.agents.push_back(*std::move(added));
    if (auto result = solver->addAgent(sim, admission); !result) {
        sim.agents.pop_back();
        return result;
    }
    ++nextSerial;
    directory.add(sim.agents);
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
    directory.remove(sim.agents, agents);
    eraseAt(sim.agents, agents);
    eraseAt(behaviourStates, agents);
}

Result<> Run::setTraits(std::size_t agent, const AgentTraits& traits) {
    if (auto checked = checkTraits(sim.agents[agent].id, traits); !checked)
        return checked;
    if (std::exchange(sim.agents[agent].traits, traits) == traits)
        return {};
    auto typed = applyAgentType(sim.world, sim.agents[agent]);
    solver->changeTraits(sim, agent);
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
