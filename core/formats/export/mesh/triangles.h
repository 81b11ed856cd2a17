#pragma once

#include "export/mesh/half_edge_mesh.h"
#include "export/progress_range.h"

namespace waywright::exports {

/// Triangulates a convex face, which may have collinear corners, by ear clipping.
void triangulate(HalfEdgeMesh& mesh, HalfEdge face);

/// Lawson's algorithm: flips edges until the triangles are Delaunay, starting from `edges`, which it empties. Borders
/// are never flipped. Each flipped edge is added to `flipped`, if that is given.
void makeDelaunay(HalfEdgeMesh& mesh, std::vector<HalfEdge>& edges, std::vector<HalfEdge>* flipped = nullptr);

/// Reduces the mesh to a constrained Delaunay triangulation of its borders' corners. A border may move by `tolerance`.
void simplify(HalfEdgeMesh& mesh, double tolerance, const ProgressRange& progress);

} // namespace waywright::exports
