#pragma once

#include "mesh/tri_mesh.h"

namespace waywright::detail {

// These edit a mesh that holds open ground alone, in which a wall has no twin.

TriangleId addTriangle(TriMesh& mesh, const std::array<VertexId, 3>& corners, Material material);

/// Makes the two edges twins. If one is `none`, the other becomes a wall.
void linkEdges(TriMesh& mesh, Edge one, Edge other);

/// A triangle that was added, and the one that it was part of.
struct Offcut {
    TriangleId added;
    TriangleId from;
};

/// Adds a vertex on an edge, which then ends there. Returns the rest of the edge.
Edge splitEdge(TriMesh& mesh, Edge edge, Vec2 point, std::vector<Offcut>& offcuts);

void splitTriangle(TriMesh& mesh, TriangleId triangle, Vec2 point, std::vector<Offcut>& offcuts);

} // namespace waywright::detail
