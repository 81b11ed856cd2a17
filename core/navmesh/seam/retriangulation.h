#pragma once

#include <waywright/navmesh/nav_mesh.h>

namespace waywright::detail {

/// Restores a NavMesh's invariants after stitching: every vertex is on a wall, the mesh is Delaunay, and every narrow
/// gap is an edge. For each triangle, `under` holds the triangle of `terrain` under its centroid, and is kept up to
/// date.
void retriangulate(NavMesh& mesh, std::span<const TriangleId> touched, const TriMesh& terrain,
                   std::vector<TriangleId>& under);

} // namespace waywright::detail
