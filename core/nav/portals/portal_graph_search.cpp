#include "portals/portal_graph_search.h"

#include "query/tracer.h"

namespace waywright::detail {

std::optional<RadiusFitter::Verdict> PortalGraphSearch::search(QueryContext& context, SurfaceSearch& surfaceSearch,
                                                               const MeshLocation& from, const MeshLocation& to,
                                                               bool exact, Pass pass, Route& route) {
    context_ = &context;
    surfaceSearch_ = &surfaceSearch;
    goal_ = to;
    rules_ = {.exact = exact, .careful = pass == Pass::Careful};
    pass_ = pass;
    isProved_ = exact && context.tolls().empty();
    directBound_ = 0;
    open_.clear();
    landings_.clear();
    walks_.clear();
    fronts_.clear();
    bestAt_.reset(context.layout().endpoints.size());
    bestAtGoal_ = infinity;
    heuristic_.begin(context, surfaceSearch, from, to, exact);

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
        context.meter.spend(1);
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
                std::max(heuristic_.at(from.surface, from.meshPoint.at), landings_.size() == 1 ? directBound_ : 0);
            return unroll(walk, route);
        }
    }
}

void PortalGraphSearch::land(const Landing& landing) {
    const auto index = static_cast<std::uint32_t>(landings_.size());
    landings_.push_back(landing);
    const SurfaceIndex surface = landing.position.surface;
    if (pass_ == Pass::IgnoreCosts || SurfaceSearch::isSmallOrUniform(*context_, surface))
        return offerWalks(index);
    const std::uint32_t front = frontOn(surface);
    fronts_[front].addSource(landing.position.meshPoint, landing.cost, index);
    collect(front, landing.key);
}

void PortalGraphSearch::offerWalks(std::uint32_t landing) {
    const auto& [position, endpoint, cost, key, via] = landings_[landing];
    const double rate = CostField(context_->baked(position.surface), context_->areaCosts()).cheapest();
    for (std::size_t slot = 0, count = context_->layout().surfaces[position.surface].endpoints.size(); slot <= count;
         ++slot) {
        const std::uint32_t target =
            slot < count ? context_->layout().surfaces[position.surface].endpoints[slot] : goal;
        if (target == goal ? position.surface != goal_.surface : target == endpoint || !context_->mayEnter(target))
            continue;
        const MeshPoint meshPoint = meshPointOf(target);
        const double bound = cost + rate * distance(position.meshPoint.at, meshPoint.at);
        if (!meshPoint || bound >= bestAt(target))
            continue;
        walks_.push_back({landing, none, {target, bound}, false});
        queue(static_cast<std::uint32_t>(walks_.size() - 1), restFrom(target, position.surface), key);
    }
}

double PortalGraphSearch::restFrom(std::uint32_t target, SurfaceIndex surface) {
    return target == goal ? 0 : heuristic_.at(surface, context_->standAt(target).at);
}

void PortalGraphSearch::queue(std::uint32_t walk, double rest, double minKey) {
    open_.push(std::max(minKey, walks_[walk].arrival.cost + rest * (1 + Wavefront::extraHeuristicWeightOf(rules_))),
               walk);
}

SurfaceSearch::Outcome PortalGraphSearch::cross(SurfaceIndex surface, MeshPoint from, MeshPoint to,
                                                std::vector<Vec2>& points) {
    return pass_ == Pass::IgnoreCosts ? surfaceSearch_->routeShortest(surface, from, to, points)
                                      : surfaceSearch_->route(surface, from, to, points);
}

void PortalGraphSearch::measure(std::uint32_t walk) {
    Wavefront::Arrival& arrival = walks_[walk].arrival;
    const Landing& landing = landings_[walks_[walk].landing];
    const SurfaceIndex surface = landing.position.surface;
    SurfaceSearch::Outcome outcome;
    if (landing.endpoint == none || pass_ == Pass::IgnoreCosts)
        outcome = cross(surface, landing.position.meshPoint, meshPointOf(arrival.target), unused_);
    else if (arrival.target == goal)
        outcome = surfaceSearch_->toGoal(landing.endpoint);
    else
        outcome = {surfaceSearch_->between(landing.endpoint, arrival.target),
                   context_->radius() == 0 && CostField(context_->baked(surface), context_->areaCosts()).isUniform()};
    isProved_ = isProved_ && outcome.proved;
    if (landing.endpoint == none && arrival.target == goal)
        directBound_ = outcome.lowerBound;
    arrival.cost = landing.cost + outcome.cost;
    if (arrival.cost < bestAt(arrival.target)) {
        bestAt(arrival.target) = arrival.cost;
        walks_[walk].isMeasured = true;
        queue(walk, restFrom(arrival.target, surface), landing.key);
    }
}

void PortalGraphSearch::enterPortal(std::uint32_t walk, double key) {
    const EndpointId entry = walks_[walk].arrival.target;
    const EndpointId exit = farSide(entry);
    const LinkEndpoint& endpoint = context_->layout().endpoints[entry];
    const Portal& portal = context_->map().portals[endpoint.portal];
    isProved_ = isProved_ && portal.from.isPoint() && portal.to.isPoint();
    const MeshPoint meshPoint = context_->standAt(exit);
    if (!meshPoint)
        return;
    const SurfaceIndex surface = context_->layout().endpoints[exit].surface;
    double cost = walks_[walk].arrival.cost + context_->portalCost(entry);
    if (Tracer* tracer = context_->meter.activeTracer()) [[unlikely]]
        tracer->portal(portal.id, {surface, meshPoint.at}, cost);
    if (!context_->tolls().empty())
        cost += std::max(context_->tollAt(endpoint.surface, endpoint.at), context_->tollAt(surface, meshPoint.at));
    if (cost < bestAt(exit)) {
        bestAt(exit) = cost;
        land({{surface, meshPoint}, exit, cost, key, walk});
    }
}

std::uint32_t PortalGraphSearch::frontOn(SurfaceIndex surface) {
    const auto index =
        static_cast<std::uint32_t>(std::ranges::find(fronts_, surface, &Wavefront::surface) - fronts_.begin());
    if (index == fronts_.size()) {
        Wavefront& front = fronts_.grow();
        heuristic_.describe(surface, front.heuristic());
        Wavefront::Rules rules = rules_;
        rules.withEndpoints = !context_->layout().surfaces[surface].endpoints.empty();
        front.begin(*context_, surface, surface == goal_.surface ? goal_.meshPoint : MeshPoint{}, rules);
        isProved_ = isProved_ && front.isUniform() && context_->radius() == 0;
    }
    return index;
}

void PortalGraphSearch::collect(std::uint32_t front, double key) {
    for (const Wavefront::Arrival& arrival : fronts_[front].arrivals()) {
        if (arrival.cost >= bestAt(arrival.target))
            continue;
        bestAt(arrival.target) = arrival.cost;
        if (arrival.target != goal && !context_->mayEnter(arrival.target))
            continue;
        walks_.push_back({none, front, arrival, true});
        const double rest = arrival.target == goal ? 0 : fronts_[front].heuristic().at(meshPointOf(arrival.target).at);
        queue(static_cast<std::uint32_t>(walks_.size() - 1), rest, key);
    }
    fronts_[front].arrivals().clear();
}

RadiusFitter::Verdict PortalGraphSearch::unroll(std::uint32_t walk, Route& route) {
    auto worst = RadiusFitter::Verdict::Close;
    route.legs.clear();
    while (walk != none) {
        const auto& [known, front, arrival, isMeasured] = walks_[walk];
        RouteLeg& leg = route.legs.grow();
        leg.to = meshPointOf(arrival.target);
        const Landing& landing =
            landings_[front == none ? known : fronts_[front].trace(arrival, leg.to.at, waypoints_)];
        leg.surface = landing.position.surface;
        leg.from = landing.position.meshPoint;
        leg.exit = arrival.target == goal ? none : arrival.target;
        leg.fraction = leg.exit == none ? 0 : context_->layout().endpoints[leg.exit].fraction;
        leg.portalCost = leg.exit == none ? 0 : context_->portalCost(leg.exit);
        if (front == none)
            cross(leg.surface, leg.from, leg.to, leg.points);
        else
            worst =
                std::max(worst, radiusFitter_.fit(*context_, leg.surface, leg.from, leg.to, waypoints_, leg.points));
        walk = landing.via;
    }
    std::ranges::reverse(route.legs);
    return worst;
}

} // namespace waywright::detail
