#include "export/mends.h"

#include "export/links.h"

#include <waywright/base/disjoint_sets.h>
#include <waywright/base/min_heap.h>
#include <waywright/navmesh/seam_joint.h>

#include <map>
#include <set>

namespace waywright::exports {
namespace {

/// The middle of an edge, as a place on one of the two polys that share it.
struct Landing {
    PolyId poly;
    Vec2 at;
};

/// Adds links where they are needed.
class Mender {
public:
    Mender(const Job& job, Navmesh& navmesh) : job_(job), navmesh_(navmesh), mesh_(navmesh.mesh) {}

    void mend(const Landing& from, const Landing& to) {
        if (hasWayRound(from, to))
            return;
        navmesh_.links.push_back(
            {.ends = {linkEndIn(job_, mesh_, from.poly, from.at), linkEndIn(job_, mesh_, to.poly, to.at)}});
        added_.emplace(from.poly, to);
        added_.emplace(to.poly, from);
    }

    /// Whether the written polys and the mends so far hold a way that is not much longer than a straight line.
    bool hasWayRound(const Landing& from, const Landing& to) const {
        const double limit = 2 * distance(from.at, to.at) + 6 * (job_.map().world().cellSize + job_.type().radius);
        std::map<PolyId, std::pair<double, Vec2>> entries{{from.poly, {0, from.at}}};
        detail::MinHeap open;
        for (open.push(0, from.poly); !open.empty();) {
            const PolyId poly = open.pop().index;
            if (poly == to.poly)
                return true;
            const std::pair<double, Vec2> entry = entries.at(poly);
            const auto offer = [&](const Landing& next) {
                const double total = entry.first + distance(entry.second, next.at);
                if (mesh_.isWritten(next.poly) && total + distance(next.at, to.at) <= limit &&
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
    Navmesh& navmesh_;
    const PolyMesh& mesh_;
    std::multimap<PolyId, Landing> added_;
};

/// An edge between written and covered ground. A shore is an unbroken line of them.
struct ShoreEdge {
    Landing landing;
    std::uint32_t shore;
};

/// The polys that face each other across a slit.
std::vector<std::array<Landing, 2>> slitCrossingsOf(const Navmesh& navmesh) {
    const PolyMesh& mesh = navmesh.mesh;
    const double hair = 8 * navmesh.erosion.snap + 2 * detail::weldSnap;
    PolyFinder finder(mesh);
    std::vector<std::array<Landing, 2>> crossings;
    for (const Slit& slit : navmesh.slits) {
        const double size = distance(slit.line.a, slit.line.b);
        // The edges along it, as fractions of it, on the right and on the left.
        std::array<std::vector<std::tuple<double, double, PolyId>>, 2> hands;
        for (const PolyId poly : finder.near(slit.line.at(0.5), size / 2))
            for (std::size_t side = 0; side < mesh.polys[poly].count && mesh.surfaceOf(poly) == slit.surface; ++side) {
                const auto [a, b] = mesh.edge(poly, side);
                const double from = nearestFraction(slit.line, a);
                const double to = nearestFraction(slit.line, b);
                if (std::max(std::abs(orient(slit.line.a, slit.line.b, a)),
                             std::abs(orient(slit.line.a, slit.line.b, b))) < hair * size)
                    hands[from < to ? 0 : 1].emplace_back(std::min(from, to), std::max(from, to), poly);
            }
        for (const auto& [start, end, right] : hands[0])
            for (const auto& [otherStart, otherEnd, left] : hands[1])
                if (const double low = std::max(start, otherStart), high = std::min(end, otherEnd);
                    (high - low) * size > hair)
                    crossings.push_back(
                        {{{right, slit.line.at((low + high) / 2)}, {left, slit.line.at((low + high) / 2)}}});
    }
    return crossings;
}

/// By the lowest poly of each patch of covered ground.
std::map<PolyId, std::vector<ShoreEdge>>
shoresOf(const PolyMesh& mesh, std::span<const std::array<Landing, 2>> crossings, detail::DisjointSets& patches) {
    detail::DisjointSets shores(mesh.vertices.size());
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
    for (const auto& crossing : crossings)
        for (const std::size_t hand : {0, 1})
            if (const PolyId poly = crossing[hand].poly;
                mesh.isWritten(poly) && !mesh.isWritten(crossing[1 - hand].poly))
                edges[patches.find(crossing[1 - hand].poly)].push_back(
                    {crossing[hand], static_cast<std::uint32_t>(mesh.vertices.size()) + poly});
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
    const std::vector<std::array<Landing, 2>> crossings = slitCrossingsOf(navmesh);
    if (crossings.empty() && std::ranges::none_of(mesh.polys, [](const Poly& poly) { return poly.label.isCovered; }))
        return;
    Mender mender(job, navmesh);
    detail::DisjointSets patches(mesh.size());
    mesh.forEachJoin([&](PolyId poly, std::size_t, PolyId other) {
        if (!mesh.isWritten(poly) && !mesh.isWritten(other))
            patches.join(poly, other);
    });
    for (const auto& [right, left] : crossings)
        if (!mesh.isWritten(right.poly) && !mesh.isWritten(left.poly))
            patches.join(right.poly, left.poly);
        else if (hasLinks && mesh.isWritten(right.poly) && mesh.isWritten(left.poly))
            mender.mend(right, left);
    std::set<PolyId> needed;
    for (const auto& [patch, edges] : shoresOf(mesh, crossings, patches))
        for (const auto& [from, to] : spanShores(edges)) {
            if (hasLinks)
                mender.mend(from, to);
            else if (!mender.hasWayRound(from, to))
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
    Mender mender(job, navmesh);
    for (const auto& [from, to] : parted)
        mender.mend(from, to);
}

} // namespace waywright::exports
