#include "poly_mesh.h"

#include <map>
#include <unordered_map>
#include <waywright/base/text.h>

#include "erosion.h"
#include "refusal.h"

namespace waywright::exports {
namespace {

using detail::none;

/// The part of a convex polygon on one side of a line. Neighbours get the same point where it cuts their edge.
Polygon cutAt(const Polygon& polygon, double Vec2::*axis, double line, double side) {
    Polygon part;
    for (std::size_t index = 0; index < polygon.size(); ++index) {
        auto [a, b] = edgeOf(polygon, index);
        if ((a.*axis - line) * side >= 0)
            part.push_back(a);
        if (a.*axis > b.*axis)
            std::swap(a, b);
        if (a.*axis < line && line < b.*axis) {
            part.push_back(a + (b - a) * ((line - a.*axis) / (b.*axis - a.*axis)));
            part.back().*axis = line;
        }
    }
    return part;
}

/// Calls `visit(index, slice)` for each slice between multiples of `step`.
template <class Visit>
void slice(Polygon polygon, double Vec2::*axis, double step, Visit visit) {
    const Box box = Box::around(polygon);
    auto index = static_cast<int>(std::floor(box.min.*axis / step));
    for (; (index + 1) * step < box.max.*axis; ++index) {
        visit(index, cutAt(polygon, axis, (index + 1) * step, -1));
        polygon = cutAt(polygon, axis, (index + 1) * step, 1);
    }
    visit(index, polygon);
}

class PolyMeshBuilder {
public:
    PolyMeshBuilder(const Job& job, SurfaceIndex surface, const PolyMeshSettings& settings)
        : job_(job), settings_(settings), toWorld_(job.world.toWorld(surface)) {
        mesh_.surface = surface;
    }

    PolyMesh build() {
        const Surface& surface = job_.map().surfaces[mesh_.surface];
        // Small pieces follow hills.
        const double hill = std::exp2(std::round(std::log2(2 * surface.cellSize)));
        const double step = surface.heights.empty() ? settings_.square
                            : settings_.square > 0  ? std::min(hill, settings_.square)
                                                    : hill;
        const detail::TriMesh ground = detail::erodedGround(job_.world.data(), mesh_.surface, job_.agentType);
        for (detail::TriangleId triangle = 0; triangle < ground.triangles.size(); ++triangle) {
            if (!ground.isGround(triangle))
                continue;
            const Polygon corners = toWorld_.apply(ground.cornersOf(triangle));
            const TerrainIndex terrain = detail::terrainOf(ground.triangles[triangle].material);
            if (step == 0)
                add(corners, terrain, {});
            else
                slice(corners, &Vec2::x, step, [&](int x, const Polygon& column) {
                    slice(column, &Vec2::y, step, [&](int y, const Polygon& piece) { add(piece, terrain, {x, y}); });
                });
        }
        mergeLongestEdgesFirst();
        std::erase_if(mesh_.polys, [](const Poly& poly) { return poly.corners.empty(); });
        findNeighbours();
        if (settings_.square > 0)
            for (Poly& poly : mesh_.polys)
                poly.square = cellAt(centreOf(poly.square, step), settings_.square);
        return std::move(mesh_);
    }

private:
    static std::uint64_t keyOf(std::uint32_t tail, std::uint32_t head) { return std::uint64_t{tail} << 32U | head; }
    Vec2 at(std::uint32_t vertex) const { return {mesh_.vertices[vertex].x, mesh_.vertices[vertex].y}; }

    std::uint32_t vertexAt(Vec2 point) {
        const double weld = settings_.weld;
        // A quarter of the way in, it stays in its square whether an engine rounds or cuts off.
        if (weld > 0)
            point = Vec2{std::floor(point.x / weld) + 0.25, std::floor(point.y / weld) + 0.25} * weld;
        const auto [found, isNew] = vertices_.try_emplace({point.x, point.y}, mesh_.vertices.size());
        if (isNew)
            mesh_.vertices.push_back(
                {point.x, point.y, job_.world.toWorld(Location{mesh_.surface, toWorld_.unapply(point)}).z});
        return found->second;
    }

    void add(const Polygon& polygon, TerrainIndex terrain, Cell square) {
        std::vector<std::uint32_t> corners;
        for (const Vec2 point : polygon)
            if (const std::uint32_t vertex = vertexAt(point); std::ranges::count(corners, vertex) == 0)
                corners.push_back(vertex);
        // A triangle cut by a square may have seven corners.
        if (corners.size() > mostCorners) {
            mesh_.polys.push_back({{corners[0], corners[1], corners[2]}, {}, terrain, square});
            corners.erase(corners.begin() + 1);
        }
        if (corners.size() >= 3)
            mesh_.polys.push_back({std::move(corners), {}, terrain, square});
    }

    void claimEdges(std::uint32_t poly) {
        const auto& corners = mesh_.polys[poly].corners;
        for (std::size_t index = 0; index < corners.size(); ++index)
            owners_[keyOf(corners[index], corners[(index + 1) % corners.size()])] = poly;
    }

    void indexEdges() {
        owners_.clear();
        for (std::uint32_t poly = 0; poly < mesh_.polys.size(); ++poly)
            claimEdges(poly);
    }

    void mergeLongestEdgesFirst() {
        indexEdges();
        std::vector<std::tuple<double, std::uint32_t, std::uint32_t>> shared;
        for (const auto& [key, poly] : owners_)
            if (const std::uint32_t tail = key >> 32U, head = key & none;
                tail < head && owners_.contains(keyOf(head, tail)))
                shared.emplace_back(-squaredDistance(at(tail), at(head)), tail, head);
        std::sort(shared.begin(), shared.end());
        for (const auto& [rank, tail, head] : shared)
            mergeAcross(tail, head);
    }

    void mergeAcross(std::uint32_t tail, std::uint32_t head) {
        const std::uint32_t kept = owners_[keyOf(tail, head)];
        Poly& one = mesh_.polys[kept];
        Poly& other = mesh_.polys[owners_[keyOf(head, tail)]];
        if (&one == &other || one.terrain != other.terrain || one.square != other.square ||
            one.corners.size() + other.corners.size() - 2 > mostCorners)
            return;
        std::vector<std::uint32_t> corners;
        const auto appendFrom = [&](const Poly& poly, std::uint32_t first) {
            const std::size_t start = std::ranges::find(poly.corners, first) - poly.corners.begin();
            for (std::size_t index = 0; index + 1 < poly.corners.size(); ++index)
                corners.push_back(poly.corners[(start + index) % poly.corners.size()]);
        };
        appendFrom(one, head);
        appendFrom(other, tail);
        for (std::size_t index = 0; index < corners.size(); ++index) {
            const Vec2 corner = at(corners[(index + 1) % corners.size()]);
            const Vec2 in = corner - at(corners[index]);
            const Vec2 out = at(corners[(index + 2) % corners.size()]) - corner;
            // A straight angle would not stay convex in an engine's floats.
            if (cross(in, out) <= 1e-3 * length(in) * length(out))
                return;
        }
        one.corners = std::move(corners);
        other.corners.clear();
        claimEdges(kept);
    }

    void findNeighbours() {
        indexEdges();
        for (Poly& poly : mesh_.polys)
            for (std::size_t index = 0; index < poly.corners.size(); ++index) {
                const auto found =
                    owners_.find(keyOf(poly.corners[(index + 1) % poly.corners.size()], poly.corners[index]));
                poly.neighbours.push_back(found == owners_.end() ? none : found->second);
            }
    }

    const Job& job_;
    PolyMeshSettings settings_;
    Transform toWorld_;
    PolyMesh mesh_;
    std::map<std::pair<double, double>, std::uint32_t> vertices_;
    std::unordered_map<std::uint64_t, std::uint32_t> owners_; ///< Of each directed edge.
};

} // namespace

std::vector<PolyMesh> polyMeshesOf(const Job& job, const PolyMeshSettings& settings) {
    std::vector<PolyMesh> meshes;
    for (SurfaceIndex surface = 0; surface < job.map().surfaces.size(); ++surface)
        if (PolyMesh mesh = PolyMeshBuilder(job, surface, settings).build(); !mesh.polys.empty())
            meshes.push_back(std::move(mesh));
    if (meshes.empty())
        formats::refuse({}, "the mesh would be empty: " + inQuotes(job.type().id) + " fits nowhere on the map");
    return meshes;
}

std::vector<Region> regionsOf(const PolyMesh& mesh) {
    std::map<TerrainIndex, std::vector<const Poly*>> byTerrain;
    for (const Poly& poly : mesh.polys)
        byTerrain[poly.terrain].push_back(&poly);
    std::vector<Region> regions;
    for (const auto& [terrain, polys] : byTerrain) {
        Region& region = regions.emplace_back(Region{terrain});
        std::unordered_map<std::uint32_t, std::uint32_t> numbers;
        for (const Poly* poly : polys)
            for (std::uint32_t& corner : region.polygons.emplace_back(poly->corners)) {
                const auto [found, isNew] = numbers.try_emplace(corner, region.vertices.size());
                if (isNew)
                    region.vertices.push_back(mesh.vertices[corner]);
                corner = found->second;
            }
    }
    return regions;
}

} // namespace waywright::exports
