#include "portals/hierarchical_search.h"

#include "query/tracer.h"

namespace waywright::detail {
namespace {

/// Returns the world surface without its small obstacles, if that can stand in for the meshes that the query searches.
const BakedSurface* bareWorldFor(const QueryContext& context) {
    const SurfaceIndex world = context.layout().world;
    if (context.areaCosts().exclusion || context.baked(world).weldedMesh ||
        SurfaceSearch::isSmallOrUniform(context, world) ||
        (context.radius() == 0 && context.mesh(world).mayHaveThinWalls()))
        return nullptr;
    const Landmarks* const landmarks = context.landmarks();
    return landmarks ? landmarks->bare() : nullptr;
}

} // namespace

const Route* HierarchicalSearch::findRoute(QueryContext& context, const MeshLocation& from,
                                           std::span<const MeshLocation> goals, SearchEffort effort) {
    using Pass = PortalGraphSearch::Pass;
    surfaceSearch_.begin(context, goals.front(), effort);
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
    const double tolerated = toleratedExcessFor(effort.shortest);
    double cost = infinity;
    // Keeps the pass's route if it is the best so far. Returns whether no route can be much better than the best.
    const auto settles = [&](Pass pass, const BakedSurface* bare) {
        const double enough = cost < infinity ? cost - tolerated / (1 + tolerated) * (cost - route_.tolls) : infinity;
        graphSearch_.search(context, surfaceSearch_, {from, goals, &tolls_, effort.shortest, pass, enough, bare},
                            trial_);
        const double bound = trial_.estimate;
        const double tolls = trial_.tolls;
        if (bound + trial_.excess < cost) {
            cost = bound + trial_.excess;
            std::swap(route_, trial_);
        }
        return cost < infinity && (bound == infinity || cost - bound <= tolerated * (bound - tolls));
    };
    const auto remark = [&](std::string_view text) {
        if (Tracer* tracer = context.meter.activeTracer())
            tracer->remark(text);
    };
    bool isSettled = false;
    if (const BakedSurface* const bare = effort.shortest ? nullptr : bareWorldFor(context)) {
        remark("The first search ignores small obstacles, and its way is then led around them.");
        isSettled = settles(Pass::Point, bare);
        if (!isSettled)
            remark("Going around them costs too much, so the search runs again among the obstacles.");
    }
    isSettled = isSettled || settles(Pass::Point, nullptr);
    if (cost == infinity && !connects(/*optimistic=*/false))
        return nullptr;
    if (!isSettled) {
        remark("The agent's disc cannot follow that way as cheaply, so the search runs again over only the ground on "
               "which it fits.");
        settles(Pass::Disc, nullptr);
    }
    if (cost == infinity)
        settles(Pass::IgnoreCosts, nullptr);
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
