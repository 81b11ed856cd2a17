#include "world/spots.h"

#include "seam/sheet.h"

namespace waywright::detail {
namespace {

/// For two meshes of one surface.
Spot counterpartOf(const TriMesh& from, const TriMesh& to, Spot spot, Trail& trail) {
    if (!spot)
        return spot;
    const Vec2 inside = lerp(spot.at, from.centroidOf(spot.triangle), 1e-5);
    const TriangleId triangle = to.locate(inside);
    if (!to.isGround(triangle))
        return {spot.at};
    const Spot reached = trail.walk(to, {inside, triangle}, spot.at);
    return reached ? reached : Spot{spot.at, triangle};
}

} // namespace

Spot inTerrainMesh(const Ground& ground, Spot inWalls, Trail& trail) {
    if (ground.sheet)
        return ground.sheet->toTerrain(inWalls, trail);
    return ground.terrainMesh ? counterpartOf(*ground.mesh, *ground.terrainMesh, inWalls, trail) : inWalls;
}

Spot inWallMesh(const Ground& ground, Spot inTerrain, Trail& trail) {
    if (ground.sheet)
        return ground.sheet->toWalls(inTerrain, trail);
    return ground.terrainMesh ? counterpartOf(*ground.terrainMesh, *ground.mesh, inTerrain, trail) : inTerrain;
}

Transform toGround(const Ground& ground, SurfaceIndex surface) {
    return ground.sheet ? ground.sheet->patchOf(surface).toSheet : Transform();
}

Spot spotOn(const Ground& ground, const Location& location, Flood& flood, Trail& trail) {
    return ground.sheet ? ground.sheet->spotAt(location, flood, trail) : ground.mesh->spotAt(location.at, flood);
}

} // namespace waywright::detail
