#include "export/navmesh.h"
#include "export/portals.h"

#include <waywright/base/disjoint_sets.h>
#include <waywright/base/min_heap.h>

#include <set>

namespace waywright::exports {
namespace {

/// Turns portals into off-mesh links. Of links that are close together and join the same islands, it keeps one.
class PortalLinker {
public:
    PortalLinker(const Job& job, ErodedMesh& navmesh)
        : job_(job), navmesh_(navmesh), mesh_(navmesh.mesh), finder_(mesh_), islands_(mesh_.size()), crossings_(job) {
        mesh_.forEachSharedEdge([&](PolyId poly, std::size_t, PolyId other) { islands_.join(poly, other); });
    }

    void link(std::uint32_t index) {
        const PortalRole role = roleOf(job_, index);
        if (role == PortalRole::LeftOut || navmesh_.isWelded[index])
            return;
        const std::array surfaces = job_.world.data().layout->surfacesOf(index);
        std::vector<Link> row;
        for (const auto& [entry, exit] : crossings_.through(index)) {
            const LinkEnd from = endAt(surfaces[0], entry);
            const LinkEnd to = endAt(surfaces[1], exit);
            if (from.poly != none && to.poly != none)
                row.push_back({index,
                               {from, to},
                               job_.map().portals[index].oneWay,
                               role == PortalRole::Open && !navmesh_.touchesDisabled({index, {from, to}})});
        }
        // Start at the middle of the span, which is the best place if only one link is kept.
        std::rotate(row.begin(), row.begin() + std::ssize(row) / 2, row.end());
        const std::size_t first = navmesh_.links.size();
        for (const Link& link : row)
            if (std::ranges::none_of(std::span(navmesh_.links).subspan(first),
                                     [&](const Link& kept) { return isRedundantWith(kept, link); }))
                navmesh_.links.push_back(link);
    }

private:
    bool isRedundantWith(const Link& kept, const Link& other) {
        const double spacing = std::max(2 * job_.type().radius, job_.map().world().cellSize);
        return std::ranges::all_of(std::array{0, 1}, [&](int end) {
            return islands_.find(kept.ends[end].poly) == islands_.find(other.ends[end].poly) &&
                   distance(kept.ends[end].at, other.ends[end].at) < 0.99 * spacing;
        });
    }

    /// The nearest exported poly that is reachable from a covered one, or else the poly that covers it.
    PolyId nearestExportedPoly(PolyId covered, Vec2 point) {
        std::set<PolyId> seen{covered};
        detail::MinHeap open;
        for (open.push(0, covered); !open.empty();) {
            const PolyId poly = open.pop().index;
            if (mesh_.isExported(poly))
                return poly;
            for (const PolyId next : mesh_.neighboursOf(poly))
                if (next != none && seen.insert(next).second)
                    open.push(distance(mesh_.nearestIn(next, point), point), next);
        }
        return finder_.coverOf(covered, navmesh_.slack());
    }

    LinkEnd endAt(SurfaceIndex surface, Vec2 point) {
        // On a seam that is not welded here, the agent may stand nearer to the edge than the mesh reaches.
        PolyId poly = finder_.nearestOn(surface, point, 2 * navmesh_.erosion.reach);
        if (poly != none && !mesh_.isExported(poly))
            poly = nearestExportedPoly(poly, point);
        return poly == none ? LinkEnd{} : linkEndIn(job_, mesh_, poly, point);
    }

    const Job& job_;
    ErodedMesh& navmesh_;
    const PolyMesh& mesh_;
    PolyFinder finder_;
    detail::DisjointSets islands_;
    PortalCrossings crossings_;
};

} // namespace

LinkEnd linkEndIn(const Job& job, const PolyMesh& mesh, PolyId poly, Vec2 near) {
    const double inset = 0.04 * job.unit();
    Vec2 at = mesh.nearestIn(poly, near);
    const Vec2 toCentre = mesh.centreOf(poly).xy() - at;
    double share = 0;
    for (std::size_t side = 0; side < mesh.polys[poly].count; ++side) {
        const HalfPlane plane = HalfPlane::rightOf(mesh.edge(poly, side));
        // At a corner the edge of the mesh may belong to a neighbour.
        const bool isAtEdge = !mesh.isExported(mesh.neighboursOf(poly)[side]) ||
                              distance(mesh.edge(poly, side).a, at) < inset ||
                              distance(mesh.edge(poly, side).b, at) < inset;
        if (const double gain = -dot(plane.normal, toCentre); isAtEdge && gain > 0)
            share = std::max(share, (inset + plane.signedDistance(at)) / gain);
    }
    if (share > 0)
        at += toCentre * std::min({share, 1.0, 8 * inset / length(toCentre)});
    return {poly, mesh.withHeight(poly, at)};
}

void addPortalLinks(const Job& job, ErodedMesh& navmesh, const ProgressRange& progress) {
    if (job.map().portals.empty())
        return;
    PortalLinker linker(job, navmesh);
    for (std::uint32_t portal = 0; portal < job.map().portals.size(); ++portal) {
        progress.step(portal, job.map().portals.size());
        linker.link(portal);
    }
}

} // namespace waywright::exports
