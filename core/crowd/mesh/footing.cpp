#include "mesh/footing.h"

#include <waywright/navmesh/clearance.h>

namespace waywright::detail::walking {

void standOn(const Context& context, Walker& walker) {
    walker.baked = &bakedOf(context.scene.world, walker.location.surface, walker.build.type);
    walker.seams = &context.scene.world.data().seams();
    walker.seamRoom = walker.seams->fixedEdgesOf(walker.location.surface).empty() ? infinity : 0;
    walker.wallRoom = 0;
    walker.areaType = blocked;
    walker.mode = nullptr;
    noteTerrain(context, walker);
}

void noteTerrain(const Context& context, Walker& walker) {
    const BakedSurface& baked = *walker.baked;
    const TriMesh& mesh = baked.terrainMesh ? *baked.terrainMesh : *baked.mesh;
    const MeshPoint meshPoint = mesh.meshPointAt(walker.location.at, context.scratch.floor.flood);
    if (!meshPoint)
        return;
    const AreaType areaType =
        baked.terrainMesh ? mesh.triangles[meshPoint.triangle].areaType : areaTypeOf(baked.terrains.front());
    if (std::exchange(walker.areaType, areaType) == areaType)
        return;
    const Map& map = context.scene.world.map();
    walker.mode = &map.terrains[terrainOf(areaType)].cheapest(map.agentTypes[walker.build.type].modes)->mode;
}

bool edgeClearOfWalls(const Context& context, Walker& walker) {
    const Floor floor = context.floorOf(walker);
    const MeshPoint meshPoint = floor.meshPointAt(walker.location.at);
    if (!meshPoint)
        return false;
    if (floor.nearestWall(meshPoint, walker.radius()).distance >= wallShare * walker.radius() * (1 - 1e-6))
        return true;
    const MeshPoint clear = floor.fitNear(walker.location.at, walker.radius());
    if (clear)
        walker.location.at = clear.at;
    return static_cast<bool>(clear);
}

} // namespace waywright::detail::walking
