#include <waywright/navmesh/sight_mesh.h>

namespace waywright::detail {

void SightMesh::markBorders(const double* costs) {
    for (TriangleId triangle = 0; triangle < faces.size(); ++triangle)
        for (const Edge edge : edgesOf(triangle))
            if (mesh.isOpen(edge) &&
                costs[mesh.triangles[triangle].areaType] != costs[mesh.triangles[mesh.across(edge)].areaType])
                faces[triangle].borders |= bitOf(edge);
}

void SightMesh::finish() {
    std::vector<unsigned> degrees(vertices.size());
    Box bounds;
    for (TriangleId triangle = 0; triangle < faces.size(); ++triangle) {
        bounds.add(Box::around(mesh.cornersOf(triangle)));
        for (const Edge edge : edgesOf(triangle)) {
            if (mesh.isOpen(edge) && !(isBorder(edge) && edge < mesh.twin(edge)))
                continue;
            const std::array ends{mesh.tail(edge), mesh.head(edge)};
            for (const std::size_t end : {0, 1}) {
                Vertex& vertex = vertices[ends[end]];
                vertex.neighbours[degrees[ends[end]]++ % 2] = ends[1 - end];
                vertex.isOnWall = vertex.isOnWall || !mesh.isOpen(edge);
            }
        }
    }
    for (VertexId id = 0; id < vertices.size(); ++id)
        if (Vertex& vertex = vertices[id]; degrees[id] != 2 || (!vertex.isOnWall && vertex.node == none))
            vertex.neighbours = {none, none};
    byPlace = PackedBins::of(faces.size(), bounds,
                             [&](TriangleId triangle) { return Box::around(mesh.cornersOf(triangle)); });
}

TriangleId SightMesh::locate(Vec2 point, SurfaceIndex surface) const {
    TriangleId found = none;
    byPlace.forEachNear(point, [&](TriangleId triangle) {
        if (found != none && faces[found].surface == surface)
            return;
        const auto [a, b, c] = mesh.cornersOf(triangle);
        if (std::min({orient(a, b, point), orient(b, c, point), orient(c, a, point)}) >= 0 && orient(a, b, c) > 0)
            found = triangle;
    });
    return found;
}

} // namespace waywright::detail
