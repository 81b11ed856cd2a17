#pragma once

#include <waywright/navmesh/nav_mesh.h>

namespace waywright::detail {

/// Restores a NavMesh's invariants after stitching: every vertex is on a wall, the mesh is Delaunay, and every narrow
/// gap is an edge. For each triangle, `under` holds the triangle of `terrain` under its centroid, and is kept up to
/// date.
void retriangulate(NavMesh& mesh, std::span<const TriangleId> touched, const TriMesh& terrain,
                   std::vector<TriangleId>& under);

/// Establishes the same invariants all over a copy of an unwelded terrain mesh, and gives it its TRA* abstraction.
void retriangulateWhole(NavMesh& mesh);

} // namespace waywright::detail
