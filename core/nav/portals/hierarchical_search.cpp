#include "portals/hierarchical_search.h"

#include "query/tracer.h"

namespace waywright::detail {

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
    const auto search = [&](Pass pass, double limit, Route& route) {
        graphSearch_.search(context, surfaceSearch_, {from, goals, &tolls_, effort.shortest, pass, limit}, route);
        return route.estimate + route.excess;
    };
    Route* best = &route_;
    double cost = search(Pass::Point, infinity, route_);
    if (cost == infinity && !connects(/*optimistic=*/false))
        return nullptr;
    if (cost == infinity || !isCloseToBound(route_.excess, route_.estimate - route_.tolls, effort.shortest)) {
        if (Tracer* tracer = context.meter.activeTracer())
            tracer->remark("The agent's disc cannot follow that way as cheaply, so the search runs again over only "
                           "the ground on which it fits.");
        if (const double eroded = search(Pass::Disc, cost, second_); eroded < cost) {
            best = &second_;
            cost = eroded;
        }
    }
    if (cost == infinity && search(Pass::IgnoreCosts, infinity, route_) == infinity)
        return nullptr;
    spanOptimizer_.optimize(context, surfaceSearch_, tolls_, *best);
    return best;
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
