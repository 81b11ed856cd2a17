#include "mesh/phases.h"

#include <waywright/navmesh/clearance.h>

namespace waywright::detail::mesh {

void bindToSurface(const Context& context, SolverAgent& agent) {
    agent.surface.baked = &bakedOf(context.sim.world, agent.location.surface, agent.params.type);
    agent.seam.all = &context.sim.world.data().seams();
    agent.seam.clearance = agent.seam.all->fixedEdgesOf(agent.location.surface).empty() ? infinity : 0;
    agent.steering.wallClearance = 0;
    agent.surface.areaType = blocked;
    agent.surface.mode = nullptr;
    updateTerrain(context, agent);
}

void updateTerrain(const Context& context, SolverAgent& agent) {
    const BakedSurface& baked = *agent.surface.baked;
    const TriMesh& mesh = baked.terrainMesh ? *baked.terrainMesh : *baked.mesh;
    const MeshPoint meshPoint = mesh.meshPointAt(agent.location.at, context.scratch.wallQuery.flood);
    if (!meshPoint)
        return;
    const AreaType areaType =
        baked.terrainMesh ? mesh.triangles[meshPoint.triangle].areaType : areaTypeOf(baked.terrains.front());
    if (std::exchange(agent.surface.areaType, areaType) == areaType)
        return;
    const Map& map = context.sim.world.map();
    agent.surface.mode = &map.terrains[terrainOf(areaType)].cheapest(map.agentTypes[agent.params.type].modes)->mode;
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
