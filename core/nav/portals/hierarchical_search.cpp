#include "portals/hierarchical_search.h"

#include "query/tracer.h"

namespace waywright::detail {
namespace {

/// A path may cost this share more than the roadmap's bound, which is tighter than a Wavefront's.
constexpr double roadmapExcess = 0.025;
/// That bound can be too high by this share of the cost of going from one node of a border to the next.
constexpr double roadmapDoubt = 0.03;

} // namespace

const Route* HierarchicalSearch::findRoute(QueryContext& context, const MeshLocation& from,
                                           std::span<const MeshLocation> goals, SearchEffort effort) {
    using Pass = PortalGraphSearch::Pass;
    surfaceSearch_.begin(context, effort);
    if (goals.size() == 1 && context.layout().surfaces[from.surface].endpoints.empty() &&
        SurfaceSearch::isSmallOrUniform(context, from.surface))
        return findOnOneSurface(from, goals.front());
    const auto connects = [&](bool optimistic) {
        return std::ranges::any_of(
            goals, [&](const MeshLocation& goal) { return reachability_.connects(context, from, goal, optimistic); });
    };
    if (!connects(/*optimistic=*/true))
        return nullptr;

    tolls_.begin(context, from, goals.size() == 1 ? goals.front() : MeshLocation{});
    const Roadmap* const roadmap = graphSearch_.aim(context, surfaceSearch_, {from, goals, &tolls_, effort.shortest});
    double cost = infinity;
    // Keeps the pass's route if it is the best so far. Returns whether no route can be much better than the best.
    const auto settles = [&](Pass pass) {
        const bool isOnRoadmap = pass == Pass::Roadmap || pass == Pass::Detours;
        const double tolerated = isOnRoadmap ? roadmapExcess : toleratedExcessFor(effort.shortest);
        const double doubt = isOnRoadmap ? roadmapDoubt * roadmap->highestCost * roadmap->spacing : 0;
        const double enough =
            cost < infinity ? cost + doubt - tolerated / (1 + tolerated) * (cost - route_.tolls) : infinity;
        graphSearch_.search({from, goals, &tolls_, effort.shortest, pass, enough}, trial_);
        const double bound = trial_.estimate;
        const double tolls = trial_.tolls;
        if (bound + trial_.excess < cost) {
            cost = bound + trial_.excess;
            std::swap(route_, trial_);
        }
        return cost < infinity && (bound == infinity || cost + doubt - bound <= tolerated * (bound - tolls));
    };
    const auto remark = [&](std::string_view text) {
        if (Tracer* tracer = context.meter.activeTracer())
            tracer->remark(text);
    };
    bool isSettled = false;
    if (roadmap) {
        remark("The search runs over the roadmap, which has no small obstacles. Its way is then led around them.");
        isSettled = settles(Pass::Roadmap);
        if (cost == infinity && !connects(/*optimistic=*/false))
            return nullptr;
        if (!isSettled)
            remark("That way costs more than the roadmap said, so the search runs again and pays for each detour.");
        isSettled = isSettled || settles(Pass::Detours);
        if (!isSettled)
            remark("A cheaper way may still exist, so a cost front spreads over the triangles.");
    }
    isSettled = isSettled || settles(Pass::Point);
    if (cost == infinity && !connects(/*optimistic=*/false))
        return nullptr;
    if (!isSettled) {
        remark("The agent's disc cannot follow that way as cheaply, so the search runs again over only the ground on "
               "which it fits.");
        settles(Pass::Disc);
    }
    if (cost == infinity)
        settles(Pass::IgnoreCosts);
    if (cost == infinity)
        return nullptr;
    spanOptimizer_.optimize(context, surfaceSearch_, tolls_, route_);
    return &route_;
}

const Route* HierarchicalSearch::findOnOneSurface(const MeshLocation& from, const MeshLocation& to) {
    if (from.surface != to.surface)
        return nullptr;
    route_.legs.clear();
    RouteLeg& leg = route_.legs.grow();
    leg.surface = from.surface;
    leg.from = from.meshPoint;
    leg.to = to.meshPoint;
    leg.exit = none;
    const SurfaceSearch::Outcome outcome = surfaceSearch_.route(from.surface, from.meshPoint, to.meshPoint, leg.points);
    route_.goal = 0;
    route_.tolls = 0;
    route_.proved = outcome.proved;
    route_.lowerBound = outcome.lowerBound;
    return outcome.cost < infinity ? &route_ : nullptr;
}

} // namespace waywright::detail
