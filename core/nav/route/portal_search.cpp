#include "route/portal_search.h"
#include "trace/tracer.h"

namespace waywright::detail {

std::optional<Rounding::Verdict> PortalSearch::search(Party& party, Crossings& crossings, const Position& from,
                                                      const Position& to, bool exact, Pass pass, Route& route) {
    party_ = &party;
    crossings_ = &crossings;
    goal_ = to;
    rules_ = {.exact = exact, .careful = pass == Pass::Careful};
    pass_ = pass;
    isProved_ = exact && party.tolls().empty();
    directBound_ = 0;
    open_.clear();
    landings_.clear();
    walks_.clear();
    fronts_.clear();
    bestAt_.reset(party.layout().stations.size());
    bestAtGoal_ = infinity;
    estimate_.begin(party, crossings, from, to, exact);

    for (land({from, none, 0, 0, none});;) {
        double key = open_.empty() ? infinity : open_.top().key;
        double nextKey = infinity;
        std::uint32_t leading = none;
        for (std::uint32_t front = 0; front < fronts_.size(); ++front) {
            const double own = fronts_[front].nextKey();
            nextKey = std::min(nextKey, std::max(key, own));
            leading = own < key ? front : leading;
            key = std::min(key, own);
        }
        if (leading != none) {
            fronts_[leading].spreadUpTo(nextKey);
            collect(leading, 0);
            continue;
        }
        if (open_.empty())
            return std::nullopt;
        party.meter.spend(1);
        const std::uint32_t walk = open_.pop().index;
        const Wavefront::Arrival arrival = walks_[walk].arrival;
        if (arrival.cost > bestAt(arrival.target))
            continue;
        if (!walks_[walk].isMeasured) {
            measure(walk);
        } else if (arrival.target != goal) {
            enterPortal(walk, key);
        } else {
            route.proved = isProved_;
            route.lowerBound =
                std::max(estimate_.at(from.surface, from.spot.at), landings_.size() == 1 ? directBound_ : 0);
            return unroll(walk, route);
        }
    }
}

void PortalSearch::land(const Landing& landing) {
    const auto index = static_cast<std::uint32_t>(landings_.size());
    landings_.push_back(landing);
    const SurfaceIndex surface = landing.position.surface;
    if (pass_ == Pass::Plain || Crossings::isTabulated(*party_, surface))
        return offerWalks(index);
    const std::uint32_t front = frontOn(surface);
    fronts_[front].addSource(landing.position.spot, landing.cost, index);
    collect(front, landing.key);
}

void PortalSearch::offerWalks(std::uint32_t landing) {
    const auto& [position, station, cost, key, via] = landings_[landing];
    const double rate = CostField(party_->ground(position.surface), party_->tariff()).cheapest();
    for (std::size_t slot = 0, count = party_->layout().surfaces[position.surface].stations.size(); slot <= count;
         ++slot) {
        const std::uint32_t target = slot < count ? party_->layout().surfaces[position.surface].stations[slot] : goal;
        if (target == goal ? position.surface != goal_.surface : target == station || !party_->mayEnter(target))
            continue;
        const Spot spot = spotOf(target);
        const double bound = cost + rate * distance(position.spot.at, spot.at);
        if (!spot || bound >= bestAt(target))
            continue;
        walks_.push_back({landing, none, {target, bound}, false});
        queue(static_cast<std::uint32_t>(walks_.size() - 1), restFrom(target, position.surface), key);
    }
}

double PortalSearch::restFrom(std::uint32_t target, SurfaceIndex surface) {
    return target == goal ? 0 : estimate_.at(surface, party_->standAt(target).at);
}

void PortalSearch::queue(std::uint32_t walk, double rest, double leastKey) {
    open_.push(std::max(leastKey, walks_[walk].arrival.cost + rest * (1 + Wavefront::greedOf(rules_))), walk);
}

Crossings::Outcome PortalSearch::cross(SurfaceIndex surface, Spot from, Spot to, std::vector<Vec2>& points) {
    return pass_ == Pass::Plain ? crossings_->routeShortest(surface, from, to, points)
                                : crossings_->route(surface, from, to, points);
}

void PortalSearch::measure(std::uint32_t walk) {
    Wavefront::Arrival& arrival = walks_[walk].arrival;
    const Landing& landing = landings_[walks_[walk].landing];
    const SurfaceIndex surface = landing.position.surface;
    Crossings::Outcome outcome;
    if (landing.station == none || pass_ == Pass::Plain)
        outcome = cross(surface, landing.position.spot, spotOf(arrival.target), unused_);
    else if (arrival.target == goal)
        outcome = crossings_->toGoal(landing.station);
    else
        outcome = {crossings_->between(landing.station, arrival.target),
                   party_->radius() == 0 && CostField(party_->ground(surface), party_->tariff()).isEven()};
    isProved_ = isProved_ && outcome.proved;
    if (landing.station == none && arrival.target == goal)
        directBound_ = outcome.lowerBound;
    arrival.cost = landing.cost + outcome.cost;
    if (arrival.cost < bestAt(arrival.target)) {
        bestAt(arrival.target) = arrival.cost;
        walks_[walk].isMeasured = true;
        queue(walk, restFrom(arrival.target, surface), landing.key);
    }
}

void PortalSearch::enterPortal(std::uint32_t walk, double key) {
    const StationId entry = walks_[walk].arrival.target;
    const StationId exit = entry ^ 1U;
    const Station& station = party_->layout().stations[entry];
    const Portal& portal = party_->map().portals[station.portal];
    isProved_ = isProved_ && portal.from.isPoint() && portal.to.isPoint();
    const Spot spot = party_->standAt(exit);
    if (!spot)
        return;
    const SurfaceIndex surface = party_->layout().stations[exit].surface;
    double cost = walks_[walk].arrival.cost + party_->portalCost(entry);
    if (Tracer* tracer = party_->meter.activeTracer()) [[unlikely]]
        tracer->portal(portal.id, {surface, spot.at}, cost);
    if (!party_->tolls().empty())
        cost += std::max(party_->tollAt(station.surface, station.at), party_->tollAt(surface, spot.at));
    if (cost < bestAt(exit)) {
        bestAt(exit) = cost;
        land({{surface, spot}, exit, cost, key, walk});
    }
}

std::uint32_t PortalSearch::frontOn(SurfaceIndex surface) {
    const auto index =
        static_cast<std::uint32_t>(std::ranges::find(fronts_, surface, &Wavefront::surface) - fronts_.begin());
    if (index == fronts_.size()) {
        Wavefront& front = fronts_.grow();
        estimate_.describe(surface, front.outlook());
        Wavefront::Rules rules = rules_;
        rules.withStations = !party_->layout().surfaces[surface].stations.empty();
        front.begin(*party_, surface, surface == goal_.surface ? goal_.spot : Spot{}, rules);
        isProved_ = isProved_ && front.isEven() && party_->radius() == 0;
    }
    return index;
}

void PortalSearch::collect(std::uint32_t front, double key) {
    for (const Wavefront::Arrival& arrival : fronts_[front].arrivals()) {
        if (arrival.cost >= bestAt(arrival.target))
            continue;
        bestAt(arrival.target) = arrival.cost;
        if (arrival.target != goal && !party_->mayEnter(arrival.target))
            continue;
        walks_.push_back({none, front, arrival, true});
        const double rest = arrival.target == goal ? 0 : fronts_[front].outlook().at(spotOf(arrival.target).at);
        queue(static_cast<std::uint32_t>(walks_.size() - 1), rest, key);
    }
    fronts_[front].arrivals().clear();
}

Rounding::Verdict PortalSearch::unroll(std::uint32_t walk, Route& route) {
    auto worst = Rounding::Verdict::Close;
    route.legs.clear();
    while (walk != none) {
        const auto& [known, front, arrival, isMeasured] = walks_[walk];
        RouteLeg& leg = route.legs.grow();
        leg.to = spotOf(arrival.target);
        const Landing& landing =
            landings_[front == none ? known : fronts_[front].trace(arrival, leg.to.at, waypoints_)];
        leg.surface = landing.position.surface;
        leg.from = landing.position.spot;
        leg.exit = arrival.target == goal ? none : arrival.target;
        leg.fraction = leg.exit == none ? 0 : party_->layout().stations[leg.exit].fraction;
        leg.portalCost = leg.exit == none ? 0 : party_->portalCost(leg.exit);
        if (front == none)
            cross(leg.surface, leg.from, leg.to, leg.points);
        else
            worst = std::max(worst, rounding_.round(*party_, leg.surface, leg.from, leg.to, waypoints_, leg.points));
        walk = landing.via;
    }
    std::ranges::reverse(route.legs);
    return worst;
}

} // namespace waywright::detail
