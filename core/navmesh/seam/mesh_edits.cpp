#include "seam/mesh_edits.h"

#include <cassert>

namespace waywright::detail {
namespace {

VertexId appendVertex(TriMesh& mesh, Vec2 point) {
    const VertexId vertex = mesh.vertices.grow();
    mesh.vertices.edit(vertex) = point;
    return vertex;
}

/// Splits the edge's triangle from the vertex to the opposite corner. The edge keeps the half at its tail. The half at
/// its head is returned, and has no twin yet.
Edge halve(TriMesh& mesh, Edge edge, VertexId vertex, std::vector<Split>& splits) {
    const TriangleId old = triangleOf(edge);
    const Edge next = nextEdge(edge);
    const TriangleId added =
        addTriangle(mesh, {vertex, mesh.head(edge), mesh.apex(edge)}, mesh.triangles[old].areaType);
    relinkEdge(mesh, edgeAt(added, 1), mesh.twin(next));
    mesh.triangles.edit(old).corners[sideOf(next)] = vertex;
    linkEdges(mesh, next, edgeAt(added, 2), mesh.isGround(old));
    splits.push_back({added, old});
    return edgeAt(added, 0);
}

} // namespace

TriangleId addTriangle(TriMesh& mesh, const std::array<VertexId, 3>& corners, AreaType areaType) {
    const TriangleId triangle = mesh.triangles.grow();
    mesh.triangles.edit(triangle) = {.corners = corners, .areaType = areaType};
    return triangle;
}

void linkEdges(TriMesh& mesh, Edge one, Edge other, bool isOpen) {
    for (const auto& [edge, twin] : {std::pair(one, other), std::pair(other, one)})
        if (edge != none) {
            Triangle& triangle = mesh.triangles.edit(triangleOf(edge));
            triangle.twins[sideOf(edge)] = twin;
            triangle.open = twin == none || !isOpen ? triangle.open & ~bitOf(edge) : triangle.open | bitOf(edge);
        }
}

Edge splitEdge(TriMesh& mesh, Edge edge, Vec2 point, std::vector<Split>& splits) {
    const VertexId vertex = appendVertex(mesh, point);
    const Edge twin = mesh.twin(edge);
    const bool isOpen = mesh.isOpen(edge);
    const Edge rest = halve(mesh, edge, vertex, splits);
    if (twin != none) {
        linkEdges(mesh, edge, halve(mesh, twin, vertex, splits), isOpen);
        linkEdges(mesh, twin, rest, isOpen);
    }
    return rest;
}

void splitTriangle(TriMesh& mesh, TriangleId triangle, Vec2 point, std::vector<Split>& splits) {
    const VertexId vertex = appendVertex(mesh, point);
    const Triangle old = mesh.triangles[triangle];
    const std::array parts{triangle, addTriangle(mesh, {old.corners[1], old.corners[2], vertex}, old.areaType),
                           addTriangle(mesh, {old.corners[2], old.corners[0], vertex}, old.areaType)};
    mesh.triangles.edit(triangle).corners[2] = vertex;
    for (unsigned side = 0; side < 3; ++side) {
        relinkEdge(mesh, edgeAt(parts[side], 0), old.twins[side]);
        linkEdges(mesh, edgeAt(parts[side], 1), edgeAt(parts[(side + 1) % 3], 2));
    }
    splits.insert(splits.end(), {{parts[1], triangle}, {parts[2], triangle}});
}

bool needsFlip(const TriMesh& mesh, Edge edge) {
    const auto [a, b] = mesh.segment(edge);
    const Vec2 c = mesh.vertices[mesh.apex(edge)];
    const Vec2 d = mesh.vertices[mesh.apex(mesh.twin(edge))];
    const double sine = cross(a - c, b - c) * dot(b - d, a - d) + dot(a - c, b - c) * cross(b - d, a - d);
    const double scale = distance(a, c) * distance(b, c) * distance(a, d) * distance(b, d);
    const bool isFlat = std::min(dot(a - c, b - c), dot(a - d, b - d)) < 0 && qualityOf(a, b, c) < minQuality;
    return (sine < -1e-11 * scale || isFlat) && qualityOf(c, a, d) > minQuality && qualityOf(d, b, c) > minQuality;
}

void flipEdge(TriMesh& mesh, Edge edge) {
    assert(mesh.isOpen(edge));
    const Edge twin = mesh.twin(edge);
    const TriangleId one = triangleOf(edge);
    const TriangleId other = triangleOf(twin);
    const std::array corners{mesh.apex(edge), mesh.tail(edge), mesh.apex(twin), mesh.head(edge)};
    const std::array outside{mesh.twin(previousEdge(edge)), mesh.twin(nextEdge(twin)), mesh.twin(previousEdge(twin)),
                             mesh.twin(nextEdge(edge))};
    mesh.triangles.edit(one).corners = {corners[0], corners[1], corners[2]};
    mesh.triangles.edit(other).corners = {corners[2], corners[3], corners[0]};
    for (unsigned side = 0; side < 4; ++side)
        relinkEdge(mesh, edgeAt(side < 2 ? one : other, side % 2), outside[side]);
    linkEdges(mesh, edgeAt(one, 2), edgeAt(other, 2));
}

} // namespace waywright::detail
