#include "route/route_planner.h"

namespace waywright::detail {

const Route* RoutePlanner::plan(Party& party, const Position& from, const Position& to, Diligence diligence) {
    using Pass = PortalSearch::Pass;
    using Verdict = Rounding::Verdict;
    crossings_.begin(party, to, diligence);
    if (party.layout().surfaces[from.surface].stations.empty() && Crossings::isTabulated(party, from.surface))
        return planDirectly(from, to);
    if (!connectivity_.connects(party, from, to, true))
        return nullptr;

    const auto search = [&](Pass pass, Route& route) {
        return search_.search(party, crossings_, from, to, diligence.shortest, pass, route).value_or(Verdict::Blocked);
    };
    Route* best = &route_;
    Verdict verdict = search(Pass::Quick, route_);
    if (verdict == Verdict::Blocked && !connectivity_.connects(party, from, to))
        return nullptr;
    if (verdict != Verdict::Close)
        if (const Verdict careful = search(Pass::Careful, second_);
            careful != Verdict::Blocked &&
            (verdict == Verdict::Blocked || !party.tolls().empty() || costOf(party, second_) < costOf(party, route_))) {
            best = &second_;
            verdict = careful;
        }
    if (verdict == Verdict::Blocked && search(Pass::Plain, route_) == Verdict::Blocked)
        return nullptr;
    tuner_.tune(party, crossings_, *best);
    return best;
}

const Route* RoutePlanner::planDirectly(const Position& from, const Position& to) {
    if (from.surface != to.surface)
        return nullptr;
    route_.legs.clear();
    RouteLeg& leg = route_.legs.grow();
    leg.surface = from.surface;
    leg.from = from.spot;
    leg.to = to.spot;
    leg.exit = none;
    const Crossings::Outcome outcome = crossings_.route(from.surface, from.spot, to.spot, leg.points);
    route_.proved = outcome.proved;
    route_.lowerBound = outcome.lowerBound;
    return outcome.cost < infinity ? &route_ : nullptr;
}

double RoutePlanner::costOf(const Party& party, const Route& route) {
    double total = 0;
    for (const RouteLeg& leg : route.legs)
        total += CostField(party.ground(leg.surface), party.tariff()).costOf(leg.from, leg.points, leg.to, trail_) +
                 leg.portalCost;
    return total;
}

} // namespace waywright::detail
