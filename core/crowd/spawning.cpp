#include "run.h"

#include <waywright/base/text.h>

namespace waywright::detail {
namespace {

Agent agentFrom(const Spawner& spawner, std::string id) {
    return {std::move(id),     spawner.type,     spawner.start, spawner.goal,
            spawner.behaviour, spawner.goalArea, spawner.traits};
}

/// Checks that the solver would accept the spawner's agent in an otherwise empty crowd.
Result<> checkSpawner(const SimState& sim, const Spawner& spawner) {
    const auto agent = makeCrowdAgent(sim.world, agentFrom(spawner, spawner.id));
    if (!agent)
        return agent.error();
    SimState alone{.world = sim.world, .settings = sim.settings, .pool = sim.pool, .stepSeconds = sim.stepSeconds};
    const auto solver = makeSolver(alone);
    alone.agents.push_back(*agent);
    return solver->addAgent(alone, Admission::Checked);
}

bool hasRoom(const SimState& sim, const Location& place, double radius) {
    const auto touches = [&](const auto& other) {
        return other.location.surface == place.surface && distance(other.location.at, place.at) < radius + other.radius;
    };
    const auto blocks = [&](const CrowdObstacle& obstacle) { return obstacle.isHard() && touches(obstacle); };
    return std::ranges::none_of(sim.agents, touches) && std::ranges::none_of(sim.obstacles, blocks);
}

bool spawnOne(Run& run, ActiveSpawner& spawner) {
    const Spawner& source = spawner.source;
    const World& world = run.sim.world;
    const auto centre = world.locate(source.start);
    const auto type = world.findAgentType(source.type);
    if (!centre || !type)
        return false;
    int number = spawner.lastNumber;
    Agent agent = agentFrom(source, {});
    do
        agent.id = source.id + "#" + std::to_string(++number);
    while (run.findAgent(agent.id));

    constexpr int randomAttempts = 6;
    for (int tries = source.spread > 0 ? randomAttempts : 1; tries > 0; --tries) {
        Location place = *centre;
        if (source.spread > 0) {
            const auto point = run.scratch().navigator.randomPoint(world, {source.type}, *centre, spawner.random.next(),
                                                                   source.spread);
            place.at = point ? point->value_or(place.at) : place.at;
        }
        agent.start = {world.map().surfaces[place.surface].id, place.at};
        if (hasRoom(run.sim, place, world.map().agentTypes[*type].radius) &&
            run.addAgent(agent, Admission::Checked, {}, source.stay)) {
            run.sim.addEvent(CrowdEventKind::Spawned, run.sim.agents.back().handle);
            run.behaviourStates.back().spawner = source.id;
            run.updateBehaviour(run.behaviourStates.size() - 1);
            spawner.lastNumber = number;
            return true;
        }
    }
    return false;
}

} // namespace

Result<> Run::setSpawner(const Spawner& spawner) {
    if (const auto tried = checkSpawner(sim, spawner); !tried)
        return Error{.place = "spawner " + inQuotes(spawner.id), .cause = tried.error().cause};
    for (ActiveSpawner& active : spawners)
        if (active.source.id == spawner.id) {
            active.dueAt +=
                active.made == 0 ? spawner.delay - active.source.delay : spawner.interval - active.source.interval;
            active.source = spawner;
            return {};
        }
    const auto alive = std::ranges::count(behaviourStates, spawner.id, &BehaviourState::spawner);
    spawners.push_back({spawner, randomFor(spawner.id), sim.seconds + spawner.delay, 0, static_cast<int>(alive)});
    return {};
}

bool Run::isLeaving(std::size_t agent) const {
    return sim.agents[agent].leavesAtGoal && behaviourStates[agent].isDone;
}

void Run::addDeparted(CrowdAgent agent) {
    agent.state = AgentState::Arrived;
    departedTotals.arrivals += agent.arrivals;
    departedTotals.effort += agent.effort;
    departed.push_back(std::move(agent));
}

void Run::despawnFinished() {
    PooledVector<std::size_t> finished;
    for (std::size_t index = 0; index < behaviourStates.size(); ++index) {
        if (!isLeaving(index))
            continue;
        addDeparted(sim.agents[index]);
        sim.addEvent(CrowdEventKind::Departed, sim.agents[index].handle);
        finished.push_back(index);
    }
    removeAgents(finished);
}

void Run::spawn() {
    // The time is a sum of step lengths, so it carries rounding errors.
    const double now = sim.seconds + 1e-9;
    for (ActiveSpawner& spawner : spawners) {
        while (spawner.dueAt <= now && !spawner.isExhausted() && spawner.alive < spawner.source.maxAlive &&
               spawnOne(*this, spawner)) {
            ++spawner.made;
            ++spawner.alive;
            spawner.dueAt += spawner.source.interval;
        }
        // A spawner that has had to wait does not catch up with a burst.
        spawner.dueAt = std::max(spawner.dueAt, sim.seconds);
    }
}

} // namespace waywright::detail
