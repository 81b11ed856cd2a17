#include "godot/scene.h"

#include <waywright/base/disjoint_sets.h>
#include <waywright/base/min_heap.h>

#include <map>

namespace waywright::exports {
namespace {

/// The poly to which Godot attaches a link's end: the nearest within the link radius, enabled or not. Rounding decides
/// a tie in Godot, so the intended poly is assumed to lose it.
PolyId attachedPoly(const Scene& scene, PolyFinder& finder, const Point& end, PolyId intended) {
    const PolyMesh& mesh = scene.placed;
    const Vec3 point = fromYUp(end);
    double smallest = scene.linkRadius();
    PolyId nearest = none;
    for (const PolyId poly : finder.near(point.xy(), smallest)) {
        if (!mesh.isExported(poly))
            continue;
        const Vec3 on = mesh.withHeight(poly, mesh.nearestIn(poly, point.xy()));
        const double rounding = poly == intended ? 2e-7 * length(point.xy()) + 1e-9 : 0;
        if (const double gap = rounding + (scene.dimensions == 3 ? distance(on, point) : distance(on.xy(), point.xy()));
            gap < smallest) {
            smallest = gap;
            nearest = poly;
        }
    }
    return nearest;
}

/// A model of Godot's A*, which enters each polygon at the point nearest to where it entered the previous one.
class GodotSearch {
public:
    GodotSearch(const Job& job, const ErodedMesh& navmesh, const Scene& scene) : mesh_(scene.placed) {
        for (std::size_t terrain = 0; terrain < job.map().terrains.size(); ++terrain)
            costs_.push_back(scene.travelCost(job, static_cast<TerrainIndex>(terrain)));
        for (std::size_t index = 0; index < navmesh.links.size(); ++index) {
            Link link = navmesh.links[index];
            for (const std::size_t end : {0, 1})
                link.ends[end].at = fromYUp(scene.linkEnds[index][end]);
            for (std::size_t end = 0; link.enabled && end < (link.oneWay ? 1U : 2U); ++end)
                links_.emplace(link.ends[end].poly, std::array{link.ends[end], link.ends[1 - end]});
        }
    }

    bool arrives(PolyId start, PolyId goal) {
        goal_ = mesh_.centreOf(goal).xy();
        visits_.reset(mesh_.size());
        open_.clear();
        offer(start, mesh_.centreOf(start).xy(), 0);
        for (int searched = 0; !open_.empty() && searched < maxPolysSearched;) {
            const PolyId poly = open_.pop().index;
            if (poly == goal)
                return true;
            if (std::exchange(visits_.at(poly, {}).isDone, true))
                continue;
            ++searched;
            const Visit visit = visits_.get(poly, {});
            const auto costTo = [&](Vec2 exit) { return visit.cost + costOf(poly) * distance(visit.entry, exit); };
            for (std::size_t side = 0; side < mesh_.polys[poly].count; ++side)
                if (const PolyId next = mesh_.neighboursOf(poly)[side]; mesh_.isExported(next)) {
                    const Vec2 exit = nearestPoint(mesh_.edge(poly, side), visit.entry);
                    offer(next, exit, costTo(exit));
                }
            for (auto [link, last] = links_.equal_range(poly); link != last; ++link, ++searched) {
                const auto& [from, to] = link->second;
                offer(to.poly, to.at.xy(), costTo(from.at.xy()) + distance(from.at, to.at));
            }
        }
        return false;
    }

private:
    struct Visit {
        double cost = infinity;
        Vec2 entry;
        bool isDone = false;
    };

    double costOf(PolyId poly) const { return costs_[mesh_.polys[poly].label.terrain]; }

    void offer(PolyId poly, Vec2 entry, double cost) {
        if (cost >= visits_.get(poly, {}).cost)
            return;
        visits_.set(poly, {cost, entry});
        open_.push(cost + costOf(poly) * distance(entry, goal_), poly);
    }

    const PolyMesh& mesh_;
    std::vector<double> costs_;
    std::multimap<PolyId, std::array<LinkEnd, 2>> links_;
    Vec2 goal_;
    detail::StampedArray<Visit> visits_;
    detail::MinHeap open_;
};

/// The polys of the largest island that lie farthest in each of eight directions.
std::vector<PolyId> farEndsOf(const PolyMesh& mesh, const EngineGraph& graph) {
    detail::DisjointSets islands(mesh.size());
    for (const auto& [one, other] : graph.edges)
        islands.join(one, other);
    std::vector<std::uint32_t> sizes(mesh.size());
    for (PolyId poly = 0; poly < mesh.size(); ++poly)
        sizes[islands.find(poly)] += mesh.isExported(poly) ? 1 : 0;
    const auto largest = static_cast<PolyId>(std::ranges::max_element(sizes) - sizes.begin());
    std::vector<PolyId> ends;
    for (const Vec2 direction : {Vec2{1, 0}, {-1, 0}, {0, 1}, {0, -1}, {1, 1}, {-1, -1}, {1, -1}, {-1, 1}}) {
        PolyId& end = ends.emplace_back(largest);
        for (PolyId poly = largest; poly < mesh.size(); ++poly)
            if (dot(direction, mesh.edge(poly, 0).a - mesh.edge(end, 0).a) > 0 && islands.find(poly) == largest)
                end = poly;
    }
    return ends;
}

} // namespace

EngineGraph graphInGodot(const ErodedMesh& navmesh, const Scene& scene) {
    EngineGraph graph{.edges = weldByCells(navmesh.mesh, scene.regions, scene.points, scene.mergeCell())};
    // Disabled floors count as connected within themselves, but not to the enabled surfaces.
    std::erase_if(graph.edges, [&](const auto& edge) {
        return navmesh.isDisabled[navmesh.mesh.surfaceOf(edge[0])] !=
               navmesh.isDisabled[navmesh.mesh.surfaceOf(edge[1])];
    });
    PolyFinder finder(scene.placed);
    for (std::size_t index = 0; index < navmesh.links.size(); ++index) {
        const PolyId start = attachedPoly(scene, finder, scene.linkEnds[index][0], navmesh.links[index].ends[0].poly);
        const PolyId end = attachedPoly(scene, finder, scene.linkEnds[index][1], navmesh.links[index].ends[1].poly);
        graph.linkPolys.push_back({start, end});
        if (!navmesh.links[index].enabled || start == none || end == none)
            continue;
        graph.arcs.push_back({start, end});
        if (!navmesh.links[index].oneWay)
            graph.arcs.push_back({end, start});
    }
    return graph;
}

std::optional<std::array<Vec3, 2>> tripPastSearchLimit(const Job& job, const ErodedMesh& navmesh, const Scene& scene,
                                                       const EngineGraph& graph, const ProgressRange& progress) {
    const std::vector<PolyId> ends = farEndsOf(navmesh.mesh, graph);
    GodotSearch search(job, navmesh, scene);
    for (const PolyId start : ends)
        for (const PolyId goal : ends) {
            progress.report(0);
            if (!search.arrives(start, goal))
                return std::array{navmesh.mesh.centreOf(start), navmesh.mesh.centreOf(goal)};
        }
    return std::nullopt;
}

} // namespace waywright::exports
