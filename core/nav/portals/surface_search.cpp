#include "portals/surface_search.h"

#include "query/tracer.h"

#include <utility>

namespace waywright::detail {

bool SurfaceSearch::isSmallOrUniform(const QueryContext& context, SurfaceIndex surface) {
    constexpr std::uint32_t maxUnevenTriangles = 400;
    const std::size_t endpoints = context.layout().surfaces[surface].endpoints.size();
    if (endpoints > EndpointTable::maxEndpoints || context.hasTolls(surface))
        return false;
    const CostField field(context.baked(surface), context.areaCosts());
    return field.isUniform() ||
           (surface != context.layout().world && field.mesh().triangles.size() <= maxUnevenTriangles);
}

void SurfaceSearch::begin(QueryContext& context, SearchEffort effort) {
    context_ = &context;
    effort_ = effort;
    known_.clear();
}

Task<SurfaceSearch::Outcome> SurfaceSearch::routeShortest(SurfaceIndex surface, MeshPoint from, MeshPoint to,
                                                          std::vector<Vec2>& points) {
    const BakedSurface& baked = context_->baked(surface);
    points.assign(1, from.at);
    const auto outcome = co_await traStar_.route(context_->meshToSearch(surface), from, to, context_->radius(), effort_,
                                                 context_->meter, points);
    if (!outcome.found)
        co_return {infinity, true, infinity};
    const CostField field(baked, context_->areaCosts());
    const double length = polylineLength(points);
    if (Tracer* tracer = context_->meter.tracer)
        tracer->pulled(points, "Pulled taut round the corners, the way has the length", length);
    co_return {field.isUniform() ? field.cheapest() * length : field.costOf(from, points, to, lineWalker_),
               outcome.proved && field.isUniform(), field.cheapest() * std::min(length, outcome.lowerBound)};
}

Task<SurfaceSearch::Outcome> SurfaceSearch::route(SurfaceIndex surface, MeshPoint from, MeshPoint to,
                                                  std::vector<Vec2>& points) {
    const bool isUniform = CostField(context_->baked(surface), context_->areaCosts()).isUniform();
    return isUniform ? routeShortest(surface, from, to, points) : routeCheapest(surface, from, to, points);
}

Task<SurfaceSearch::Outcome> SurfaceSearch::routeCheapest(SurfaceIndex surface, MeshPoint from, MeshPoint to,
                                                          std::vector<Vec2>& points) {
    Outcome best = co_await routeShortest(surface, from, to, points);
    const CostField field(context_->baked(surface), context_->areaCosts());
    if (best.lowerBound == infinity)
        co_return best;
    if (Tracer* tracer = context_->meter.tracer)
        tracer->remark("Terrains differ in cost here, so a cost front looks for a cheaper way than the shortest.");
    Heuristic& heuristic = wavefront_.heuristic();
    heuristic.subgoals.assign(1, {to.at});
    heuristic.rate = field.cheapest();
    const double bound = co_await improve(surface, from, to, false, best.cost, points);
    if (best.cost > (1 + toleratedExcessFor(effort_.shortest)) * bound)
        co_await improve(surface, from, to, true, best.cost, points);
    co_return best;
}

Task<double> SurfaceSearch::improve(SurfaceIndex surface, MeshPoint from, MeshPoint to, bool erodes, double& cost,
                                    std::vector<Vec2>& points) {
    wavefront_.begin(*context_, surface, noTolls_,
                     {.exact = effort_.shortest, .erodes = erodes, .withEndpoints = false});
    wavefront_.addGoal(to, 0);
    wavefront_.addSource(from, 0, 0, 0);
    Arrival cheapest{none, cost};
    do {
        for (const Arrival& arrival : wavefront_.arrivals())
            cheapest = arrival.cost < cheapest.cost ? arrival : cheapest;
        wavefront_.arrivals().clear();
        while (!wavefront_.spreadUpTo(cheapest.cost))
            co_await context_->meter.pauseIfSpent();
    } while (!wavefront_.arrivals().empty());
    if (cheapest.target == none)
        co_return cost;
    wavefront_.trace(cheapest, to.at, waypoints_);
    const RadiusFitter::Job job{surface, from, to, waypoints_, &noTolls_, erodes, false, cheapest.cost};
    const double paid = co_await radiusFitter_.fit(*context_, job, trial_);
    if (paid < cost) {
        cost = paid;
        points = trial_;
    }
    co_return cheapest.cost;
}

double SurfaceSearch::between(EndpointId from, EndpointId to) {
    const LinkEndpoint& first = context_->layout().endpoints[std::min(from, to)];
    const LinkEndpoint& second = context_->layout().endpoints[std::max(from, to)];
    return context_->tableOf(first.surface).crossing(first.slot, second.slot, [&] {
        // The cached cost, and the steps counted, must not depend on which query came first.
        constexpr SearchEffort standard{true, 200};
        const SearchEffort own = std::exchange(effort_, standard);
        const WorkMeter::Mute mute(context_->meter);
        const Outcome outcome = context_->meter.runToEnd([&] {
            return route(first.surface, context_->standAt(std::min(from, to)), context_->standAt(std::max(from, to)),
                         unused_);
        });
        effort_ = own;
        return outcome.cost;
    });
}

Task<const SurfaceSearch::Known*> SurfaceSearch::routeOnce(SurfaceIndex surface, MeshPoint from, MeshPoint to) {
    for (const Known& known : known_)
        if (known.from == from && known.to == to && known.surface == surface)
            co_return &known;
    Known& known = known_.grow();
    known.surface = surface;
    known.from = from;
    known.to = to;
    known.outcome = co_await route(surface, from, to, known.points);
    co_return &known;
}

} // namespace waywright::detail
