#include "seam/mesh_edits.h"

namespace waywright::detail {
namespace {

VertexId appendVertex(TriMesh& mesh, Vec2 point) {
    const VertexId vertex = mesh.vertices.grow();
    mesh.vertices.edit(vertex) = point;
    return vertex;
}

/// Cuts the edge's triangle from the vertex to the facing corner. The edge keeps the half at its tail; the half at its
/// head, which is returned, has no twin yet.
Edge halve(TriMesh& mesh, Edge edge, VertexId vertex, std::vector<Offcut>& offcuts) {
    const TriangleId old = triangleOf(edge);
    const Edge next = nextEdge(edge);
    const TriangleId added =
        addTriangle(mesh, {vertex, mesh.head(edge), mesh.apex(edge)}, mesh.triangles[old].material);
    linkEdges(mesh, edgeAt(added, 1), mesh.twin(next));
    mesh.triangles.edit(old).corners[sideOf(next)] = vertex;
    linkEdges(mesh, next, edgeAt(added, 2));
    offcuts.push_back({added, old});
    return edgeAt(added, 0);
}

} // namespace

TriangleId addTriangle(TriMesh& mesh, const std::array<VertexId, 3>& corners, Material material) {
    const TriangleId triangle = mesh.triangles.grow();
    mesh.triangles.edit(triangle) = {.corners = corners, .material = material};
    return triangle;
}

void linkEdges(TriMesh& mesh, Edge one, Edge other) {
    for (const auto& [edge, twin] : {std::pair(one, other), std::pair(other, one)})
        if (edge != none) {
            Triangle& triangle = mesh.triangles.edit(triangleOf(edge));
            triangle.twins[sideOf(edge)] = twin;
            triangle.open = twin == none ? triangle.open & ~bitOf(edge) : triangle.open | bitOf(edge);
        }
}

Edge splitEdge(TriMesh& mesh, Edge edge, Vec2 point, std::vector<Offcut>& offcuts) {
    const VertexId vertex = appendVertex(mesh, point);
    const Edge twin = mesh.twin(edge);
    const Edge rest = halve(mesh, edge, vertex, offcuts);
    if (twin != none) {
        linkEdges(mesh, edge, halve(mesh, twin, vertex, offcuts));
        linkEdges(mesh, twin, rest);
    }
    return rest;
}

void splitTriangle(TriMesh& mesh, TriangleId triangle, Vec2 point, std::vector<Offcut>& offcuts) {
    const VertexId vertex = appendVertex(mesh, point);
    const Triangle old = mesh.triangles[triangle];
    const std::array parts{triangle, addTriangle(mesh, {old.corners[1], old.corners[2], vertex}, old.material),
                           addTriangle(mesh, {old.corners[2], old.corners[0], vertex}, old.material)};
    mesh.triangles.edit(triangle).corners[2] = vertex;
    for (unsigned side = 0; side < 3; ++side) {
        linkEdges(mesh, edgeAt(parts[side], 0), old.twins[side]);
        linkEdges(mesh, edgeAt(parts[side], 1), edgeAt(parts[(side + 1) % 3], 2));
    }
    offcuts.insert(offcuts.end(), {{parts[1], triangle}, {parts[2], triangle}});
}

} // namespace waywright::detail
