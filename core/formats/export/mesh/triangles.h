#pragma once

#include "export/mesh/half_edge_mesh.h"
#include "export/pace.h"

namespace waywright::exports {

/// Divides a convex face, which may have straight corners, into triangles.
void triangulate(HalfEdgeMesh& mesh, Half face);

/// Flips edges until the triangles are Delaunay, starting from `edges`, which it empties. Borders stay. Each edge
/// that it flips is added to `flipped`, if that is given.
void makeDelaunay(HalfEdgeMesh& mesh, std::vector<Half>& edges, std::vector<Half>* flipped = nullptr);

/// Leaves a constrained Delaunay triangulation of the borders' corners. A border may move by `tolerance`.
void simplify(HalfEdgeMesh& mesh, double tolerance, const Pace& pace);

} // namespace waywright::exports
