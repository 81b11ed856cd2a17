#include "legs/corridor_measurer.h"
#include "points/ground_search.h"
#include "query/sliced_query.h"
#include "query/tracer.h"
#include "reach/reach_search.h"
#include "slide/slide_runner.h"

#include <waywright/base/text.h>
#include <waywright/nav/navigator.h>
#include <waywright/nav/random_point_sampler.h>
#include <waywright/navmesh/clearance.h>
#include <waywright/navmesh/cost_field.h>

namespace waywright {

struct Navigator::Workspace {
    detail::QueryContext context;
    detail::QueryRunner queryRunner;
    std::unique_ptr<detail::SlicedQuery> sliced; ///< Made on first use.
    detail::ReachSearch reachSearch;
    detail::RandomPointSampler randomPoint;
    detail::GroundSearch groundSearch;
    detail::SlideRunner slideRunner;
    detail::LegSplitter splitter;
    detail::CorridorMeasurer corridorMeasurer;
    detail::FloodFill flood;
    detail::LineWalker lineWalker;

    Result<> begin(const World& world, const Traveller& who, const Location& at, double time, double maxDistance = 0) {
        if (at.surface >= world.map().surfaces.size())
            return Error{{}, "surface", "there is no surface at position " + std::to_string(at.surface)};
        if (!(length(at.at) < 1e100))
            return Error{{}, "position", "must be finite"};
        if (!(maxDistance >= 0))
            return Error{{}, "maxDistance", "must be 0 or more"};
        return context.begin(world, who, time);
    }

    Result<> beginLine(const World& world, const Traveller& who, const Location& from, Vec2 to, double time) {
        const Result<> begun = begin(world, who, from, time);
        return !begun || length(to) < 1e100 ? begun : Error{{}, "position", "must be finite"};
    }

    /// Runs a query with the seams welded. Welding walls off the ground behind a fork, so if there are forks it runs
    /// the query again without them, and keeps the answer that scores higher.
    template <class Ask, class Score>
    auto askOverSeams(Ask ask, Score scoreOf) {
        context.weldOpenSeams();
        auto answer = ask();
        if (!context.forks().empty()) {
            context.unweldForks();
            if (auto other = ask(); scoreOf(other) > scoreOf(answer))
                answer = std::move(other);
        }
        return answer;
    }

    RayHit cast(const Location& from, Vec2 to) {
        for (;;) {
            const detail::BakedSurface& baked = context.baked(from.surface);
            const detail::MeshPoint start = context.positionOf(from).meshPoint;
            if (!fits(*baked.mesh, start, detail::minClearanceShare * context.radius()))
                return {true, 0, from.at, {}, from.surface};
            const Transform toMesh = context.toMesh(from.surface);
            const double radius = detail::nearestWall(*baked.mesh, start, context.radius()).distance;
            const detail::CastResult travel = castDisc(*baked.mesh, start, toMesh.apply(to), radius, flood);
            RayHit hit{travel.fraction < 1, travel.fraction,
                       travel.fraction < 1 ? lerp(from.at, to, travel.fraction) : to,
                       toMesh.inverse().rotate(travel.normal), from.surface};
            if (!baked.weldedMesh)
                return hit;
            const std::span parts = splitter.split(baked, context.areaCosts(), {from.surface, start},
                                                   std::array{start.at, toMesh.apply(hit.at)}, {});
            hit.surface = parts.back().surface;
            const auto backward = std::ranges::find_if(parts, [&](const detail::LegPart& part) {
                return part.isBackward() && context.map().portals[part.joint->portal].oneWay;
            });
            if (backward == parts.end())
                return hit;
            context.unweld(std::array{backward->joint->portal});
        }
    }
};

Navigator::Navigator() : workspace_(std::make_unique<Workspace>()) {}
Navigator::Navigator(Navigator&&) noexcept = default;
Navigator& Navigator::operator=(Navigator&&) noexcept = default;
Navigator::~Navigator() = default;

Result<> Navigator::findPath(const World& world, const PathQuery& query, Path& path) {
    return workspace_->queryRunner.run(workspace_->context, world, query, path);
}

Result<> Navigator::tracePath(const World& world, const PathQuery& query, Path& path, SearchTrace& trace) {
    trace = {};
    detail::Tracer tracer(trace);
    workspace_->context.meter.tracer = &tracer;
    Result<> result = findPath(world, query, path);
    workspace_->context.meter.tracer = nullptr;
    if (result && trace.size() == 0 && path.status == PathStatus::Invalid)
        tracer.remark(path.reason.message);
    return result;
}

Result<> Navigator::beginPath(const World& world, const PathQuery& query, Path& path) {
    if (!workspace_->sliced)
        workspace_->sliced = std::make_unique<detail::SlicedQuery>();
    return workspace_->sliced->begin(world, query, path);
}

bool Navigator::continuePath(std::int64_t budget) {
    return !isSearching() || workspace_->sliced->advance(budget);
}

void Navigator::cancelPath() {
    if (isSearching())
        workspace_->sliced->cancel();
}

bool Navigator::isSearching() const {
    return workspace_->sliced && workspace_->sliced->isSearching();
}

std::int64_t Navigator::stepsSearched() const {
    return workspace_->sliced ? workspace_->sliced->steps() : 0;
}

Result<> Navigator::findReach(const World& world, const PathQuery& query, double maxCost, Reach& reach) {
    return workspace_->reachSearch.findReach(workspace_->context, world, query, maxCost, reach);
}

Result<> Navigator::findFleePath(const World& world, const PathQuery& query, double maxCost, Path& path) {
    return workspace_->reachSearch.findFleePath(workspace_->context, workspace_->queryRunner, world, query, maxCost,
                                                path);
}

Result<> Navigator::measureCorridor(const World& world, const Traveller& who, double width, Leg& leg, double time) {
    leg.left.clear();
    leg.right.clear();
    const auto surface = world.findSurface(leg.surface);
    if (!surface)
        return Error{{}, "surface", "there is no surface " + inQuotes(leg.surface)};
    if (leg.points.size() < 2)
        return {};
    if (Result<> begun = workspace_->begin(world, who, {*surface, leg.points.front()}, time); !begun)
        return begun;
    if (!(polylineLength(leg.points) < 1e100))
        return Error{{}, "position", "must be finite"};
    detail::QueryContext& context = workspace_->context;
    const auto listOpenPoints = [&] {
        std::vector<Vec2> open;
        detail::MeshPoint at = context.positionOf({*surface, leg.points.front()}).meshPoint;
        for (const Vec2 point : context.toMesh(*surface).apply(leg.points))
            if ((at = workspace_->lineWalker.walk(context.mesh(*surface), at, point)))
                open.push_back(point);
        return open;
    };
    context.weldOpenSeams();
    if (listOpenPoints().size() < leg.points.size())
        context.unweldForks();
    if (const std::vector<Vec2> open = listOpenPoints(); open.size() > 1)
        workspace_->corridorMeasurer.measure(context.mesh(*surface), open,
                                             context.positionOf({*surface, leg.points.front()}).meshPoint.triangle,
                                             detail::none, corridorSize(context, *surface, width), leg.left, leg.right);
    for (std::vector<Vec2>* side : {&leg.left, &leg.right})
        *side = context.toMesh(*surface).inverse().apply(*side);
    return {};
}

Result<double> Navigator::costAlong(const World& world, const Traveller& who, const Location& from, Vec2 to,
                                    double time) {
    if (const Result<> begun = workspace_->beginLine(world, who, from, to, time); !begun)
        return begun.error();
    detail::QueryContext& context = workspace_->context;
    const auto ask = [&] {
        const detail::MeshPoint start = context.positionOf(from).meshPoint;
        return detail::CostField(context.baked(from.surface), context.areaCosts())
            .costOf(start, std::array{start.at, context.toMesh(from.surface).apply(to)}, {}, workspace_->lineWalker);
    };
    return workspace_->askOverSeams(ask, [](double cost) { return cost < infinity; });
}

Result<std::optional<Vec2>> Navigator::nearestPoint(const World& world, const Traveller& who, const Location& near,
                                                    double maxDistance, double time) {
    if (const Result<> begun = workspace_->begin(world, who, near, time, maxDistance); !begun)
        return begun.error();
    detail::QueryContext& context = workspace_->context;
    const auto ask = [&]() -> std::optional<Vec2> {
        const detail::MeshPoint meshPoint = context.fitNear(near, maxDistance).meshPoint;
        if (!meshPoint)
            return std::nullopt;
        return meshPoint.at == context.toMesh(near.surface).apply(near.at)
                   ? near.at
                   : context.locationOn(near.surface, meshPoint.at).at;
    };
    return workspace_->askOverSeams(
        ask, [&](std::optional<Vec2> point) { return point ? -distance(*point, near.at) : -infinity; });
}

Result<RayHit> Navigator::raycast(const World& world, const Traveller& who, const Location& from, Vec2 to,
                                  double time) {
    if (const Result<> begun = workspace_->beginLine(world, who, from, to, time); !begun)
        return begun.error();
    return workspace_->askOverSeams([&] { return workspace_->cast(from, to); },
                                    [](const RayHit& hit) { return hit.fraction; });
}

Result<> Navigator::slide(const World& world, const Traveller& who, const Location& from, Vec2 to, Slide& slide,
                          double time) {
    Result<> begun = workspace_->beginLine(world, who, from, to, time);
    if (begun)
        workspace_->slideRunner.run(workspace_->context, from, to, slide);
    return begun;
}

Result<WallHit> Navigator::nearestWall(const World& world, const Traveller& who, const Location& from, double time) {
    if (const Result<> begun = workspace_->begin(world, who, from, time); !begun)
        return begun.error();
    detail::QueryContext& context = workspace_->context;
    const auto ask = [&] {
        const detail::MeshPoint meshPoint = context.positionOf(from).meshPoint;
        if (!meshPoint)
            return WallHit{0, from.at};
        const detail::NearestWall wall = detail::nearestWall(context.mesh(from.surface), meshPoint, infinity);
        return WallHit{wall.distance, context.locationOn(from.surface, wall.at).at};
    };
    return workspace_->askOverSeams(ask, [](const WallHit& hit) { return hit.distance; });
}

Result<std::optional<Vec2>> Navigator::randomPoint(const World& world, const Traveller& who, const Location& from,
                                                   std::uint64_t seed, double maxDistance) {
    if (const Result<> begun = workspace_->begin(world, who, from, 0, maxDistance); !begun)
        return begun.error();
    detail::QueryContext& context = workspace_->context;
    const detail::NavMesh& mesh = context.mesh(from.surface);
    detail::MeshPoint start = context.positionOf(from).meshPoint;
    if (!fits(mesh, start, detail::minClearanceShare * context.radius())) {
        // An agent that straddles a seam draws from the nearest position that is wholly on its own surface.
        start = context.fitNear(from, 2 * context.radius()).meshPoint;
        context.weldOpenSeams();
        if (!fits(context.mesh(from.surface), context.positionOf(from).meshPoint,
                  detail::minClearanceShare * context.radius()))
            return std::optional<Vec2>();
        maxDistance -= start ? distance(start.at, from.at) : infinity;
        if (!start || maxDistance < 0)
            return std::optional(from.at);
    }
    return std::optional(workspace_->randomPoint.draw(mesh, start, context.radius(), maxDistance, Random(seed)));
}

Result<Ground> Navigator::groundAt(const World& world, const Traveller& who, const Location& location, double time) {
    if (const Result<> begun = workspace_->begin(world, who, location, time); !begun)
        return begun.error();
    return workspace_->groundSearch.at(workspace_->context, location);
}

Result<std::optional<Ground>> Navigator::nearestGround(const World& world, const Traveller& who, Vec3 point,
                                                       double maxDistance, double time) {
    if (!(std::abs(point.z) < 1e100))
        return Error{{}, "position", "must be finite"};
    if (const Result<> begun = workspace_->begin(world, who, {0, point.xy()}, time, maxDistance); !begun)
        return begun.error();
    return workspace_->groundSearch.nearest(workspace_->context, point, maxDistance);
}

Result<std::optional<Ground>> Navigator::randomGround(const World& world, const Traveller& who, std::uint64_t seed) {
    if (const Result<> begun = workspace_->begin(world, who, {}, 0); !begun)
        return begun.error();
    return workspace_->groundSearch.anywhere(workspace_->context, Random(seed));
}

Result<> Navigator::wallsNear(const World& world, const Traveller& who, const Location& from, double range,
                              std::vector<Segment>& walls, double time) {
    if (!(range >= 0))
        return Error{{}, "range", "must be 0 or more"};
    Result<> begun = workspace_->begin(world, who, from, time);
    if (begun)
        workspace_->groundSearch.listWalls(workspace_->context, from, range, walls);
    return begun;
}

} // namespace waywright
