#include "mesh/footing.h"

#include "query/clearance.h"

namespace waywright::detail::walking {

void standOn(const Context& context, Walker& walker) {
    walker.ground = &groundOf(context.scene.world, walker.location.surface, walker.build.type);
    walker.seams = &context.scene.world.data().seams();
    walker.seamRoom = walker.seams->fixedEdgesOf(walker.location.surface).empty() ? infinity : 0;
    walker.wallRoom = 0;
    walker.material = blocked;
    walker.mode = nullptr;
    noteTerrain(context, walker);
}

void noteTerrain(const Context& context, Walker& walker) {
    const Ground& ground = *walker.ground;
    const TriMesh& mesh = ground.terrainMesh ? *ground.terrainMesh : *ground.mesh;
    const Spot spot = mesh.spotAt(walker.location.at, context.scratch.floor.flood);
    if (!spot)
        return;
    const Material material =
        ground.terrainMesh ? mesh.triangles[spot.triangle].material : materialOf(ground.terrains.front());
    if (std::exchange(walker.material, material) == material)
        return;
    const Map& map = context.scene.world.map();
    walker.mode = &map.terrains[terrainOf(material)].cheapest(map.agentTypes[walker.build.type].modes)->mode;
}

bool edgeClearOfWalls(const Context& context, Walker& walker) {
    const Floor floor = context.floorOf(walker);
    const Spot spot = floor.spotAt(walker.location.at);
    if (!spot)
        return false;
    if (floor.nearestWall(spot, walker.radius()).distance >= wallShare * walker.radius() * (1 - 1e-6))
        return true;
    const Spot clear = floor.fitNear(walker.location.at, walker.radius());
    if (clear)
        walker.location.at = clear.at;
    return static_cast<bool>(clear);
}

} // namespace waywright::detail::walking
