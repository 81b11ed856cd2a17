#pragma once

#include <waywright/navmesh/nav_mesh.h>

namespace waywright::detail {

/// Makes a patchwork of walls what searches take a NavMesh to be: every vertex on a wall, Delaunay, and with every
/// pinch an edge. `under` has, for each of its triangles, the triangle of `terrain` under the centroid, and is kept
/// up to date.
void retriangulate(NavMesh& mesh, std::span<const TriangleId> touched, const TriMesh& terrain,
                   std::vector<TriangleId>& under);

} // namespace waywright::detail
