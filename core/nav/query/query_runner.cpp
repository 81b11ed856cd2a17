#include "query/query_runner.h"

#include "query/message.h"
#include "query/tracer.h"

namespace waywright::detail {
namespace {

void clearLegs(Path& path) {
    path.length = path.groundLength = path.cost = path.lowerBound = 0;
    path.proved = false;
    path.legs.clear();
    path.terrains.clear();
}

void nameGoal(const QueryEnds::Goal& goal, Path& path) {
    path.goal = goal.index;
    if (goal.marker)
        path.marker = goal.marker->id;
    else
        path.marker.clear();
}

} // namespace

void clearPath(Path& path) {
    clearLegs(path);
    path.status = PathStatus::Invalid;
    path.goal = 0;
    path.marker.clear();
}

Result<> QueryRunner::run(QueryContext& context, const World& world, const PathQuery& query, Path& path,
                          const Location* goal) {
    return context.meter.runToEnd([&] { return start(context, world, query, path, goal); });
}

Task<Result<>> QueryRunner::start(QueryContext& context, const World& world, const PathQuery& query, Path& path,
                                  const Location* goal) {
    context_ = &context;
    query_ = &query;
    mode_ = query.mode;
    bool isLocated = false;
    Result<> result = context.begin(world, query);
    if (result)
        result = locate(goal, path, isLocated);
    if (isLocated) {
        co_await context.meter.pauseIfSpent();
        if (mode_ == PathMode::Grid)
            co_await findOnGrid(path);
        else
            co_await seamSelector_.searchBestChoice(context, *this, ends_, mode_, path);
        if (mode_ == PathMode::Shortest && !path.proved && path.status == PathStatus::Found && query.tolls.empty())
            co_await preferFastIfCheaper(path);
    }
    path.steps = context.meter.steps;
    context.end();
    co_return result;
}

Result<> QueryRunner::locate(const Location* goal, Path& path, bool& isLocated) {
    QueryContext& context = *context_;
    const PathQuery& query = *query_;
    clearPath(path);
    if (Result<> checked = ends_.begin(context, query); !checked)
        return checked;
    const auto isTagged = [&](const Marker& marker) { return marker.data.hasTag(query.goalTag); };
    if (!goal && query.goals.empty() && !query.goalTag.empty() && std::ranges::none_of(context.map().markers, isTagged))
        return Error{{}, "goalTag", "no marker has the tag " + inQuotes(query.goalTag)};
    if (!ends_.locateStart(path.reason))
        return {};
    if (goal)
        ends_.setGoal(*goal);
    isLocated = goal || (hasManyGoals(query) ? ends_.locateGoals(path.reason) : ends_.locateTo("goal", path.reason));
    return {};
}

/// Neither mode is exact, so `Fast` sometimes wins by a hair.
Task<> QueryRunner::preferFastIfCheaper(Path& path) {
    QueryContext& context = *context_;
    Tracer* const tracer = std::exchange(context.meter.tracer, nullptr);
    mode_ = PathMode::Fast;
    co_await seamSelector_.searchBestChoice(context, *this, ends_, mode_, other_);
    context.meter.tracer = tracer;
    if (other_.status != PathStatus::Found || other_.cost >= path.cost)
        co_return;
    other_.lowerBound = std::min(path.lowerBound, other_.cost);
    std::swap(path, other_);
    for (std::size_t index = 0; tracer && index < path.legs.size(); ++index) {
        const SurfaceIndex surface = context.world().findSurface(path.legs[index].surface).value_or(0);
        tracer->enter(surface, context.mesh(surface), context.radius());
        tracer->pulled(path.legs[index].points, "The fast search does better. This leg of its answer costs",
                       path.legs[index].cost);
    }
}

Task<> QueryRunner::attempt(Path& path, std::vector<std::uint32_t>& crossedBackward) {
    QueryContext& context = *context_;
    clearPath(path);
    const auto from = ends_.placeStart(path.reason);
    if (!from)
        co_return;
    ends_.placeGoals();
    const std::span goals = ends_.placedPositions();
    const auto findRoute = [&](std::span<const MeshLocation> positions) {
        return search_.findRoute(context, from->planned.position, positions,
                                 {mode_ == PathMode::Shortest, query_->budget});
    };
    const auto follow = [&](const Route& route) {
        buildLegs(route, *from, ends_.placedEnds()[route.goal], path, crossedBackward);
        nameGoal(ends_.placedGoal(route.goal), path);
    };
    const Route* route = nullptr;
    nameGoal(ends_.goals().front(), path);
    if (mode_ == PathMode::Exists) {
        const auto reached = std::ranges::find_if(goals, [&](const MeshLocation& goal) {
            return reachability_.connects(context, from->planned.position, goal);
        });
        if (reached != goals.end())
            nameGoal(ends_.placedGoal(reached - goals.begin()), path);
        // Only a path shows in which direction a seam is crossed.
        if (reached != goals.end() && context.hasWeldedOneWay())
            route = co_await findRoute(goals);
        if (route)
            follow(*route);
        clearLegs(path);
        path.status = reached != goals.end() ? PathStatus::Found : PathStatus::Unreachable;
        co_return;
    }
    path.status = PathStatus::Found;
    if (!goals.empty())
        route = co_await findRoute(goals);
    if (route)
        co_return follow(*route);

    path.status = PathStatus::Partial;
    if (context.meter.tracer)
        context.meter.tracer->remark("The goal cannot be reached, so the query heads for the nearest point that can.");
    const QueryEnds::Goal& goal = ends_.goals().front();
    PathEnd end = ends_.isWedged() ? from->planned : nearestReachable_.nearest(context, from->planned, goal.location);
    const std::span<const MeshLocation> endOnly(&end.position, 1);
    route = co_await findRoute(endOnly);
    if (!route) {
        end = from->planned;
        route = co_await findRoute(endOnly);
    }
    if (route)
        buildLegs(*route, *from, {end, end}, path, crossedBackward);
    const bool goalFits = !goals.empty() && &ends_.placedGoal(0) == &goal;
    if (crossedBackward.empty())
        co_await explain(*from, end.location, goalFits, path.reason);
}

Task<> QueryRunner::explain(const End& from, const Location& end, bool goalFits, Reason& reason) {
    QueryContext& context = *context_;
    Tracer* const tracer = std::exchange(context.meter.tracer, nullptr);
    co_await explainer_.explain(context, from.planned.location, ends_.goals().front().location, goalFits, end, reason);
    context.meter.tracer = tracer;
    if (tracer && reason.gap)
        tracer->gap(context.world().findSurface(reason.place.surface).value_or(0), *reason.gap, reason.message);
    else if (tracer)
        tracer->remark(reason.message);
}

void QueryRunner::buildLegs(const Route& route, const End& from, const End& to, Path& path,
                            std::vector<std::uint32_t>& crossedBackward) {
    QueryContext& context = *context_;
    // A leg is searched between points at which the agent fits, so it may need an extra step at either end.
    const auto atEndpoint = [&](EndpointId endpoint, MeshPoint meshPoint) {
        const LinkEndpoint& end = context.layout().endpoints[endpoint];
        return PathEnd{context.locationOn(end.drawn.surface, meshPoint.at), {end.surface, meshPoint}};
    };
    PathEnd first = from.given;
    for (const RouteLeg& planned : route.legs) {
        const auto seam = seamEnding(planned);
        const PathEnd last = planned.exit == none ? to.given
                             : seam               ? seam->front()
                                                  : atEndpoint(planned.exit, planned.to);
        points_.clear();
        if (first.position.meshPoint.at != planned.from.at)
            points_.push_back(first.position.meshPoint.at);
        points_.insert(points_.end(), planned.points.begin(), planned.points.end());
        if (last.position.meshPoint.at != planned.to.at)
            points_.push_back(last.position.meshPoint.at);
        const std::span parts = splitter_.split(context.baked(planned.surface), context.areaCosts(),
                                                {first.location.surface, first.position.meshPoint}, points_,
                                                {last.location.surface, last.position.meshPoint});
        for (const LegPart& part : parts)
            if (part.isBackward() && context.map().portals[part.joint->portal].oneWay)
                crossedBackward.push_back(part.joint->portal);
        const DrawnEnds ends{{{first.location.at, first.location.at}, {last.location.at, last.location.at}}};
        double portalCost = planned.portalCost;
        if (planned.exit != none)
            first = seam ? seam->back() : atEndpoint(farSide(planned.exit), (&planned + 1)->from);
        if (seam) {
            const auto inWorld = [&](const PathEnd& end) {
                return context.world().toWorld(end.location, context.time()).xy();
            };
            const double gap = distance(inWorld(last), inWorld(first));
            portalCost = gap > weldSnap ? gap : 0;
        }
        addLegs(planned, parts, ends, portalCost, path);
    }
    path.proved = route.proved;
    path.lowerBound = route.proved ? path.cost : std::min(route.lowerBound, path.cost);
}

std::optional<std::array<PathEnd, 2>> QueryRunner::seamEnding(const RouteLeg& leg) {
    QueryContext& context = *context_;
    if (leg.exit == none || query_->stopsAtLooseSeams)
        return std::nullopt;
    const LinkEndpoint& endpoint = context.layout().endpoints[leg.exit];
    const SeamJoint* const joint = context.jointOf(endpoint.portal);
    if (!joint)
        return std::nullopt;
    const std::size_t near = leg.exit % 2;
    const Portal& portal = context.map().portals[endpoint.portal];
    const double fraction =
        nearestFraction(joint->ownCuts[near], (near == 0 ? portal.from : portal.to).span.at(leg.fraction));
    std::array<PathEnd, 2> ends;
    for (const std::size_t end : {0, 1}) {
        // The two cuts run in opposite directions, and each has its own surface on its right.
        const Segment& cut = joint->ownCuts[near ^ end];
        const Location onCut{joint->surfaces[near ^ end], cut.at(end == 0 ? fraction : 1 - fraction)};
        const Vec2 beside = onCut.at + perpendicular(normalized(cut.b - cut.a)) * (4 * weldSnap);
        ends[end] = {onCut, context.positionOf({onCut.surface, beside})};
        ends[end].position.meshPoint.at = context.toMesh(onCut.surface).apply(onCut.at);
        // With reversed spans the agent arrives at the far end of the portal, and a straight step back may be blocked.
        const MeshPoint stand = end == 0 ? leg.to : (&leg + 1)->from;
        if (!ends[end].position.meshPoint || distance(stand.at, ends[end].position.meshPoint.at) >
                                                 1.5 * context.radius() + context.map().stepHeight + weldSnap)
            return std::nullopt;
    }
    return ends;
}

void QueryRunner::addLegs(const RouteLeg& planned, std::span<const LegPart> parts, const DrawnEnds& ends,
                          double portalCost, Path& path) {
    QueryContext& context = *context_;
    Segment start = ends[0];
    for (const LegPart& part : parts) {
        Leg& leg = addLeg(path, context.map().surfaces[part.surface]);
        DrawnEnds drawn{start, ends[1]};
        if (part.joint || planned.exit != none) {
            const Portal& portal =
                context.map()
                    .portals[part.joint ? part.joint->portal : context.layout().endpoints[planned.exit].portal];
            leg.portal = portal.id;
            leg.animation = portal.animation;
            leg.portalCost = part.joint ? part.gap : portalCost;
            if (part.joint) {
                drawn[1] = (part.isBackward() ? portal.to : portal.from).span;
                start = (part.isBackward() ? portal.from : portal.to).span;
            }
        }
        legBuilder_.finish(context, part, drawn, query_->corridorWidth, leg, path);
        if (Tracer* tracer = context.meter.tracer) {
            tracer->enter(part.surface, context.mesh(part.surface), context.radius());
            tracer->pulled(leg.points, "This leg of the answer costs", leg.cost);
        }
    }
}

Task<> QueryRunner::findOnGrid(Path& path) {
    for (const QueryEnds::Goal& goal : ends_.goals()) {
        Path& trial = &goal == ends_.goals().data() ? path : other_;
        clearPath(trial);
        nameGoal(goal, trial);
        co_await findOnGridTo(goal.location, trial);
        if (trial.status == PathStatus::Found && (path.status != PathStatus::Found || trial.cost < path.cost))
            std::swap(path, trial);
    }
}

Task<> QueryRunner::findOnGridTo(const Location& goal, Path& path) {
    QueryContext& context = *context_;
    const PathQuery& query = *query_;
    const Location& start = ends_.start();
    const World& world = context.world();
    const CostGrid& grid = context.costGrid(start.surface);
    const auto cellOf = [&](Vec2 point) {
        const Cell cell = cellAt(point, grid.cellSize());
        return Cell{std::clamp(cell.x, 0, grid.width() - 1), std::clamp(cell.y, 0, grid.height() - 1)};
    };
    const bool isHere = goal.surface == start.surface;
    const Vec2 target =
        isHere ? goal.at : world.toWorld(start.surface, query.time).unapply(world.toWorld(goal, query.time).xy());
    GridSearchOptions options;
    if (context.meter.tracer)
        context.meter.tracer->trace().observe(options, grid, start.surface);
    gridSearch_.begin(grid);
    while (!gridSearch_.advance(grid, cellOf(start.at), cellOf(target), cells_, options, context.meter.steps,
                                context.meter.limit))
        co_await context.meter.pauseIfSpent();
    if (cells_.empty())
        co_return ends_.reportStartBlocked(path.reason);
    const bool arrives = isHere && cells_.back() == cellOf(target);
    Leg& leg = addLeg(path, context.map().surfaces[start.surface]);
    legBuilder_.finishOnGrid(context, start.surface, cells_, query.corridorWidth, leg, path);
    path.status = arrives ? PathStatus::Found : PathStatus::Partial;
    if (arrives)
        co_return;

    const bool isGoalBlocked = isHere && !grid.isOpen(cellOf(target));
    resetReason(path.reason, isGoalBlocked ? ReasonKind::GoalBlocked : ReasonKind::Disconnected);
    path.reason.place.surface = leg.surface;
    path.reason.place.at = isGoalBlocked ? goal.at : leg.points.back();
    appendMessage(path.reason.message, isGoalBlocked ? "The goal's cell is blocked."
                                       : isHere      ? "No chain of open cells connects the start to the goal."
                                                : "The goal is on another surface, and grid paths take no portals.");
}

} // namespace waywright::detail
