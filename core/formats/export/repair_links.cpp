#include "export/navmesh.h"

#include <waywright/base/disjoint_sets.h>
#include <waywright/base/min_heap.h>
#include <waywright/navmesh/seam_joint.h>

#include <map>
#include <set>

namespace waywright::exports {
namespace {

/// A point on a poly's edge.
struct PolyPoint {
    PolyId poly;
    Vec2 at;
};

/// Adds a repair link between two points unless a short path already joins them.
class RepairLinker {
public:
    RepairLinker(const Job& job, ErodedMesh& navmesh) : job_(job), navmesh_(navmesh), mesh_(navmesh.mesh) {}

    void linkIfNeeded(const PolyPoint& from, const PolyPoint& to) {
        if (hasShortPath(from, to))
            return;
        navmesh_.links.push_back(
            {.ends = {linkEndIn(job_, mesh_, from.poly, from.at), linkEndIn(job_, mesh_, to.poly, to.at)}});
        added_.emplace(from.poly, to);
        added_.emplace(to.poly, from);
    }

    /// Whether the exported polys and the repair links so far hold a path not much longer than a straight line.
    bool hasShortPath(const PolyPoint& from, const PolyPoint& to) const {
        const double limit = 2 * distance(from.at, to.at) + 6 * (job_.map().world().cellSize + job_.type().radius);
        std::map<PolyId, std::pair<double, Vec2>> entries{{from.poly, {0, from.at}}};
        detail::MinHeap open;
        for (open.push(0, from.poly); !open.empty();) {
            const PolyId poly = open.pop().index;
            if (poly == to.poly)
                return true;
            const std::pair<double, Vec2> entry = entries.at(poly);
            const auto offer = [&](const PolyPoint& next) {
                const double total = entry.first + distance(entry.second, next.at);
                if (mesh_.isExported(next.poly) && total + distance(next.at, to.at) <= limit &&
                    entries.try_emplace(next.poly, total, next.at).second)
                    open.push(total, next.poly);
            };
            for (std::size_t side = 0; side < mesh_.polys[poly].count; ++side)
                offer({mesh_.neighboursOf(poly)[side], nearestPoint(mesh_.edge(poly, side), entry.second)});
            for (auto [link, last] = added_.equal_range(poly); link != last; ++link)
                offer(link->second);
        }
        return false;
    }

private:
    const Job& job_;
    ErodedMesh& navmesh_;
    const PolyMesh& mesh_;
    std::multimap<PolyId, PolyPoint> added_;
};

/// An edge between exported and covered ground. A boundary is an unbroken chain of such edges.
struct BoundaryEdge {
    PolyPoint point;
    std::uint32_t boundary;
};

/// The polys that face each other across a slit.
std::vector<std::array<PolyPoint, 2>> slitCrossingsOf(const ErodedMesh& navmesh) {
    const PolyMesh& mesh = navmesh.mesh;
    const double tolerance = 8 * navmesh.erosion.snap + 2 * detail::weldSnap;
    PolyFinder finder(mesh);
    std::vector<std::array<PolyPoint, 2>> crossings;
    for (const Slit& slit : navmesh.slits) {
        const double size = distance(slit.line.a, slit.line.b);
        // The poly edges on the slit's right and left, as ranges of fractions along it.
        std::array<std::vector<std::tuple<double, double, PolyId>>, 2> edgesBySide;
        for (const PolyId poly : finder.near(slit.line.at(0.5), size / 2))
            for (std::size_t side = 0; side < mesh.polys[poly].count && mesh.surfaceOf(poly) == slit.surface; ++side) {
                const auto [a, b] = mesh.edge(poly, side);
                const double from = nearestFraction(slit.line, a);
                const double to = nearestFraction(slit.line, b);
                if (std::max(std::abs(orient(slit.line.a, slit.line.b, a)),
                             std::abs(orient(slit.line.a, slit.line.b, b))) < tolerance * size)
                    edgesBySide[from < to ? 0 : 1].emplace_back(std::min(from, to), std::max(from, to), poly);
            }
        for (const auto& [start, end, right] : edgesBySide[0])
            for (const auto& [otherStart, otherEnd, left] : edgesBySide[1])
                if (const double low = std::max(start, otherStart), high = std::min(end, otherEnd);
                    (high - low) * size > tolerance)
                    crossings.push_back(
                        {{{right, slit.line.at((low + high) / 2)}, {left, slit.line.at((low + high) / 2)}}});
    }
    return crossings;
}

/// The boundary edges of each patch of covered ground, by the patch's lowest poly id.
std::map<PolyId, std::vector<BoundaryEdge>>
boundariesOf(const PolyMesh& mesh, std::span<const std::array<PolyPoint, 2>> crossings, detail::DisjointSets& patches) {
    detail::DisjointSets boundaries(mesh.vertices.size());
    std::map<PolyId, std::vector<BoundaryEdge>> edges;
    mesh.forEachSharedEdge([&](PolyId poly, std::size_t side, PolyId other) {
        if (!mesh.isExported(poly) || mesh.isExported(other))
            return;
        const auto [tail, head] = mesh.endsOf(poly, side);
        boundaries.join(tail, head);
        edges[patches.find(other)].push_back({{poly, mesh.edge(poly, side).at(0.5)}, tail});
    });
    for (auto& [patch, list] : edges)
        for (BoundaryEdge& edge : list)
            edge.boundary = boundaries.find(edge.boundary);
    for (const auto& crossing : crossings)
        for (const std::size_t side : {0, 1})
            if (const PolyId poly = crossing[side].poly;
                mesh.isExported(poly) && !mesh.isExported(crossing[1 - side].poly))
                edges[patches.find(crossing[1 - side].poly)].push_back(
                    {crossing[side], static_cast<std::uint32_t>(mesh.vertices.size()) + poly});
    return edges;
}

/// The minimum spanning tree of straight lines between the boundaries, by Prim's algorithm.
std::vector<std::array<PolyPoint, 2>> connectBoundaries(std::span<const BoundaryEdge> edges) {
    struct Reached {
        BoundaryEdge edge;
        PolyPoint from;
        double squaredGap = infinity;
    };
    std::vector<Reached> rest;
    rest.reserve(edges.size());
    for (const BoundaryEdge& edge : edges)
        rest.push_back({edge, edge.point});
    std::vector<std::array<PolyPoint, 2>> lines;
    for (std::uint32_t boundary = edges.front().boundary;;) {
        std::erase_if(rest, [&](const Reached& each) { return each.edge.boundary == boundary; });
        if (rest.empty())
            return lines;
        for (const BoundaryEdge& joined : edges)
            for (Reached& each : std::span(rest).first(joined.boundary == boundary ? rest.size() : 0))
                if (const double gap = squaredDistance(joined.point.at, each.edge.point.at); gap < each.squaredGap)
                    each = {each.edge, joined.point, gap};
        const Reached& nearest = *std::ranges::min_element(rest, {}, &Reached::squaredGap);
        lines.push_back({nearest.from, nearest.edge.point});
        boundary = nearest.edge.boundary;
    }
}

} // namespace

void keepPathsUnderCovers(const Job& job, ErodedMesh& navmesh, bool hasLinks) {
    PolyMesh& mesh = navmesh.mesh;
    const std::vector<std::array<PolyPoint, 2>> crossings = slitCrossingsOf(navmesh);
    if (crossings.empty() && std::ranges::none_of(mesh.polys, [](const Poly& poly) { return poly.label.isCovered; }))
        return;
    RepairLinker linker(job, navmesh);
    detail::DisjointSets patches(mesh.size());
    mesh.forEachSharedEdge([&](PolyId poly, std::size_t, PolyId other) {
        if (!mesh.isExported(poly) && !mesh.isExported(other))
            patches.join(poly, other);
    });
    for (const auto& [right, left] : crossings)
        if (!mesh.isExported(right.poly) && !mesh.isExported(left.poly))
            patches.join(right.poly, left.poly);
        else if (hasLinks && mesh.isExported(right.poly) && mesh.isExported(left.poly))
            linker.linkIfNeeded(right, left);
    std::set<PolyId> needed;
    for (const auto& [patch, edges] : boundariesOf(mesh, crossings, patches))
        for (const auto& [from, to] : connectBoundaries(edges)) {
            if (hasLinks)
                linker.linkIfNeeded(from, to);
            else if (!linker.hasShortPath(from, to))
                needed.insert(patch);
        }
    for (PolyId poly = 0; poly < mesh.size(); ++poly)
        if (needed.contains(patches.find(poly)))
            mesh.polys[poly].label.isCovered = false;
}

void linkAcrossShortEdges(const Job& job, ErodedMesh& navmesh, double shortest) {
    PolyMesh& mesh = navmesh.mesh;
    std::vector<std::array<PolyPoint, 2>> disconnected;
    mesh.forEachSharedEdge([&](PolyId poly, std::size_t side, PolyId other) {
        if (mesh.polys[poly].label.tile == mesh.polys[other].label.tile)
            return;
        const Segment edge = mesh.edge(poly, side);
        if (distance(edge.a, edge.b) >= shortest || !mesh.isExported(poly) || !mesh.isExported(other))
            return;
        mesh.neighbours[mesh.polys[poly].first + side] = none;
        if (poly < other)
            disconnected.push_back({{{poly, edge.at(0.5)}, {other, edge.at(0.5)}}});
    });
    RepairLinker linker(job, navmesh);
    for (const auto& [from, to] : disconnected)
        linker.linkIfNeeded(from, to);
}

} // namespace waywright::exports
