#include "portals/hierarchical_search.h"

namespace waywright::detail {

const Route* HierarchicalSearch::findRoute(QueryContext& context, const MeshLocation& from, const MeshLocation& to,
                                           SearchEffort effort) {
    using Pass = PortalGraphSearch::Pass;
    using Verdict = RadiusFitter::Verdict;
    surfaceSearch_.begin(context, to, effort);
    if (context.layout().surfaces[from.surface].endpoints.empty() &&
        SurfaceSearch::isSmallOrUniform(context, from.surface))
        return findOnOneSurface(from, to);
    if (!reachability_.connects(context, from, to, /*optimistic=*/true))
        return nullptr;

    const auto search = [&](Pass pass, Route& route) {
        return graphSearch_.search(context, surfaceSearch_, from, to, effort.shortest, pass, route)
            .value_or(Verdict::Blocked);
    };
    Route* best = &route_;
    Verdict verdict = search(Pass::Quick, route_);
    if (verdict == Verdict::Blocked && !reachability_.connects(context, from, to))
        return nullptr;
    if (verdict != Verdict::Close)
        if (const Verdict careful = search(Pass::Careful, second_);
            careful != Verdict::Blocked && (verdict == Verdict::Blocked || !context.tolls().empty() ||
                                            costOf(context, second_) < costOf(context, route_))) {
            best = &second_;
            verdict = careful;
        }
    if (verdict == Verdict::Blocked && search(Pass::IgnoreCosts, route_) == Verdict::Blocked)
        return nullptr;
    spanOptimizer_.optimize(context, surfaceSearch_, *best);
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
    route_.proved = outcome.proved;
    route_.lowerBound = outcome.lowerBound;
    return outcome.cost < infinity ? &route_ : nullptr;
}

double HierarchicalSearch::costOf(const QueryContext& context, const Route& route) {
    double total = 0;
    for (const RouteLeg& leg : route.legs)
        total += CostField(context.baked(leg.surface), context.areaCosts())
                     .costOf(leg.from, leg.points, leg.to, lineWalker_) +
                 leg.portalCost;
    return total;
}

} // namespace waywright::detail
