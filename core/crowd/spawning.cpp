#include "run.h"

#include <waywright/base/text.h>
#include <waywright/nav/navigator.h>

namespace waywright::detail {
namespace {

Agent agentFrom(const Spawner& spawner, std::string id) {
    return {std::move(id), spawner.type, spawner.start, spawner.goal, spawner.behaviour};
}

/// Whether the solver would take the spawner's agent, were it alone.
Result<> tryAlone(const Scene& scene, const Spawner& spawner) {
    const auto agent = newcomer(scene.world, agentFrom(spawner, spawner.id));
    if (!agent)
        return agent.error();
    Scene alone{.world = scene.world, .settings = scene.settings, .pool = scene.pool, .stepSeconds = scene.stepSeconds};
    const auto solver = makeSolver(alone);
    alone.agents.push_back(*agent);
    return solver->admit(alone);
}

bool hasRoom(const Scene& scene, const Location& spot, double radius) {
    const auto touches = [&](const auto& other) {
        return other.location.surface == spot.surface && distance(other.location.at, spot.at) < radius + other.radius;
    };
    const auto blocks = [&](const CrowdObstacle& obstacle) { return obstacle.isHard() && touches(obstacle); };
    return std::ranges::none_of(scene.agents, touches) && std::ranges::none_of(scene.obstacles, blocks);
}

bool spawnOne(Run& run, ActiveSpawner& spawner) {
    const Spawner& source = spawner.source;
    const World& world = run.scene.world;
    const auto centre = world.locate(source.start);
    const auto type = world.findAgentType(source.type);
    if (!centre || !type)
        return false;
    int number = spawner.lastNumber;
    Agent agent = agentFrom(source, {});
    do
        agent.id = source.id + "#" + std::to_string(++number);
    while (indexOfId(run.scene.agents, agent.id));

    constexpr int triesAtRandom = 6;
    for (int tries = source.spread > 0 ? triesAtRandom : 1; tries > 0; --tries) {
        Location spot = *centre;
        if (source.spread > 0) {
            thread_local Navigator navigator;
            const auto point =
                navigator.randomPoint(world, {source.type}, *centre, spawner.random.next(), source.spread);
            spot.at = point ? point->value_or(spot.at) : spot.at;
        }
        agent.start = {world.map().surfaces[spot.surface].id, spot.at};
        if (hasRoom(run.scene, spot, world.map().agentTypes[*type].radius) && run.admit(agent)) {
            run.routines.back().spawner = source.id;
            run.routines.back().leavesAtGoal = !source.stay;
            run.direct(run.routines.size() - 1);
            spawner.lastNumber = number;
            return true;
        }
    }
    return false;
}

} // namespace

Result<> Run::setSpawner(const Spawner& spawner) {
    if (const auto tried = tryAlone(scene, spawner); !tried)
        return Error{.place = "spawner " + inQuotes(spawner.id), .cause = tried.error().cause};
    for (ActiveSpawner& active : spawners)
        if (active.source.id == spawner.id) {
            active.dueAt +=
                active.made == 0 ? spawner.delay - active.source.delay : spawner.interval - active.source.interval;
            active.source = spawner;
            return {};
        }
    const auto alive = std::ranges::count(routines, spawner.id, &Routine::spawner);
    spawners.push_back({spawner, randomFor(spawner.id), scene.seconds + spawner.delay, 0, static_cast<int>(alive)});
    return {};
}

bool Run::isLeaving(std::size_t agent) const {
    const Routine& routine = routines[agent];
    return routine.leavesAtGoal && routine.isDone && !routine.behaviour;
}

void Run::removeThoseWhoLeave() {
    for (std::size_t index = 0; index < routines.size();) {
        if (!isLeaving(index)) {
            ++index;
            continue;
        }
        CrowdAgent agent = scene.agents[index];
        agent.state = AgentState::Arrived;
        departedTotals.arrivals += agent.arrivals;
        departedTotals.effort += agent.effort;
        departed.push_back(std::move(agent));
        dismiss(index);
    }
}

void Run::spawn() {
    // The steps' lengths add up with rounding.
    const double now = scene.seconds + 1e-9;
    for (ActiveSpawner& spawner : spawners) {
        while (spawner.dueAt <= now && !spawner.isSpent() && spawner.alive < spawner.source.maxAlive &&
               spawnOne(*this, spawner)) {
            ++spawner.made;
            ++spawner.alive;
            spawner.dueAt += spawner.source.interval;
        }
        // One that has had to wait does not make up for it with a burst.
        spawner.dueAt = std::max(spawner.dueAt, scene.seconds);
    }
}

} // namespace waywright::detail
