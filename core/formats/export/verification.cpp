#include "export/verification.h"

#include <waywright/base/disjoint_sets.h>
#include <waywright/base/text.h>
#include <waywright/nav/navigator.h>

#include <map>
#include <set>

namespace waywright::exports {
namespace {

using detail::TriangleId;

/// Compares the engine's connectivity with the map's. It groups the polys into zones that are connected in both. The
/// two then agree on every trip if they agree on each pair of zones that either joins directly.
class ConnectivityVerifier {
public:
    ConnectivityVerifier(Job& job, const ErodedMesh& navmesh, const EngineGraph& graph)
        : job_(job), navmesh_(navmesh), mesh_(navmesh.mesh), graph_(graph), finder_(mesh_), islands_(mesh_.size()) {}

    void run(const ProgressRange& progress) {
        for (const auto& [one, other] : graph_.edges)
            islands_.join(one, other);
        for (const auto& [from, to] : graph_.arcs)
            arcs_.emplace(islands_.find(from), islands_.find(to));
        findZones(progress.part(0, 0.5));
        checkPortals(progress.part(0.5, 0.8));
        mesh_.forEachSharedEdge([&](PolyId poly, std::size_t side, PolyId other) {
            if (zoneOf_[poly] != zoneOf_[other])
                compare(poly, other, mesh_.withHeight(poly, mesh_.edge(poly, side).at(0.5)));
        });
        for (const auto* joins : {&graph_.edges, &graph_.arcs})
            for (const auto& [one, other] : *joins)
                if (zoneOf_[one] != zoneOf_[other])
                    compare(one, other, placeBetween(one, other));
        for (const Zone& zone : zones_) {
            progress.report(0.9);
            compare(firstIn_.at(zone.region), zone.largest, mesh_.centreOf(zone.largest));
        }
        checkDisabledLinks();
        checkOverlaps();
        checkForMissingGround();
    }

private:
    /// A surface, and one of its connected regions as reachRegionOf() numbers them.
    using MapRegion = std::pair<SurfaceIndex, TriangleId>;

    struct Zone {
        MapRegion region;
        PolyId island;
        PolyId largest;
        double largestArea = 0;
        bool isProbed = false;
        std::optional<Place> probe; ///< A point in the zone at which the agent fits, if any.
    };

    MapRegion regionOf(SurfaceIndex surface, TriangleId triangle) const {
        return {surface, reachRegionOf(job_, surface, triangle)};
    }

    PolyId coverOf(PolyId poly) { return mesh_.isExported(poly) ? none : finder_.coverOf(poly, navmesh_.slack()); }

    void findZones(const ProgressRange& progress) {
        std::map<std::pair<MapRegion, PolyId>, std::uint32_t> numbers;
        std::vector<std::array<PolyId, 2>> hidden;
        for (PolyId poly = 0; poly < mesh_.size(); ++poly) {
            progress.step(poly, mesh_.size());
            const SurfaceIndex surface = mesh_.surfaceOf(poly);
            const Vec2 centre = navmesh_.sampler.toLocal(surface, mesh_.centreOf(poly).xy());
            const detail::MeshPoint meshPoint = job_.baked(surface).mesh->meshPointAt(centre, flood_);
            // The strip that fills a gap at a seam lies on no surface.
            const MapRegion region = meshPoint ? regionOf(surface, meshPoint.triangle) : MapRegion{none, poly};
            // To the engine, a point on covered ground is on its cover.
            const PolyId cover = coverOf(poly);
            if (cover != none && navmesh_.sampler.outranks(surface, mesh_.surfaceOf(cover)))
                hidden.push_back({poly, cover});
            const PolyId island = islands_.find(cover == none ? poly : cover);
            const auto [found, isNew] = numbers.try_emplace({region, island}, zones_.size());
            if (isNew) {
                zones_.push_back({region, island, poly});
                firstIn_.try_emplace(region, poly);
            }
            zoneOf_.push_back(found->second);
            if (Zone& zone = zones_[found->second]; mesh_.areaOf(poly) > zone.largestArea) {
                zone.largest = poly;
                zone.largestArea = mesh_.areaOf(poly);
            }
        }
        for (const auto& [poly, cover] : hidden)
            compare(cover, poly, mesh_.centreOf(poly));
    }

    bool mapConnects(const Place& from, const Place& to) {
        const PathQuery query{.from = from, .to = to, .who = {job_.type().id}, .mode = PathMode::Exists};
        return navigator_.findPath(job_.world, query, path_) && path_.status == PathStatus::Found;
    }

    bool engineConnects(PolyId from, PolyId to) {
        if (from == to || arcs_.contains({from, to}))
            return true;
        for (flood_.begin(mesh_.size(), from); !flood_.done() && !flood_.hasSeen(to);) {
            const PolyId island = flood_.take();
            for (auto next = arcs_.lower_bound({island, 0}); next != arcs_.end() && next->first == island; ++next)
                flood_.add(next->second);
        }
        return flood_.hasSeen(to);
    }

    const std::optional<Place>& probeOf(Zone& zone) {
        if (!std::exchange(zone.isProbed, true)) {
            const SurfaceIndex surface = mesh_.surfaceOf(zone.largest);
            const Vec2 centre = navmesh_.sampler.toLocal(surface, mesh_.centreOf(zone.largest).xy());
            const auto fit =
                navigator_.nearestPoint(job_.world, {job_.type().id}, {surface, centre}, 0.02 * job_.type().radius);
            if (const std::optional<Vec2> at = fit ? *fit : std::nullopt)
                zone.probe = Place{job_.map().surfaces[surface].id, *at};
        }
        return zone.probe;
    }

    Vec3 placeBetween(PolyId one, PolyId other) const {
        return mesh_.withHeight(one, mesh_.nearestIn(one, mesh_.nearestIn(other, mesh_.centreOf(one).xy())));
    }

    std::string nameOf(PolyId poly) const { return inQuotes(job_.map().surfaces[mesh_.surfaceOf(poly)].id); }

    void compare(PolyId one, PolyId other, Vec3 place, const Portal* portal = nullptr) {
        if (zoneOf_[one] == zoneOf_[other] || !compared_.insert(std::minmax(zoneOf_[one], zoneOf_[other])).second)
            return;
        for (const auto& [from, to] : {std::pair(one, other), std::pair(other, one)}) {
            Zone& start = zones_[zoneOf_[from]];
            Zone& goal = zones_[zoneOf_[to]];
            const auto& first = probeOf(start);
            const auto& last = probeOf(goal);
            if (!first || !last)
                return;
            const bool isInMap = mapConnects(*first, *last);
            if (isInMap == engineConnects(start.island, goal.island))
                continue;
            if (!reported_.insert(std::minmax(start.island, goal.island)).second)
                return;
            return job_.reportLoss(differenceText(from, to, isInMap, portal), place);
        }
    }

    std::string differenceText(PolyId from, PolyId to, bool isInMap, const Portal* portal) {
        for (const PolyId poly : {from, to})
            if (const PolyId cover = coverOf(poly); cover != none)
                return "the export has " + nameOf(cover) + " in place of " + nameOf(poly) +
                       ", which it overlaps, though the ways to them differ";
        std::string route = mesh_.surfaceOf(from) == mesh_.surfaceOf(to) ? "across " + nameOf(from)
                                                                         : "from " + nameOf(from) + " to " + nameOf(to);
        if (portal)
            route += " by " + inQuotes(portal->id);
        return isInMap ? "the export loses the way " + route : "the export has a way " + route + " that the map lacks";
    }

    void checkPortals(const ProgressRange& progress) {
        const auto& endpoints = job_.world.data().layout->endpoints;
        const double range = 1.5 * job_.type().radius + navmesh_.slack() + job_.map().stepHeight;
        for (std::size_t index = 0; index < endpoints.size(); index += 2) {
            progress.step(index, endpoints.size());
            const auto polyAt = [&](const detail::LinkEndpoint& endpoint) {
                return finder_.nearestOn(endpoint.surface,
                                         navmesh_.sampler.toWorld(endpoint.surface).apply(endpoint.at), range);
            };
            const detail::LinkEndpoint& entry = endpoints[index];
            const PolyId from = polyAt(entry);
            const PolyId to = polyAt(endpoints[index + 1]);
            if (from != none && to != none)
                compare(from, to, job_.world.toWorld(Location{entry.surface, entry.at}),
                        &job_.map().portals[entry.portal]);
        }
    }

    /// Checks that each disabled link will work once a game enables it.
    void checkDisabledLinks() {
        for (std::size_t index = 0; index < navmesh_.links.size(); ++index) {
            const Link& link = navmesh_.links[index];
            if (link.enabled || navmesh_.touchesDisabled(link))
                continue;
            for (const std::size_t end : {0, 1})
                if (const PolyId attached = graph_.linkPolys[index][end];
                    attached == none || islands_.find(attached) != islands_.find(link.ends[end].poly))
                    job_.reportLoss("the link for " + inQuotes(job_.map().portals[link.portal].id) +
                                        " is not tied to " + nameOf(link.ends[end].poly),
                                    link.ends[end].at);
        }
    }

    /// Whether the two polys have the same height at the point of `other` that is nearest to `point`.
    bool areLevelNear(PolyId poly, PolyId other, Vec2 point) const {
        const Vec2 at = mesh_.nearestIn(other, point);
        return std::abs(mesh_.withHeight(other, at).z - mesh_.withHeight(poly, at).z) <= 0.01 * job_.unit();
    }

    /// Where two exported polys overlap at the same height, an engine may put a point on either, so each must lead to
    /// the other. If they coincide throughout, links do not help, since rounding decides which poly a link attaches to.
    void checkOverlaps() {
        const auto isInUse = [&](PolyId poly) {
            return mesh_.isExported(poly) && !navmesh_.isDisabled[mesh_.surfaceOf(poly)];
        };
        std::set<std::pair<PolyId, PolyId>> named;
        for (PolyId poly = 0; poly < mesh_.size(); ++poly) {
            if (!isInUse(poly) || mesh_.surfaceOf(poly) == job_.world.data().layout->world)
                continue;
            const Vec2 centre = mesh_.centreOf(poly).xy();
            const PolyId own = islands_.find(poly);
            for (const PolyId other : finder_.near(centre, 0)) {
                const PolyId island = islands_.find(other);
                if (island == own || !isInUse(other) || mesh_.surfaceOf(other) == mesh_.surfaceOf(poly) ||
                    mesh_.nearestIn(other, centre) != centre || !areLevelNear(poly, other, centre))
                    continue;
                const bool coincide = std::ranges::all_of(mesh_.cornersOf(poly), [&](VertexId corner) {
                    return areLevelNear(poly, other, mesh_.vertices[corner].xy());
                });
                if ((coincide || !engineConnects(own, island) || !engineConnects(island, own)) &&
                    named.insert(std::minmax(own, island)).second)
                    job_.reportLoss("the export has " + nameOf(poly) + " and " + nameOf(other) +
                                        " at one height, so a trip may start or end on the wrong one",
                                    mesh_.withHeight(poly, centre));
            }
        }
    }

    void checkForMissingGround() {
        for (SurfaceIndex surface = 0; surface < job_.map().surfaces.size(); ++surface)
            for (const detail::MeshPoint& seed : navmesh_.seeds[surface])
                if (const Place place{job_.map().surfaces[surface].id, seed.at};
                    !firstIn_.contains(regionOf(surface, seed.triangle)) && mapConnects(place, place))
                    job_.reportLoss("the export has no polygon for a place on " + inQuotes(place.surface) +
                                        " where the agent fits",
                                    job_.world.toWorld(Location{surface, seed.at}));
    }

    Job& job_;
    const ErodedMesh& navmesh_;
    const PolyMesh& mesh_;
    const EngineGraph& graph_;
    PolyFinder finder_;
    detail::DisjointSets islands_;             ///< The sets of polys that the engine joins by shared edges.
    std::set<std::pair<PolyId, PolyId>> arcs_; ///< One-way connections between islands.
    std::vector<Zone> zones_;
    std::vector<std::uint32_t> zoneOf_;
    std::map<MapRegion, PolyId> firstIn_;
    std::set<std::pair<std::uint32_t, std::uint32_t>> compared_; ///< Pairs of zones.
    std::set<std::pair<PolyId, PolyId>> reported_;               ///< Pairs of islands.
    Navigator navigator_;
    Path path_;
    detail::FloodFill flood_;
};

} // namespace

void verifyConnectivity(Job& job, const ErodedMesh& navmesh, const EngineGraph& graph, const ProgressRange& progress) {
    assert(graph.linkPolys.size() == navmesh.links.size());
    ConnectivityVerifier(job, navmesh, graph).run(progress);
}

} // namespace waywright::exports
