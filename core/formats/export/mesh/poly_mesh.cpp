#include "export/mesh/poly_mesh.h"

#include "export/mesh/heights.h"

#include <map>

namespace waywright::exports {

Vec3 PolyMesh::centreOf(PolyId poly) const {
    Vec3 sum;
    for (const VertexId corner : cornersOf(poly))
        sum = {sum.x + vertices[corner].x, sum.y + vertices[corner].y, sum.z + vertices[corner].z};
    const double count = polys[poly].count;
    return {sum.x / count, sum.y / count, sum.z / count};
}

double PolyMesh::areaOf(PolyId poly) const {
    double twice = 0;
    for (std::size_t side = 1; side + 1 < polys[poly].count; ++side)
        twice += orient(edge(poly, 0).a, edge(poly, side).a, edge(poly, side).b);
    return twice / 2;
}

Vec2 PolyMesh::nearestIn(PolyId poly, Vec2 point) const {
    Vec2 nearest = edge(poly, 0).a;
    bool isInside = true;
    for (std::size_t side = 0; side < polys[poly].count; ++side) {
        const Segment line = edge(poly, side);
        isInside = isInside && orient(line.a, line.b, point) >= 0;
        if (squaredDistance(line, point) < squaredDistance(nearest, point))
            nearest = nearestPoint(line, point);
    }
    return isInside ? point : nearest;
}

Vec3 PolyMesh::withHeight(PolyId poly, Vec2 point) const {
    const auto own = cornersOf(poly);
    std::vector<std::array<Vec3, 3>> fan;
    for (std::size_t index = 2; index < own.size(); ++index)
        fan.push_back({vertices[own[0]], vertices[own[index - 1]], vertices[own[index]]});
    return {point.x, point.y, heightIn(fan, point)};
}

std::vector<PolyId> PolyFinder::near(Vec2 point, double range) {
    if (!index_) {
        Box bounds;
        for (const Vec3& vertex : mesh_.vertices)
            bounds.add(vertex.xy());
        index_.emplace(bounds, mesh_.size() / 8);
        for (PolyId poly = 0; poly < mesh_.size(); ++poly) {
            Box box;
            for (const VertexId corner : mesh_.cornersOf(poly))
                box.add(mesh_.vertices[corner].xy());
            index_->set(poly, box);
        }
    }
    return index_->overlapping(Box{point, point}.grown(range));
}

PolyId PolyFinder::nearestOn(SurfaceIndex surface, Vec2 point, double range) {
    PolyId nearest = none;
    for (const PolyId poly : near(point, range))
        if (mesh_.surfaceOf(poly) == surface)
            if (const double gap = distance(mesh_.nearestIn(poly, point), point); gap < range) {
                range = gap;
                nearest = poly;
            }
    return nearest;
}

PolyId PolyFinder::coverOf(PolyId covered, double range) {
    const Vec3 centre = mesh_.centreOf(covered);
    PolyId nearest = none;
    double smallest = infinity;
    for (const PolyId poly : near(centre.xy(), range)) {
        const Vec2 at = mesh_.nearestIn(poly, centre.xy());
        if (!mesh_.isExported(poly) || mesh_.surfaceOf(poly) == mesh_.surfaceOf(covered) ||
            distance(at, centre.xy()) > range)
            continue;
        if (const double gap = distance(mesh_.withHeight(poly, at), centre); gap < smallest) {
            smallest = gap;
            nearest = poly;
        }
    }
    return nearest;
}

std::vector<Region> regionsOf(const PolyMesh& mesh) {
    std::map<std::pair<SurfaceIndex, TerrainIndex>, std::vector<PolyId>> groups;
    for (PolyId poly = 0; poly < mesh.size(); ++poly)
        if (mesh.isExported(poly))
            groups[{mesh.surfaceOf(poly), mesh.polys[poly].label.terrain}].push_back(poly);
    std::vector<Region> regions;
    detail::StampedArray<std::uint32_t> numbers;
    for (auto& [key, polys] : groups) {
        Region& region = regions.emplace_back(Region{key.first, key.second, std::move(polys)});
        numbers.reset(mesh.vertices.size());
        for (const PolyId poly : region.polys)
            for (const VertexId corner : mesh.cornersOf(poly)) {
                if (!numbers.has(corner)) {
                    numbers.set(corner, static_cast<std::uint32_t>(region.vertices.size()));
                    region.vertices.push_back(corner);
                }
                region.corners.push_back(numbers.get(corner, 0));
            }
    }
    return regions;
}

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

} // namespace waywright::exports
