#pragma once

#include <waywright/navmesh/tri_mesh.h>

namespace waywright::detail {

// These edit a mesh that holds open ground alone, in which a wall has no twin.

TriangleId addTriangle(TriMesh& mesh, const std::array<VertexId, 3>& corners, AreaType areaType);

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

/// 0 for a flat triangle, and negative for one that is inside out.
inline double fatnessOf(Vec2 a, Vec2 b, Vec2 c) {
    return orient(a, b, c) / (squaredDistance(a, b) + squaredDistance(b, c) + squaredDistance(c, a));
}

inline constexpr double leastFatness = 1e-13;

/// Whether an open edge is not Delaunay: the angles that face it sum to over half a turn.
bool needsFlip(const TriMesh& mesh, Edge edge);

/// Swaps it for the other diagonal of its two triangles.
void flipEdge(TriMesh& mesh, Edge edge);

} // namespace waywright::detail
