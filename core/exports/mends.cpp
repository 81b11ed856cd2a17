#include "mends.h"

#include <map>
#include <set>

#include "disjoint_sets.h"
#include "links.h"
#include "support/min_heap.h"

namespace waywright::exports {
namespace {

/// The middle of an edge, as a place on one of the two polys that share it.
struct Landing {
    PolyId poly;
    Vec2 at;
};

/// Whether the written polys hold a way between the two that is not much longer than a straight line.
bool hasWayRound(const Job& job, const PolyMesh& mesh, const Landing& from, const Landing& to) {
    const double limit = 2 * distance(from.at, to.at) + 4 * (job.map().world().cellSize + job.type().radius);
    std::map<PolyId, std::pair<double, Vec2>> entries{{from.poly, {0, from.at}}};
    detail::MinHeap open;
    for (open.push(0, from.poly); !open.empty();) {
        const PolyId poly = open.pop().index;
        if (poly == to.poly)
            return true;
        const auto [travelled, entry] = entries.at(poly);
        for (std::size_t side = 0; side < mesh.polys[poly].count; ++side) {
            const PolyId next = mesh.neighboursOf(poly)[side];
            const Vec2 at = nearestPoint(mesh.edge(poly, side), entry);
            const double total = travelled + distance(entry, at);
            if (mesh.isWritten(next) && total + distance(at, to.at) <= limit &&
                entries.try_emplace(next, total, at).second)
                open.push(total, next);
        }
    }
    return false;
}

Link mendBetween(const Job& job, const Navmesh& navmesh, const Landing& from, const Landing& to) {
    return {.ends = {linkEndIn(job, navmesh.mesh, from.poly, from.at), linkEndIn(job, navmesh.mesh, to.poly, to.at)}};
}

/// An edge between written and covered ground. A shore is an unbroken line of them.
struct ShoreEdge {
    Landing landing;
    std::uint32_t shore;
};

/// By the lowest poly of each patch of covered ground.
std::map<PolyId, std::vector<ShoreEdge>> shoresOf(const PolyMesh& mesh, DisjointSets& patches) {
    DisjointSets shores(mesh.vertices.size());
    std::map<PolyId, std::vector<ShoreEdge>> edges;
    mesh.forEachJoin([&](PolyId poly, std::size_t side, PolyId other) {
        if (!mesh.isWritten(poly) || mesh.isWritten(other))
            return;
        const auto [tail, head] = mesh.endsOf(poly, side);
        shores.join(tail, head);
        edges[patches.find(other)].push_back({{poly, mesh.edge(poly, side).at(0.5)}, tail});
    });
    for (auto& [patch, list] : edges)
        for (ShoreEdge& edge : list)
            edge.shore = shores.find(edge.shore);
    return edges;
}

/// The shortest set of straight lines that joins all the shores, by Prim's method.
std::vector<std::array<Landing, 2>> spanShores(std::span<const ShoreEdge> edges) {
    struct Reached {
        ShoreEdge edge;
        Landing from;
        double squaredGap = infinity;
    };
    std::vector<Reached> rest;
    rest.reserve(edges.size());
    for (const ShoreEdge& edge : edges)
        rest.push_back({edge, edge.landing});
    std::vector<std::array<Landing, 2>> lines;
    for (std::uint32_t shore = edges.front().shore;;) {
        std::erase_if(rest, [&](const Reached& each) { return each.edge.shore == shore; });
        if (rest.empty())
            return lines;
        for (const ShoreEdge& joined : edges)
            for (Reached& each : std::span(rest).first(joined.shore == shore ? rest.size() : 0))
                if (const double gap = squaredDistance(joined.landing.at, each.edge.landing.at); gap < each.squaredGap)
                    each = {each.edge, joined.landing, gap};
        const Reached& nearest = *std::ranges::min_element(rest, {}, &Reached::squaredGap);
        lines.push_back({nearest.from, nearest.edge.landing});
        shore = nearest.edge.shore;
    }
}

} // namespace

void keepWaysUnderCovers(const Job& job, Navmesh& navmesh, bool hasLinks) {
    PolyMesh& mesh = navmesh.mesh;
    if (std::ranges::none_of(mesh.polys, [](const Poly& poly) { return poly.label.isCovered; }))
        return;
    DisjointSets patches(mesh.size());
    mesh.forEachJoin([&](PolyId poly, std::size_t, PolyId other) {
        if (!mesh.isWritten(poly) && !mesh.isWritten(other))
            patches.join(poly, other);
    });
    std::set<PolyId> needed;
    for (const auto& [patch, edges] : shoresOf(mesh, patches))
        for (const auto& [from, to] : spanShores(edges)) {
            if (hasWayRound(job, mesh, from, to))
                continue;
            if (hasLinks)
                navmesh.links.push_back(mendBetween(job, navmesh, from, to));
            else
                needed.insert(patch);
        }
    for (PolyId poly = 0; poly < mesh.size(); ++poly)
        if (needed.contains(patches.find(poly)))
            mesh.polys[poly].label.isCovered = false;
}

void linkAcrossShortEdges(const Job& job, Navmesh& navmesh, double shortest) {
    PolyMesh& mesh = navmesh.mesh;
    std::vector<std::array<Landing, 2>> parted;
    mesh.forEachJoin([&](PolyId poly, std::size_t side, PolyId other) {
        if (mesh.polys[poly].label.tile == mesh.polys[other].label.tile)
            return;
        const Segment edge = mesh.edge(poly, side);
        if (distance(edge.a, edge.b) >= shortest || !mesh.isWritten(poly) || !mesh.isWritten(other))
            return;
        mesh.neighbours[mesh.polys[poly].first + side] = none;
        if (poly < other)
            parted.push_back({{{poly, edge.at(0.5)}, {other, edge.at(0.5)}}});
    });
    for (const auto& [from, to] : parted)
        if (!hasWayRound(job, mesh, from, to))
            navmesh.links.push_back(mendBetween(job, navmesh, from, to));
}

} // namespace waywright::exports
