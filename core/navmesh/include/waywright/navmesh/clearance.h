#pragma once

#include <waywright/navmesh/tri_mesh.h>

namespace waywright::detail {

/// Paths keep at least this share of the radius from walls. A start with that much clearance counts as fitting, so that
/// an agent can replan from any point of its path.
inline constexpr double minClearanceShare = 0.99;

struct NearestWall {
    double distance = 0;
    Vec2 at;
};

/// Finds the nearest wall within `limit`. If there is none, the distance is `limit`. Every vertex of the mesh must lie
/// on a wall, as in a wall mesh.
NearestWall nearestWall(const TriMesh& mesh, MeshPoint from, double limit);

inline bool fits(const TriMesh& mesh, MeshPoint meshPoint, double radius) {
    return meshPoint && (radius == 0 || nearestWall(mesh, meshPoint, radius).distance >= radius - mesh.tolerance);
}

/// The result of sweeping a point or a disc along a straight line.
struct CastResult {
    double fraction = 1;        ///< How much of the line was travelled, from 0 to 1.
    Vec2 normal;                ///< The normal of the wall that was hit.
    TriangleId triangle = none; ///< The last triangle, if a point reached the end of the line.
};

/// Casts a ray. It may graze walls, but cannot slip between two that touch.
CastResult castPoint(const TriMesh& mesh, MeshPoint from, Vec2 to, FloodFill& flood);
/// Sweeps a disc, which must fit at the start.
CastResult castDisc(const TriMesh& mesh, MeshPoint from, Vec2 to, double radius, FloodFill& flood);

} // namespace waywright::detail
