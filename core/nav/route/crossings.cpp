#include "route/crossings.h"

#include "trace/tracer.h"
#include <utility>

namespace waywright::detail {

bool Crossings::isTabulated(const Party& party, SurfaceIndex surface) {
    constexpr std::uint32_t mostUnevenTriangles = 400;
    const std::size_t stations = party.layout().surfaces[surface].stations.size();
    if (stations > StationTable::mostTabulated || party.hasTolls(surface))
        return false;
    const CostField field(party.ground(surface), party.tariff());
    return field.isEven() || (surface != party.layout().world && field.mesh().triangles.size() <= mostUnevenTriangles);
}

void Crossings::begin(Party& party, const Position& goal, Diligence diligence) {
    party_ = &party;
    goal_ = goal;
    diligence_ = diligence;
    toGoal_.reset(StationTable::mostTabulated);
}

Crossings::Outcome Crossings::routeShortest(SurfaceIndex surface, Spot from, Spot to, std::vector<Vec2>& points) {
    const Ground& ground = party_->ground(surface);
    points.assign(1, from.at);
    const auto outcome =
        router_.route(party_->meshToSearch(surface), from, to, party_->radius(), diligence_, party_->meter, points);
    if (!outcome.found)
        return {infinity, true, infinity};
    const CostField field(ground, party_->tariff());
    const double length = polylineLength(points);
    if (Tracer* tracer = party_->meter.activeTracer())
        tracer->pulled(points, "Pulled taut round the corners, the way has the length", length);
    return {field.isEven() ? field.cheapest() * length : field.costOf(from, points, to, trail_),
            outcome.proved && field.isEven(), field.cheapest() * std::min(length, outcome.lowerBound)};
}

Crossings::Outcome Crossings::route(SurfaceIndex surface, Spot from, Spot to, std::vector<Vec2>& points) {
    Outcome best = routeShortest(surface, from, to, points);
    const CostField field(party_->ground(surface), party_->tariff());
    if (field.isEven() || best.lowerBound == infinity)
        return best;
    if (Tracer* tracer = party_->meter.activeTracer())
        tracer->remark("Terrains differ in cost here, so a cost front looks for a cheaper way than the shortest.");
    Outlook& outlook = wavefront_.outlook();
    outlook.beacons.assign(1, {to.at});
    outlook.rate = field.cheapest();
    wavefront_.begin(*party_, surface, to, {.exact = diligence_.shortest, .careful = true, .withStations = false});
    wavefront_.addSource(from, 0, 0);
    Wavefront::Arrival cheapest{none, best.cost};
    do {
        for (const Wavefront::Arrival& arrival : wavefront_.arrivals())
            cheapest = arrival.cost < cheapest.cost ? arrival : cheapest;
        wavefront_.arrivals().clear();
        wavefront_.spreadUpTo(cheapest.cost);
    } while (!wavefront_.arrivals().empty());
    if (cheapest.target == none)
        return best;
    wavefront_.trace(cheapest, to.at, waypoints_);
    if (rounding_.round(*party_, surface, from, to, waypoints_, trial_) != Rounding::Verdict::Blocked)
        if (const double cost = field.costOf(from, trial_, to, trail_); cost < best.cost) {
            best.cost = cost;
            points = trial_;
        }
    return best;
}

double Crossings::between(StationId from, StationId to) {
    const Station& first = party_->layout().stations[std::min(from, to)];
    const Station& second = party_->layout().stations[std::max(from, to)];
    return party_->tableOf(first.surface).crossing(first.slot, second.slot, [&] {
        // The entry, and the steps counted, must not depend on which query came first.
        constexpr Diligence standard{true, 200};
        const Diligence own = std::exchange(diligence_, standard);
        const WorkMeter::Mute mute(party_->meter);
        const double cost =
            route(first.surface, party_->standAt(std::min(from, to)), party_->standAt(std::max(from, to)), unused_)
                .cost;
        diligence_ = own;
        return cost;
    });
}

Crossings::Outcome Crossings::toGoal(StationId from) {
    const std::uint32_t slot = party_->layout().stations[from].slot;
    if (!toGoal_.has(slot))
        toGoal_.set(slot, route(goal_.surface, party_->standAt(from), goal_.spot, unused_));
    return toGoal_.get(slot, {});
}

} // namespace waywright::detail
