#include "reach/reach_search.h"

namespace waywright::detail {
namespace {

/// A flee path may cost a little more than the flood promised, so a nearer refuge is tried if it costs too much.
constexpr int maxRefugesTried = 8;
constexpr double fleeCostShare = 0.995;

} // namespace

Result<> ReachSearch::begin(QueryContext& context, const World& world, const PathQuery& query, double maxCost) {
    context_ = &context;
    if (!(maxCost >= 0))
        return Error{{}, "maxCost", "must be 0 or more"};
    if (Result<> begun = context.begin(world, query); !begun)
        return begun;
    if (Result<> begun = ends_.begin(context, query); !begun)
        return begun;
    // A wave has no way to tell in which direction it crosses a welded seam.
    context.weldOpenSeams();
    context.unweldOneWays();
    return {};
}

void ReachSearch::beginFlood(const MeshLocation& start, std::span<const MeshLocation> goals) {
    tolls_.begin(*context_, start, {});
    flood_.beginFlood(*context_, {start, goals, &tolls_, false, PortalGraphSearch::Pass::Disc}, nullptr);
}

template <class Visit>
void ReachSearch::forEachArea(double maxCost, Visit visit) {
    for (Wavefront& front : flood_.fronts()) {
        const WeldedMesh* const weldedMesh = context_->baked(front.surface()).weldedMesh;
        for (const CostContour::Area& area : contour_.areasWithin(front, maxCost))
            if (!weldedMesh || !weldedMesh->originOf(area.triangle).isFiller)
                visit(front, weldedMesh ? weldedMesh->originOf(area.triangle).surface : front.surface(), area);
    }
}

Result<> ReachSearch::findReach(QueryContext& context, const World& world, const PathQuery& query, double maxCost,
                                Reach& reach) {
    reach.status = PathStatus::Invalid;
    reach.areas.clear();
    reach.goals.clear();
    Result<> result = begin(context, world, query, maxCost);
    if (result && ends_.locateStart(reach.reason))
        if (const auto start = ends_.placeStart(reach.reason)) {
            reach.status = PathStatus::Found;
            ends_.locateGoals(unused_);
            ends_.placeGoals();
            beginFlood(start->planned.position, ends_.placedPositions());
            for (std::uint32_t placed = flood_.floodUpTo(maxCost); placed != none; placed = flood_.floodUpTo(maxCost)) {
                const QueryEnds::Goal& goal = ends_.placedGoal(placed);
                ReachedGoal& reached = reach.goals.grow();
                reached.goal = goal.index;
                reached.marker = goal.marker ? std::string_view(goal.marker->id) : std::string_view();
                reached.cost = flood_.costToGoal(placed);
            }
            forEachArea(maxCost, [&](Wavefront&, SurfaceIndex surface, const CostContour::Area& area) {
                ReachedArea& reached = reach.areas.grow();
                reached.surface = surface;
                reached.costs = area.costs;
                reached.corners.clear();
                const Transform toMesh = context.toMesh(surface);
                for (const Vec2 corner : area.corners)
                    reached.corners.push_back(toMesh.unapply(corner));
            });
        }
    context.end();
    return result;
}

void ReachSearch::listRefuges(const MeshLocation& start, const Location& threat, double maxCost) {
    beginFlood(start, {});
    flood_.floodUpTo(maxCost);
    refugeSearch_.begin(*context_, start, threat, maxCost);
    forEachArea(maxCost, [&](Wavefront& front, SurfaceIndex surface, const CostContour::Area& area) {
        refugeSearch_.addArea(front, surface, area);
    });
    refugeSearch_.finish(refuges_);
}

Result<> ReachSearch::findFleePath(QueryContext& context, QueryRunner& runner, const World& world,
                                   const PathQuery& query, double maxCost, Path& path) {
    if (query.mode != PathMode::Fast && query.mode != PathMode::Shortest)
        return Error{{}, "mode", "must be fast or shortest to flee"};
    refuges_.clear();
    Result<> result = begin(context, world, query, maxCost);
    std::optional<Location> stay;
    if (result && ends_.locateStart(path.reason) && ends_.locateTo("threat", path.reason))
        if (const auto start = ends_.placeStart(path.reason)) {
            stay = start->planned.location;
            listRefuges(start->planned.position, ends_.goals().front().location, fleeCostShare * maxCost);
        }
    std::int64_t steps = context.meter.steps;
    context.end();
    if (!stay) {
        clearPath(path);
        return result;
    }

    for (int tries = 0; tries < maxRefugesTried && !refuges_.empty(); ++tries) {
        const Refuge refuge = *std::ranges::max_element(refuges_, {}, &Refuge::safety);
        if (result = context.begin(world, query); !result)
            return result;
        context.weldOpenSeams();
        const MeshLocation stand = context.fitNear(refuge.location, context.radius() + weldSnap);
        const Location goal = context.locationOn(refuge.location.surface, stand.meshPoint.at);
        if (result = runner.run(context, world, query, path, stand.meshPoint ? &goal : &refuge.location); !result)
            return result;
        path.steps = steps += path.steps;
        if (path.status == PathStatus::Found && path.cost <= maxCost)
            return result;
        const double affordable = path.status == PathStatus::Found ? refuge.cost - (path.cost - maxCost) : infinity;
        std::erase_if(refuges_, [&](const Refuge& other) {
            return other.cost >= affordable || other.location == refuge.location;
        });
    }
    return runner.run(context, world, query, path, &*stay);
}

} // namespace waywright::detail
