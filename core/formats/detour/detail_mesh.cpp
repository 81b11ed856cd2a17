#include "detour/detail_mesh.h"

#include "export/mesh/triangles.h"

#include <numeric>

namespace waywright::exports {

void DetailMesh::build(const Navmesh& navmesh, PolyId poly) {
    points.clear();
    triangles.clear();
    for (const VertexId corner : navmesh.mesh.cornersOf(poly))
        points.push_back(navmesh.mesh.vertices[corner]);
    if (navmesh.sampler.isFlat(navmesh.mesh.surfaceOf(poly))) {
        const auto last = static_cast<std::uint8_t>(points.size() - 1);
        for (std::uint8_t corner = 2; corner <= last; ++corner)
            triangles.push_back(
                {{0, static_cast<std::uint8_t>(corner - 1), corner}, {corner == 2, true, corner == last}});
        return;
    }

    HalfEdgeMesh mesh;
    std::vector<VertexId> corners;
    std::vector<double> heights;
    for (const Vec3& point : points) {
        corners.push_back(mesh.addPoint(point.xy()));
        heights.push_back(point.z);
    }
    triangulate(mesh, mesh.addFace(corners, navmesh.mesh.polys[poly].label));
    std::vector<HalfEdge> edges(mesh.size());
    std::iota(edges.begin(), edges.end(), 0);
    makeDelaunay(mesh, edges);
    // Detour counts a polygon's triangles in a byte, and each point adds two.
    refineHeights(mesh, heights, navmesh.sampler, {.rampCells = 0.05, .maxPoints = 128}, {});
    for (std::size_t point = points.size(); point < heights.size(); ++point)
        points.push_back({mesh.points[point].x, mesh.points[point].y, heights[point]});
    for (const HalfEdge face : mesh.faces()) {
        Triangle& triangle = triangles.emplace_back();
        std::size_t index = 0;
        mesh.forEachSideOf(face, [&](HalfEdge side) {
            triangle.corners[index] = static_cast<std::uint8_t>(mesh.tail(side));
            triangle.isOuter[index++] = mesh.twin(side) == none;
        });
    }
}

double DetailMesh::heightAt(Vec2 point) const {
    std::vector<std::array<Vec3, 3>> faces;
    faces.reserve(triangles.size());
    for (const Triangle& triangle : triangles)
        faces.push_back({points[triangle.corners[0]], points[triangle.corners[1]], points[triangle.corners[2]]});
    return heightIn(faces, point);
}

} // namespace waywright::exports
