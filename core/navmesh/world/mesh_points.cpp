#include <waywright/navmesh/mesh_points.h>
#include <waywright/navmesh/welded_mesh.h>

namespace waywright::detail {
namespace {

/// Converts a point between the two meshes of one unwelded surface.
MeshPoint counterpartOf(const TriMesh& from, const TriMesh& to, MeshPoint meshPoint, LineWalker& lineWalker) {
    if (!meshPoint)
        return meshPoint;
    const Vec2 inside = lerp(meshPoint.at, from.centroidOf(meshPoint.triangle), 1e-5);
    const TriangleId triangle = to.locate(inside);
    if (!to.isGround(triangle))
        return {meshPoint.at};
    const MeshPoint reached = lineWalker.walk(to, {inside, triangle}, meshPoint.at);
    return reached ? reached : MeshPoint{meshPoint.at, triangle};
}

} // namespace

MeshPoint inTerrainMesh(const BakedSurface& baked, MeshPoint inWalls, LineWalker& lineWalker) {
    if (baked.weldedMesh)
        return baked.weldedMesh->toTerrain(inWalls, lineWalker);
    return baked.terrainMesh ? counterpartOf(*baked.mesh, *baked.terrainMesh, inWalls, lineWalker) : inWalls;
}

MeshPoint inWallMesh(const BakedSurface& baked, MeshPoint inTerrain, LineWalker& lineWalker) {
    if (baked.weldedMesh)
        return baked.weldedMesh->toWalls(inTerrain, lineWalker);
    return baked.terrainMesh ? counterpartOf(*baked.terrainMesh, *baked.mesh, inTerrain, lineWalker) : inTerrain;
}

Transform toMesh(const BakedSurface& baked, SurfaceIndex surface) {
    return baked.weldedMesh ? baked.weldedMesh->memberOf(surface).toWelded : Transform();
}

MeshPoint meshPointOn(const BakedSurface& baked, const Location& location, FloodFill& flood, LineWalker& lineWalker) {
    return baked.weldedMesh ? baked.weldedMesh->meshPointAt(location, flood, lineWalker)
                            : baked.mesh->meshPointAt(location.at, flood);
}

} // namespace waywright::detail
