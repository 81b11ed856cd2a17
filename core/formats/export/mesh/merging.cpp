#include "export/mesh/merging.h"

namespace waywright::exports {
namespace {

/// Whether the corner at the side's tail stays convex, or straight, without the edge.
bool staysConvex(const HalfEdgeMesh& mesh, HalfEdge half) {
    const Vec2 corner = mesh.at(half);
    const Vec2 in = corner - mesh.at(mesh.previous(half));
    const Vec2 out = mesh.segment(mesh.next(mesh.twin(half))).b - corner;
    const double turn = cross(in, out);
    return turn > 0 || (dot(in, out) > 0 && turn >= -1e-9 * dot(in, out));
}

/// How far the corners are from coplanar: the vertical spread around their mean plane.
double thicknessOf(std::span<const Vec3> corners) {
    const Vec3 origin = corners.front();
    double area = 0;
    Vec2 slope;
    for (std::size_t index = 2; index < corners.size(); ++index) {
        const Vec2 u = corners[index - 1].xy() - origin.xy();
        const Vec2 v = corners[index].xy() - origin.xy();
        area += cross(u, v);
        slope +=
            perpendicular(u) * (corners[index].z - origin.z) - perpendicular(v) * (corners[index - 1].z - origin.z);
    }
    if (area <= 0)
        return infinity;
    const auto over = [&](const Vec3& corner) { return corner.z - dot(slope / area, corner.xy() - origin.xy()); };
    const auto [lowest, highest] = std::ranges::minmax(corners, {}, over);
    return over(highest) - over(lowest);
}

} // namespace

PolyMesh toPolyMesh(const HalfEdgeMesh& mesh, std::span<const double> heights) {
    PolyMesh flat;
    std::vector<VertexId> numbers(mesh.points.size(), none);
    std::vector<PolyId> polyOf(mesh.size(), none);
    for (const HalfEdge face : mesh.faces()) {
        // Engines find nearest points in floats, on a fan from the first corner. That fails for a sliver unless its
        // shortest edge starts there.
        HalfEdge first = face;
        mesh.forEachSideOf(
            face, [&](HalfEdge side) { first = mesh.squaredLength(side) < mesh.squaredLength(first) ? side : first; });
        Poly poly{static_cast<std::uint32_t>(flat.corners.size()), 0, mesh.label(face)};
        mesh.forEachSideOf(first, [&](HalfEdge side) {
            VertexId& number = numbers[mesh.tail(side)];
            if (number == none) {
                number = static_cast<VertexId>(flat.vertices.size());
                flat.vertices.push_back({mesh.at(side).x, mesh.at(side).y, heights[mesh.tail(side)]});
            }
            flat.corners.push_back(number);
            flat.neighbours.push_back(mesh.twin(side));
            polyOf[side] = flat.size();
            ++poly.count;
        });
        flat.polys.push_back(poly);
    }
    for (PolyId& neighbour : flat.neighbours)
        neighbour = neighbour == none ? none : polyOf[neighbour];
    return flat;
}

void mergeTriangles(HalfEdgeMesh& mesh, std::span<const double> heights, const HeightSampler& sampler,
                    const MergeLimits& limits, const ProgressRange& progress) {
    std::vector<std::pair<float, HalfEdge>> edges;
    for (HalfEdge half = 0; half < mesh.size(); ++half)
        if (mesh.isLive(half) && mesh.twin(half) < half && !mesh.isBorder(half))
            edges.emplace_back(-mesh.squaredLength(half), half);
    std::ranges::sort(edges);
    std::vector<Vec3> corners;
    for (std::size_t done = 0; done < edges.size(); ++done) {
        progress.step(done, edges.size());
        const HalfEdge half = edges[done].second;
        if (!staysConvex(mesh, half) || !staysConvex(mesh, mesh.twin(half)))
            continue;
        corners.clear();
        for (const HalfEdge shared : {half, mesh.twin(half)})
            for (HalfEdge side = mesh.next(shared); side != shared; side = mesh.next(side))
                corners.push_back({mesh.at(side).x, mesh.at(side).y, heights[mesh.tail(side)]});
        if (corners.size() <= limits.maxCorners &&
            (!limits.keepsPlanar || thicknessOf(corners) <= sampler.toleranceOf(mesh.label(half).surface) / 2))
            mesh.removeEdge(half);
    }
}

} // namespace waywright::exports
