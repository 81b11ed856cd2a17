#include "portals/portal_graph_search.h"

#include "query/tracer.h"

namespace waywright::detail {
namespace {

constexpr double usualDetour = 1.1;
constexpr double shortestTripInSpacings = 3;
/// After this many searches of the roadmap, a Wavefront is likely to be quicker.
constexpr int maxDetourRounds = 16;

} // namespace

Task<const Roadmap*> PortalGraphSearch::aim(QueryContext& context, SurfaceSearch& surfaceSearch,
                                            const Request& request) {
    context_ = &context;
    surfaceSearch_ = &surfaceSearch;
    co_await heuristic_.begin(context, surfaceSearch, request.from, request.goals, request.exact);
    roadmap_ = !request.exact && heuristic_.isAimedAtWorld() ? RoadmapSearch::roadmapFor(context) : nullptr;
    if (!roadmap_)
        co_return nullptr;
    // Few routes cost more than the straight line would on the dearest ground, so the ends need not look farther.
    const MeshLocation& goal = request.goals.front();
    const bool isOutdoors = request.from.surface == context.layout().world && goal.surface == request.from.surface;
    const double apart = distance(request.from.meshPoint.at, goal.meshPoint.at);
    const double range = isOutdoors ? roadmap_->highestCost * (usualDetour * apart + roadmap_->spacing) : infinity;
    // On so short a trip, the spacing of the nodes matters too much, and a Wavefront is quick.
    if (isOutdoors && apart < shortestTripInSpacings * roadmap_->spacing)
        co_return roadmap_ = nullptr;
    joinRoadmap(request, range);
    co_return roadmap_;
}

void PortalGraphSearch::joinRoadmap(const Request& request, double range) {
    range_ = range;
    if (!roadmapSearch_.begin(*context_, *roadmap_, request.from, request.goals, heuristic_.entrances(), range))
        roadmap_ = nullptr;
}

Task<std::uint32_t> PortalGraphSearch::searchRoadmap(const Request& request) {
    for (int round = 1; roadmap_; ++round) {
        const double limit = std::min(request.limit, range_);
        roadmapSearch_.restart(limit);
        begin(*context_, request, /*floods=*/false);
        const std::uint32_t walk = co_await advance(limit);
        if (walk == none && range_ < request.limit) {
            joinRoadmap(request, infinity);
            continue;
        }
        if (walk == none || request.pass == Pass::Roadmap || round >= maxDetourRounds)
            co_return walk;
        if (!co_await chargeDetours(walk))
            co_return walk;
    }
    co_return none;
}

/// Returns whether any line of the route turned out to be dearer.
Task<bool> PortalGraphSearch::chargeDetours(std::uint32_t walk) {
    double charged = 0;
    while (walk != none) {
        const Walk& last = walks_[walk];
        std::uint32_t landing = last.landing;
        if (last.front == onRoadmap)
            landing = co_await roadmapSearch_.chargeDetours(last.arrival, charged);
        else if (last.front != none)
            landing = fronts_[last.front].originOf(last.arrival);
        walk = landings_[landing].via;
    }
    co_return charged > 0;
}

Task<> PortalGraphSearch::search(const Request& request, Route& route) {
    request_ = request;
    std::uint32_t walk = none;
    if (usesRoadmap()) {
        walk = co_await searchRoadmap(request);
    } else {
        begin(*context_, request, /*floods=*/false);
        // A Wavefront's keys can all be a little too high, so a limit could hide a better route.
        walk = co_await advance(infinity);
    }
    // A pass that could not run has shown nothing.
    route.estimate = usesRoadmap() && !roadmap_ ? 0 : infinity;
    route.excess = walk == none ? infinity : 0;
    if (walk == none)
        co_return;
    route.proved = isProved_;
    route.lowerBound = std::max(heuristic_.at(request.from.surface, request.from.meshPoint.at),
                                landings_.size() == 1 && request.goals.size() == 1 ? directBound_ : 0);
    co_await unroll(walk, route);
}

void PortalGraphSearch::beginFlood(QueryContext& context, const Request& request, SurfaceSearch* aimWith) {
    if (aimWith)
        context.meter.runToEnd(
            [&] { return heuristic_.begin(context, *aimWith, request.from, request.goals, /*exact=*/true); });
    else
        heuristic_.beginAimless(context);
    begin(context, request, /*floods=*/true);
}

std::uint32_t PortalGraphSearch::floodUpTo(double limit) {
    const std::uint32_t walk = context_->meter.runToEnd([&] { return advance(limit); });
    return walk == none ? none : walks_[walk].arrival.target - firstGoal;
}

void PortalGraphSearch::begin(QueryContext& context, const Request& request, bool floods) {
    context_ = &context;
    request_ = request;
    rules_ = {.exact = request.exact, .erodes = request.pass == Pass::Disc, .keepsVisits = floods};
    isProved_ = request.exact && context.tolls().empty();
    directBound_ = 0;
    open_.clear();
    landings_.clear();
    walks_.clear();
    fronts_.clear();
    frontBySurface_.reset(context.layout().surfaces.size());
    bestAt_.reset(context.layout().endpoints.size());
    bestAtGoals_.assign(request.goals.size(), infinity);
    land({request.from, none, 0, 0, 0, none});
}

Task<std::uint32_t> PortalGraphSearch::advance(double limit) {
    for (;;) {
        double key = open_.empty() ? infinity : open_.top().key;
        double nextKey = limit;
        std::uint32_t leading = none;
        const auto compare = [&](std::uint32_t front, double own) {
            nextKey = std::min(nextKey, std::max(key, own));
            leading = own < key ? front : leading;
            key = std::min(key, own);
        };
        for (std::uint32_t front = 0; front < fronts_.size(); ++front)
            compare(front, fronts_[front].nextKey());
        if (usesRoadmap())
            compare(onRoadmap, roadmapSearch_.nextKey());
        if (key > limit || key == infinity)
            co_return none;
        if (leading != none) {
            while (!(leading == onRoadmap ? roadmapSearch_.spreadUpTo(nextKey) : fronts_[leading].spreadUpTo(nextKey)))
                co_await context_->meter.pauseIfSpent();
            collect(leading, 0);
            continue;
        }
        co_await context_->meter.pauseIfSpent();
        ++context_->meter.steps;
        const std::uint32_t walk = open_.pop().index;
        const Arrival arrival = walks_[walk].arrival;
        if (arrival.cost > bestAt(arrival.target))
            continue;
        if (arrival.target < firstGoal && !context_->mayEnter(arrival.target))
            continue;
        if (!walks_[walk].isMeasured)
            co_await measure(walk);
        else if (arrival.target < firstGoal)
            enterPortal(walk, key);
        else
            co_return walk;
    }
}

bool PortalGraphSearch::needsFront(SurfaceIndex surface) const {
    if (request_.pass == Pass::IgnoreCosts)
        return false;
    return rules_.keepsVisits || frontBySurface_.has(surface) || !SurfaceSearch::isSmallOrUniform(*context_, surface) ||
           std::ranges::count(request_.goals, surface, &MeshLocation::surface) > 1;
}

void PortalGraphSearch::land(const Landing& landing) {
    const auto index = static_cast<std::uint32_t>(landings_.size());
    landings_.push_back(landing);
    if (!needsFront(landing.position.surface))
        return offerWalks(index);
    if (usesRoadmap() && landing.position.surface == context_->layout().world) {
        isProved_ = false;
        roadmapSearch_.addSource(landing.endpoint, landing.cost, landing.tolls, index);
        return collect(onRoadmap, landing.key);
    }
    const std::uint32_t front = frontOn(landing.position.surface);
    fronts_[front].addSource(landing.position.meshPoint, landing.cost, landing.tolls, index);
    collect(front, landing.key);
}

void PortalGraphSearch::offerWalks(std::uint32_t index) {
    const Landing& landing = landings_[index];
    const SurfaceIndex surface = landing.position.surface;
    const double rate = CostField(context_->baked(surface), context_->areaCosts()).cheapest();
    const auto offer = [&](std::uint32_t target) {
        const MeshPoint meshPoint = meshPointOf(target);
        const double bound = landing.cost + rate * distance(landing.position.meshPoint.at, meshPoint.at);
        if (!meshPoint || bound >= bestAt(target))
            return;
        walks_.push_back({index, none, {target, bound, landing.tolls}, false});
        queue(static_cast<std::uint32_t>(walks_.size() - 1), restFrom(target, surface), landing.key);
    };
    for (const EndpointId endpoint : context_->layout().surfaces[surface].endpoints)
        if (endpoint != landing.endpoint)
            offer(endpoint);
    for (std::uint32_t goal = 0; goal < request_.goals.size(); ++goal)
        if (request_.goals[goal].surface == surface)
            offer(firstGoal + goal);
}

double PortalGraphSearch::restFrom(std::uint32_t target, SurfaceIndex surface) {
    return target >= firstGoal ? 0 : heuristic_.at(surface, context_->standAt(target).at);
}

void PortalGraphSearch::queue(std::uint32_t walk, double rest, double minKey) {
    open_.push(std::max(minKey, walks_[walk].arrival.cost +
                                    rest * (1 + (usesRoadmap() ? RoadmapSearch::extraWeight
                                                               : Wavefront::extraHeuristicWeightOf(rules_)))),
               walk);
}

Task<SurfaceSearch::Outcome> PortalGraphSearch::cross(SurfaceIndex surface, MeshPoint from, MeshPoint to,
                                                      std::vector<Vec2>& points) {
    if (request_.pass == Pass::IgnoreCosts)
        co_return co_await surfaceSearch_->routeShortest(surface, from, to, points);
    const SurfaceSearch::Known* const known = co_await surfaceSearch_->routeOnce(surface, from, to);
    points = known->points;
    co_return known->outcome;
}

Task<> PortalGraphSearch::measure(std::uint32_t walk) {
    Arrival& arrival = walks_[walk].arrival;
    const Landing& landing = landings_[walks_[walk].landing];
    const SurfaceIndex surface = landing.position.surface;
    SurfaceSearch::Outcome outcome;
    if (landing.endpoint == none || request_.pass == Pass::IgnoreCosts || arrival.target >= firstGoal)
        outcome = co_await cross(surface, landing.position.meshPoint, meshPointOf(arrival.target), unused_);
    else
        outcome = {surfaceSearch_->between(landing.endpoint, arrival.target),
                   context_->radius() == 0 && CostField(context_->baked(surface), context_->areaCosts()).isUniform()};
    isProved_ = isProved_ && outcome.proved;
    if (landing.endpoint == none && arrival.target == firstGoal)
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
    if (Tracer* tracer = context_->meter.tracer) [[unlikely]]
        tracer->portal(portal.id, {surface, meshPoint.at}, cost);
    const double toll = request_.tolls->atPortal(*context_, entry);
    cost += toll;
    if (cost < bestAt(exit)) {
        bestAt(exit) = cost;
        land({{surface, meshPoint}, exit, cost, walks_[walk].arrival.tolls + toll, key, walk});
    }
}

std::uint32_t PortalGraphSearch::frontOn(SurfaceIndex surface) {
    const std::uint32_t index = frontBySurface_.at(surface, static_cast<std::uint32_t>(fronts_.size()));
    if (index == fronts_.size()) {
        Wavefront& front = fronts_.grow();
        heuristic_.describe(surface, front.heuristic());
        Wavefront::Rules rules = rules_;
        rules.withEndpoints = !context_->layout().surfaces[surface].endpoints.empty();
        if (surface == context_->layout().world)
            heuristic_.aimLandmarks(front.heuristic());
        front.begin(*context_, surface, *request_.tolls, rules);
        for (std::uint32_t goal = 0; goal < request_.goals.size(); ++goal)
            if (request_.goals[goal].surface == surface)
                front.addGoal(request_.goals[goal].meshPoint, goal);
        isProved_ = isProved_ && front.isUniform() && context_->radius() == 0;
    }
    return index;
}

void PortalGraphSearch::collect(std::uint32_t front, double key) {
    std::vector<Arrival>& arrivals = front == onRoadmap ? roadmapSearch_.arrivals() : fronts_[front].arrivals();
    for (const Arrival& arrival : arrivals) {
        if (arrival.cost >= bestAt(arrival.target))
            continue;
        bestAt(arrival.target) = arrival.cost;
        walks_.push_back({none, front, arrival, true});
        const double rest = arrival.target >= firstGoal ? 0
                            : front == onRoadmap
                                ? roadmapSearch_.restFrom(arrival.target)
                                : fronts_[front].restFrom(meshPointOf(arrival.target).at, arrival.last);
        queue(static_cast<std::uint32_t>(walks_.size() - 1), rest, key);
    }
    arrivals.clear();
}

Task<> PortalGraphSearch::unroll(std::uint32_t walk, Route& route) {
    route.goal = walks_[walk].arrival.target - firstGoal;
    route.estimate = walks_[walk].arrival.cost;
    route.tolls = walks_[walk].arrival.tolls;
    route.legs.clear();
    while (walk != none) {
        const std::uint32_t front = walks_[walk].front;
        const Arrival& arrival = walks_[walk].arrival;
        RouteLeg& leg = route.legs.grow();
        leg.to = meshPointOf(arrival.target);
        const Landing& landing = landings_[front == none        ? walks_[walk].landing
                                           : front == onRoadmap ? roadmapSearch_.trace(arrival, waypoints_)
                                                                : fronts_[front].trace(arrival, leg.to.at, waypoints_)];
        leg.surface = landing.position.surface;
        leg.from = landing.position.meshPoint;
        leg.exit = arrival.target >= firstGoal ? none : arrival.target;
        leg.fraction = leg.exit == none ? 0 : context_->layout().endpoints[leg.exit].fraction;
        leg.portalCost = leg.exit == none ? 0 : context_->portalCost(leg.exit);
        if (front == none) {
            co_await cross(leg.surface, leg.from, leg.to, leg.points);
        } else {
            waypoints_.front().at = leg.from.at;
            waypoints_.back().at = leg.to.at;
            const double estimate = arrival.cost - landing.cost;
            if (Tracer* tracer = context_->meter.tracer) [[unlikely]] {
                unused_.clear();
                std::ranges::transform(waypoints_, std::back_inserter(unused_), &Waypoint::at);
                tracer->enter(leg.surface, context_->mesh(leg.surface), context_->radius());
                tracer->pulled(unused_, "The disc is now fitted to this way, which is expected to cost", estimate);
            }
            const RadiusFitter::Job job{leg.surface,   leg.from,           leg.to,  waypoints_, request_.tolls,
                                        rules_.erodes, front == onRoadmap, estimate};
            const double paid = co_await radiusFitter_.fit(*context_, job, leg.points);
            route.excess += paid - estimate;
        }
        walk = landing.via;
    }
    std::ranges::reverse(route.legs);
}

} // namespace waywright::detail
