#include "mesh/phases.h"

#include <waywright/map/locomotion.h>
#include <waywright/navmesh/world_data.h>

namespace waywright::detail::mesh {

Goal goalOf(const World& world, const CrowdAgent& agent, const Location& otherwise) {
    Polygon area = goalAreaOf(world, agent);
    return {agent.goal.value_or(otherwise), area.empty() ? nullptr : std::make_shared<const Polygon>(std::move(area)),
            agent.goal ? agent.traits.arrivalDistance : 0, agent.goal.has_value(), agent.leavesAtGoal};
}

AgentParams paramsOf(const World& world, const CrowdAgent& agent) {
    const std::size_t index = world.findAgentType(agent.type).value_or(0);
    const AgentType& type = world.map().agentTypes[index];
    return {index, agent.radius, agent.speed,
            type.acceleration.value_or(accelerationOf(type) * agent.speed / type.speed), turningRadiusOf(type)};
}

void bindToSurface(const Context& context, SolverAgent& agent) {
    const World& world = context.sim.world;
    const SurfaceIndex surface = agent.location.surface;
    agent.surface = {.baked = &bakedOf(world, surface, agent.params.type),
                     .cellSize = world.map().surfaces[surface].cellSize,
                     .isWalledIn = agent.surface.isWalledIn,
                     .stepsOut = agent.surface.stepsOut};
    agent.seam.clearance = world.data().seams().fixedEdgesOf(surface).empty() ? infinity : 0;
    agent.steering.wallClearance = 0;
    updateTerrain(context, agent);
}

void setWeldedWorld(SolverAgent& agent, std::shared_ptr<const WeldedWorld> weldedWorld) {
    if (agent.seam.weldedWorld == weldedWorld)
        return;
    agent.seam.weldedWorld = std::move(weldedWorld);
    agent.surface.triangle = none;
    agent.steering.wallClearance = 0;
}

void updateTerrain(const Context& context, SolverAgent& agent) {
    SurfaceState& surface = agent.surface;
    const AreaType areaType = context.terrainOf(agent).areaTypeAt(agent.location.at, surface.terrainTriangle);
    if (areaType == blocked || surface.areaType == areaType)
        return;
    setTerrain(context.sim.world.map(), agent, areaType);
    // An agent that is being added has no mode to change from.
    const std::size_t index = agent.path.corridor ? context.indexOf(agent) : context.sim.agents.size();
    agent.step.hasChangedMode = index < context.sim.agents.size() && context.sim.agents[index].mode != *surface.mode;
}

void setTerrain(const Map& map, SolverAgent& agent, AreaType areaType) {
    SurfaceState& surface = agent.surface;
    surface.areaType = areaType;
    const Terrain& terrain = map.terrains[terrainOf(areaType)];
    const AgentType& type = map.agentTypes[agent.params.type];
    const ModeCost& used = *terrain.cheapest(type.modes);
    surface.mode = &used.mode;
    surface.cost = used.cost;
    surface.speedFactor = speedFactorOf(terrain, type);
}

bool pushOutOfWalls(const Context& context, SolverAgent& agent) {
    const WallQuery wallQuery = context.wallQueryOf(agent);
    const MeshPoint meshPoint = wallQuery.meshPointAt(agent.location.at);
    if (!meshPoint)
        return false;
    if (wallQuery.nearestWall(meshPoint, agent.radius()).distance >= wallRadiusFactor * agent.radius() * (1 - 1e-6))
        return true;
    const MeshPoint clear = wallQuery.fitNear(agent.location.at, agent.radius());
    if (clear)
        agent.location.at = clear.at;
    return static_cast<bool>(clear);
}

} // namespace waywright::detail::mesh
