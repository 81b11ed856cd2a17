#include "portals/hierarchical_search.h"

#include "query/tracer.h"

namespace waywright::detail {
namespace {

/// A path may cost this share more than the roadmap's bound, which is tighter than a Wavefront's.
constexpr double roadmapExcess = 0.025;
/// That bound can be too high by this share of the cost of going from one node of a border to the next.
constexpr double roadmapDoubt = 0.03;
/// It can also be too high by this share of itself, because of the lines that the roadmap drops.
constexpr double roadmapError = 0.005;

} // namespace

Task<const Route*> HierarchicalSearch::findRoute(QueryContext& context, const MeshLocation& from,
                                                 std::span<const MeshLocation> goals, SearchEffort effort) {
    context_ = &context;
    surfaceSearch_.begin(context, effort);
    if (goals.size() == 1 && context.layout().surfaces[from.surface].endpoints.empty() &&
        SurfaceSearch::isSmallOrUniform(context, from.surface))
        return findOnOneSurface(from, goals.front());
    request_ = {from, goals, &tolls_, effort.shortest};
    return findOnGraph();
}

Task<const Route*> HierarchicalSearch::findOnGraph() {
    QueryContext& context = *context_;
    if (!connects(/*optimistic=*/true))
        co_return nullptr;

    tolls_.begin(context, request_.from, request_.goals.size() == 1 ? request_.goals.front() : MeshLocation{});
    cost_ = infinity;
    const Roadmap* const roadmap = co_await graphSearch_.aim(context, surfaceSearch_, request_);
    bool isSettled = false;
    if (roadmap)
        isSettled = co_await settlesOn(*roadmap);
    if (!isSettled) {
        const double bound = co_await run(Pass::Point);
        if (cost_ == infinity && !connects(/*optimistic=*/false))
            co_return nullptr;
        if (!isWithin(toleratedExcessFor(request_.exact), bound)) {
            remark("The agent's disc cannot follow that way as cheaply, so the search runs again over only the ground "
                   "on which it fits.");
            co_await run(Pass::Disc);
        }
        if (cost_ == infinity)
            co_await run(Pass::IgnoreCosts);
    }
    if (cost_ == infinity)
        co_return nullptr;
    if (route_.legs.size() > 1)
        co_await spanOptimizer_.optimize(context, surfaceSearch_, tolls_, route_);
    co_return &route_;
}

Task<bool> HierarchicalSearch::settlesOn(const Roadmap& roadmap) {
    const double doubt = roadmapDoubt * roadmap.highestCost * roadmap.spacing;
    remark("The search runs over the roadmap, which has no small obstacles. Its way is then led around them.");
    const double bound = co_await run(Pass::Roadmap);
    if (cost_ == infinity && !connects(/*optimistic=*/false))
        co_return true;
    // A bound that a real path beats is no bound.
    const auto isRefuted = [&] { return cost_ < (1 - roadmapError) * bound; };
    if (bound < infinity && !isRefuted()) {
        if (isWithin(roadmapExcess, bound - doubt))
            co_return true;
        remark("That way costs more than the roadmap said, so the search runs again and pays for each detour.");
        if (cost_ < infinity)
            request_.limit = cost_ + doubt - roadmapExcess / (1 + roadmapExcess) * (cost_ - route_.tolls);
        const double withDetours = co_await run(Pass::Detours);
        if (isWithin(roadmapExcess, withDetours - doubt) && !isRefuted())
            co_return true;
    }
    remark("A cheaper way may still exist, so a cost front spreads over the triangles.");
    co_return false;
}

Task<double> HierarchicalSearch::run(Pass pass) {
    request_.pass = pass;
    co_await graphSearch_.search(request_, trial_);
    const double bound = trial_.estimate;
    boundTolls_ = trial_.tolls;
    if (bound + trial_.excess < cost_) {
        cost_ = bound + trial_.excess;
        std::swap(route_, trial_);
    }
    co_return bound;
}

bool HierarchicalSearch::isWithin(double share, double bound) const {
    return cost_ < infinity && (bound == infinity || cost_ - bound <= share * (bound - boundTolls_));
}

bool HierarchicalSearch::connects(bool optimistic) {
    return std::ranges::any_of(request_.goals, [&](const MeshLocation& goal) {
        return reachability_.connects(*context_, request_.from, goal, optimistic);
    });
}

void HierarchicalSearch::remark(std::string_view text) const {
    if (Tracer* tracer = context_->meter.tracer)
        tracer->remark(text);
}

Task<const Route*> HierarchicalSearch::findOnOneSurface(const MeshLocation& from, const MeshLocation& to) {
    if (from.surface != to.surface)
        co_return nullptr;
    route_.legs.clear();
    RouteLeg& leg = route_.legs.grow();
    leg.surface = from.surface;
    leg.from = from.meshPoint;
    leg.to = to.meshPoint;
    leg.exit = none;
    const SurfaceSearch::Outcome outcome =
        co_await surfaceSearch_.route(from.surface, from.meshPoint, to.meshPoint, leg.points);
    route_.goal = 0;
    route_.tolls = 0;
    route_.proved = outcome.proved;
    route_.lowerBound = outcome.lowerBound;
    co_return outcome.cost < infinity ? &route_ : nullptr;
}

} // namespace waywright::detail
