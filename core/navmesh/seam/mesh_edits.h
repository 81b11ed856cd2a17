#pragma once

#include <waywright/navmesh/tri_mesh.h>

namespace waywright::detail {

// These functions edit a mesh without a triangulator. Splits and flips leave each edge as open or closed as it was.

TriangleId addTriangle(TriMesh& mesh, const std::array<VertexId, 3>& corners, AreaType areaType);

/// Makes the two edges twins, with a wall between them unless `isOpen`. If one is `none`, the other becomes a wall.
void linkEdges(TriMesh& mesh, Edge one, Edge other, bool isOpen = true);

/// Makes `edge` the new twin of `outside`, which may be `none`, and which stays a wall if it is one.
inline void relinkEdge(TriMesh& mesh, Edge edge, Edge outside) {
    linkEdges(mesh, edge, outside, outside != none && mesh.isOpen(outside));
}

/// A triangle that a split added, and the triangle that it was split from.
struct Split {
    TriangleId added;
    TriangleId from;
};

/// Adds a vertex on an edge, which then ends at that vertex. Returns the rest of the edge.
Edge splitEdge(TriMesh& mesh, Edge edge, Vec2 point, std::vector<Split>& splits);

void splitTriangle(TriMesh& mesh, TriangleId triangle, Vec2 point, std::vector<Split>& splits);

/// Measures a triangle's shape. It is 0 for a degenerate triangle, and negative for an inverted one.
inline double qualityOf(Vec2 a, Vec2 b, Vec2 c) {
    return orient(a, b, c) / (squaredDistance(a, b) + squaredDistance(b, c) + squaredDistance(c, a));
}

inline constexpr double minQuality = 1e-13;

/// Whether an open edge breaks the Delaunay condition: its two opposite angles sum to more than 180 degrees.
bool needsFlip(const TriMesh& mesh, Edge edge);

/// Replaces an edge with the other diagonal of its two triangles.
void flipEdge(TriMesh& mesh, Edge edge);

} // namespace waywright::detail
