#pragma once

#include <waywright/navmesh/line_walker.h>

namespace waywright::detail {

/// Paths keep at least this share of the radius from walls. A start with that much clearance counts as fitting, so that
/// an agent can replan from any point of its path.
inline constexpr double minClearanceShare = 0.99;

/// Whether the vertex at the edge's tail touches a wall.
inline bool startsAtWall(const TriMesh& mesh, Edge edge) {
    for (Edge spoke = edge; mesh.isOpen(spoke);)
        if (spoke = nextEdge(mesh.twin(spoke)); spoke == edge)
            return false;
    return true;
}

/// Whether an open edge spans a gap between walls that is less than this wide.
inline bool isTooNarrow(const TriMesh& mesh, Edge edge, double squaredWidth) {
    return mesh.squaredWidth(edge) < squaredWidth && startsAtWall(mesh, edge) && startsAtWall(mesh, mesh.twin(edge));
}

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

/// Steps away from the nearest wall, a few times over, to a place at which a disc fits. It may find none.
MeshPoint pushedClear(const TriMesh& mesh, MeshPoint from, double radius, LineWalker& lineWalker);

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
