#include "run.h"

#include <waywright/navmesh/world_data.h>

#include <map>
#include <utility>

namespace waywright::detail {
namespace {

/// Calls `visit(id, before, after)` for each item that differs. One of the two pointers may be null.
template <class Thing, class Visit>
void forEachEdit(const SharedList<Thing>& before, const SharedList<Thing>& after, Visit visit) {
    std::map<std::string_view, const Thing*> earlier;
    std::vector<const Thing*> later;
    after.forEachUnshared(before, [&](std::size_t index) {
        if (index < before.size())
            earlier[before[index].id] = &before[index];
        if (index < after.size())
            later.push_back(&after[index]);
    });
    for (const Thing* thing : later) {
        const auto was = earlier.extract(thing->id);
        if (!was || *was.mapped() != *thing)
            visit(thing->id, was ? was.mapped() : nullptr, thing);
    }
    for (const auto& entry : earlier)
        visit(entry.second->id, entry.second, static_cast<const Thing*>(nullptr));
}

bool hasSameStart(const Agent* before, const Agent* after) {
    return before && after && before->start == after->start && before->type == after->type;
}

Result<> redirect(Run& run, std::size_t agent, const Agent& before, const Agent& after) {
    if (before.traits != after.traits)
        if (auto set = run.setTraits(agent, after.traits); !set)
            return set;
    if (before.goal != after.goal || before.goalArea != after.goalArea) {
        const auto goal = locateGoalOf(run.sim.world, after);
        if (!goal)
            return goal.error();
        run.setExplicitGoal(agent, *goal, after.goalArea);
    }
    return before.behaviour == after.behaviour ? Result<>{} : run.setBehaviour(agent, after.behaviour);
}

} // namespace

Result<> Run::checkCellSize(const Map& map) const {
    if (sim.settings.solver != SolverKind::Mesh && map.world().cellSize != sim.world.map().world().cellSize)
        return Error{.cause = "the world's cell size has changed, so the run must start again"};
    return {};
}

Result<> Run::changeWorld(const World& world) {
    for (CrowdAgent& agent : sim.agents)
        if (!world.findAgentType(agent.type))
            return applyAgentType(world, agent);
    if (auto checked = checkCellSize(world.map()); !checked)
        return checked;
    const World before = std::exchange(sim.world, world);
    // Returns whether the location's surface is still there.
    const auto carryOver = [&](Location& location) {
        const bool isKept = world.findSurface(before.map().surfaces[location.surface].id).has_value();
        location = locationAfterEdit(location, before, world, sim.seconds);
        return isKept;
    };
    for (CrowdAgent& agent : sim.agents) {
        static_cast<void>(applyAgentType(world, agent));
        carryOver(agent.location);
        if (agent.passage)
            carryOver(agent.passage->exit);
        if (agent.goal)
            carryOver(*agent.goal);
        // A lot that is placed over a goal takes it.
        if (agent.goal && agent.goal->surface == world.map().worldIndex() &&
            before.data().layout != world.data().layout)
            if (const auto top = world.locate(Place::inWorld(world.toWorld(*agent.goal).xy()));
                top && top->surface != agent.goal->surface)
                agent.goal = top;
        // The goal moves with its marker, and stays behind as a point if that is gone.
        if (!agent.goalArea.empty()) {
            if (const auto goal = locateGoalArea(world, agent.id, agent.goalArea))
                agent.goal = *goal;
            else
                agent.goalArea.clear();
        }
    }
    const bool keepsSurfaces =
        std::ranges::equal(before.map().surfaces, world.map().surfaces, {}, &Surface::id, &Surface::id);
    for (std::size_t index = 0; index < departed.size() && !keepsSurfaces; ++index)
        carryOver(departed.edit(index).location);
    for (std::size_t index = 0; index < obstacleRoutes.size(); ++index)
        if (!carryOver(sim.obstacles[index].location)) {
            obstacleRoutes[index] = {};
            sim.obstacles[index].velocity = {};
        }
    for (std::vector<std::string>* portals : {&sim.locked, &sim.manualPortals})
        std::erase_if(*portals, [&](const std::string& portal) { return !indexOfId(world.map().portals, portal); });
    solver->changeWorld(sim);
    updateStepSeconds();
    return {};
}

bool Run::needsNewWorld(const Map& map) const {
    const Map& known = sim.world.map();
    if (map.surfaces != known.surfaces || map.portals != known.portals || map.terrains != known.terrains ||
        map.agentTypes != known.agentTypes || map.maxSlope != known.maxSlope ||
        map.slopeTerrain != known.slopeTerrain || map.stepHeight != known.stepHeight || map.markers != known.markers)
        return true;
    // A lock may name an agent, and then the world must know that agent's type.
    return map.agents != sourceMap.agents &&
           std::ranges::any_of(map.portals, [](const Portal& portal) { return !portal.lockedFor.empty(); });
}

void Run::applyRemovals(const Map& map) {
    std::map<std::string_view, bool> isGone;
    forEachEdit(sourceMap.agents, map.agents, [&](std::string_view id, const Agent* before, const Agent* after) {
        isGone[id] = before && !hasSameStart(before, after);
    });
    std::vector<std::size_t> removed;
    for (std::size_t index = 0; index < sim.agents.size(); ++index) {
        const CrowdAgent& agent = sim.agents[index];
        const auto edited = isGone.find(agent.id);
        if ((edited != isGone.end() && edited->second) ||
            !(agent.type.empty() || indexOfId(map.agentTypes, agent.type)))
            removed.push_back(index);
    }
    removeAgents(removed);
    forEachEdit(sourceMap.obstacles, map.obstacles, [&](std::string_view id, const Obstacle*, const Obstacle* after) {
        if (!after)
            removeObstacle(id);
    });
    forEachEdit(sourceMap.spawners, map.spawners, [&](std::string_view id, const Spawner*, const Spawner* after) {
        if (!after)
            std::erase_if(spawners, [&](const ActiveSpawner& spawner) { return spawner.source.id == id; });
    });
}

std::vector<Error> Run::applyAdditions(const Map& map) {
    std::vector<Error> errors;
    const auto note = [&](const Result<>& result) {
        if (!result)
            errors.push_back(result.error());
    };
    forEachEdit(sourceMap.agents, map.agents, [&](std::string_view id, const Agent* before, const Agent* after) {
        const auto running = findAgent(id);
        if (after && !running)
            note(addAgent(*after));
        else if (after && before)
            note(redirect(*this, *running, *before, *after));
        else if (after)
            note(agentError(id, "is in the crowd already"));
    });
    forEachEdit(sourceMap.obstacles, map.obstacles, [&](std::string_view, const Obstacle*, const Obstacle* after) {
        if (after)
            note(setObstacle(*after));
    });
    forEachEdit(sourceMap.spawners, map.spawners, [&](std::string_view, const Spawner*, const Spawner* after) {
        if (after)
            note(setSpawner(*after));
    });
    sourceMap = map;
    return errors;
}

} // namespace waywright::detail
