#include "route/route_planner.h"

#include "route/cost_field.h"

namespace waywright::detail {

const Route* RoutePlanner::plan(Party& party, const Position& from, const Position& to, Effort effort) {
    route_.legs.clear();
    RouteLeg& leg = route_.legs.grow();
    leg.surface = from.surface;
    leg.from = from.spot;
    leg.points.assign(1, from.spot.at);
    if (from.surface != to.surface)
        return nullptr;
    const auto outcome =
        router_.route(party.mesh(from.surface), from.spot, to.spot, party.radius(), effort, leg.points);
    route_.proved = outcome.proved;
    route_.lowerBound = outcome.lowerBound * CostField(party.ground(from.surface), party.tariff()).cheapest();
    return outcome.found ? &route_ : nullptr;
}

} // namespace waywright::detail
