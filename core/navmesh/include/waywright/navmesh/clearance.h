#pragma once

#include <waywright/navmesh/tri_mesh.h>

namespace waywright::detail {

/// Paths keep this share of the radius from walls, so a start with that much room counts as fitting.
inline constexpr double minClearanceShare = 0.99;

struct NearestWall {
    double distance = 0;
    Vec2 at;
};

/// The nearest wall, if one is nearer than `limit`; else the distance is `limit`. Every vertex must be on a wall.
NearestWall nearestWall(const TriMesh& mesh, MeshPoint from, double limit);

inline bool fits(const TriMesh& mesh, MeshPoint meshPoint, double radius) {
    return meshPoint && (radius == 0 || nearestWall(mesh, meshPoint, radius).distance >= radius - mesh.tolerance);
}

/// How far something gets along a straight line.
struct CastResult {
    double fraction = 1;
    Vec2 normal;                ///< Of the wall that stops it.
    TriangleId triangle = none; ///< For a point that arrives, the triangle that it ends in.
};

/// A point may graze walls, but not slip between two that touch.
CastResult castPoint(const TriMesh& mesh, MeshPoint from, Vec2 to, FloodFill& flood);
/// The disc must fit at the start.
CastResult castDisc(const TriMesh& mesh, MeshPoint from, Vec2 to, double radius, FloodFill& flood);

} // namespace waywright::detail
