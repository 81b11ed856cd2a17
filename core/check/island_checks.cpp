#include "region_graph.h"

#include <waywright/base/text.h>

namespace waywright::detail {
namespace {

/// In cells. Smaller pockets are usually just gaps between trees or furniture.
constexpr double minIslandCells = 4;

/// The regions that one agent type can reach from its largest region of the world and from its agents' starts.
class ReachableSet {
public:
    ReachableSet(Inspection& inspection, std::size_t type, std::span<const Location> starts)
        : graph(inspection, type), inWorld(graph.regionsOf(inspection.map.worldIndex())) {
        if (!inWorld.empty())
            graph.spread(std::ranges::max(inWorld, {}, &RegionSize::area).region, reached);
        for (const Location& start : starts)
            if (const auto region = graph.regionAt(start))
                graph.spread(*region, reached);
    }

    bool holds(const Location& location) const {
        const auto region = graph.regionAt(location);
        return region && reached.contains(*region);
    }

    RegionGraph graph;
    std::vector<RegionSize> inWorld;
    std::set<Region> reached;
};

/// Groups the starts of agents and spawners by agent type. The default type always has an entry.
std::map<std::size_t, std::vector<Location>> startsByType(const Inspection& inspection) {
    std::map<std::size_t, std::vector<Location>> starts{{0, {}}};
    const auto add = [&](const auto& list) {
        for (const auto& each : list)
            if (const auto start = inspection.world.locate(each.start))
                starts[inspection.world.findAgentType(each.type).value_or(0)].push_back(*start);
    };
    add(inspection.map.agents);
    add(inspection.map.spawners);
    return starts;
}

/// Returns the surfaces that are reached, or are one working portal away from one that is. The others have a missing or
/// faulty portal, which is reported separately.
std::set<SurfaceIndex> surfacesToSearch(const Inspection& inspection, const std::set<Region>& reached) {
    std::set<SurfaceIndex> entered;
    for (const Region& region : reached)
        entered.insert(region.surface);
    std::set<std::string> faulty;
    for (const Problem& problem : inspection.problems)
        if (problem.subjects.front().kind == Subject::Kind::Portal)
            faulty.insert(problem.subjects.front().id);
    std::set<SurfaceIndex> searched = entered;
    for (const Portal& portal : inspection.map.portals) {
        if (faulty.contains(portal.id))
            continue;
        const SurfaceIndex from = inspection.surfaceOf(portal.from.surface);
        const SurfaceIndex to = inspection.surfaceOf(portal.to.surface);
        if (entered.contains(from))
            searched.insert(to);
        if (entered.contains(to) && !portal.oneWay)
            searched.insert(from);
    }
    return searched;
}

} // namespace

void checkIslands(Inspection& inspection) {
    const Map& map = inspection.map;
    const auto starts = startsByType(inspection);
    ReachableSet range(inspection, 0, starts.at(0));
    std::map<std::size_t, ReachableSet> others;
    const auto othersReach = [&](const Location& location) {
        return std::ranges::any_of(starts, [&](const auto& entry) {
            return entry.first != 0 && !inspection.cancelled() &&
                   others.try_emplace(entry.first, inspection, entry.first, entry.second).first->second.holds(location);
        });
    };

    const std::set<SurfaceIndex> searched = surfacesToSearch(inspection, range.reached);
    for (const SurfaceIndex index : searched) {
        if (!inspection.reportProgress(index, map.surfaces.size()))
            return;
        const Surface& surface = map.surfaces[index];
        const double cellArea = surface.cellSize * surface.cellSize;
        for (const RegionSize& size : surface.parent.empty() ? range.inWorld : range.graph.regionsOf(index)) {
            if (size.area < minIslandCells * cellArea * (1 - 1e-9) || range.reached.contains(size.region))
                continue;
            const auto stand = inspection.fitNear(0, {index, size.middle}, 2 * map.agentTypes.front().radius);
            if (!stand || range.graph.regionAt({index, *stand}) != size.region || othersReach({index, *stand}))
                continue;
            inspection.problems.push_back({Severity::Warning,
                                           ProblemKind::UnreachableIsland,
                                           "An area of " + formatNumber(size.area / cellArea, 0) + " cells on " +
                                               inQuotes(surface.id) + " cannot be reached.",
                                           {{Subject::Kind::Surface, surface.id}},
                                           {surface.id, *stand}});
            // Regions that are reached only through this island are part of the same problem.
            range.graph.spread(size.region, range.reached);
        }
    }
}

} // namespace waywright::detail
