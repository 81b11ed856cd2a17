#include "query/query_runner.h"

#include "query/message.h"
#include "query/tracer.h"

#include <waywright/navmesh/clearance.h>

namespace waywright::detail {
namespace {

Result<> checkQuery(const QueryContext& context, const PathQuery& query) {
    for (const auto& [name, place] : {std::pair("from", &query.from), std::pair("to", &query.to)})
        if (!place->surface.empty() && !context.world().findSurface(place->surface))
            return Error{{}, name, "there is no surface " + inQuotes(place->surface)};
    if (!(query.snap >= 0))
        return Error{{}, "snap", "must be 0 or more"};
    if (!(query.corridorWidth >= 0))
        return Error{{}, "corridorWidth", "must be 0 or more"};
    return {};
}

void reportOffMap(std::string_view which, const Place& place, Reason& reason) {
    resetReason(reason, ReasonKind::OffMap);
    reason.place = place;
    appendMessage(reason.message, "The ", which, " ", place.at, " is off the map.");
}

void reportStartBlocked(QueryContext& context, const Location& start, Reason& reason) {
    resetReason(reason, ReasonKind::StartBlocked);
    reason.place.surface = context.map().surfaces[start.surface].id;
    reason.place.at = start.at;
    if (const MeshPoint meshPoint = context.positionOf(start).meshPoint)
        appendMessage(reason.message, "The start is ",
                      nearestWall(context.mesh(start.surface), meshPoint, infinity).distance,
                      " from a wall, which leaves no room for this agent.");
    else
        appendMessage(reason.message, "The start is on ground that ", Named{context.type().id}, context.cannotUse(),
                      ".");
}

void clear(Path& path) {
    path.status = PathStatus::Invalid;
    path.length = path.groundLength = path.cost = path.lowerBound = 0;
    path.proved = false;
    path.legs.clear();
    path.terrains.clear();
}

} // namespace

Result<> QueryRunner::run(QueryContext& context, const World& world, const PathQuery& query, Path& path) {
    context_ = &context;
    query_ = &query;
    Result<> result = context.begin(world, query);
    if (result)
        result = locateAndSearch(path);
    path.steps = context.meter.steps;
    context.end();
    return result;
}

Result<> QueryRunner::locateAndSearch(Path& path) {
    QueryContext& context = *context_;
    const PathQuery& query = *query_;
    clear(path);
    if (Result<> checked = checkQuery(context, query); !checked)
        return checked;

    auto start = context.world().locate(query.from, query.time);
    if (!start && query.snap > 0 && !query.from.z && std::isfinite(query.from.at.x + query.from.at.y))
        start = {context.world().findSurface(query.from.surface).value_or(context.layout().world), query.from.at};
    const auto goal = context.world().locate(query.to, query.time);
    if (!start || !goal) {
        reportOffMap(start ? "goal" : "start", start ? query.to : query.from, path.reason);
        return {};
    }
    start_ = *start;
    goal_ = *goal;
    if (query.mode == PathMode::Grid)
        findOnGrid(context, query, *start, *goal, path);
    else
        seamSelector_.searchBestChoice(context, *this, *start, *goal, query.mode, path);
    return {};
}

void QueryRunner::attempt(Path& path, std::vector<std::uint32_t>& crossedBackward) {
    QueryContext& context = *context_;
    clear(path);
    const auto from = placeStart();
    if (!from)
        return reportStartBlocked(context, start_, path.reason);
    const auto to = placeEnd(goal_);
    if (query_->mode == PathMode::Exists) {
        const bool connects = to && reachability_.connects(context, from->planned.position, to->planned.position);
        // Only a path shows in which direction a seam is crossed.
        if (connects && context.hasWeldedOneWay())
            routeAndBuildLegs(*from, *to, path, crossedBackward);
        clear(path);
        path.status = connects ? PathStatus::Found : PathStatus::Unreachable;
        return;
    }
    path.status = PathStatus::Found;
    if (to && routeAndBuildLegs(*from, *to, path, crossedBackward))
        return;

    path.status = PathStatus::Partial;
    if (context.meter.tracer)
        context.meter.tracer->remark("The goal cannot be reached, so the query heads for the nearest point that can.");
    PathEnd end = isWedged_ ? from->planned : nearestReachable_.nearest(context, from->planned, goal_);
    if (!routeAndBuildLegs(*from, {end, end}, path, crossedBackward)) {
        end = from->planned;
        routeAndBuildLegs(*from, {end, end}, path, crossedBackward);
    }
    if (crossedBackward.empty())
        explain(*from, end.location, to.has_value(), path.reason);
}

void QueryRunner::explain(const End& from, const Location& end, bool goalFits, Reason& reason) {
    QueryContext& context = *context_;
    Tracer* const tracer = std::exchange(context.meter.tracer, nullptr);
    explainer_.explain(context, from.planned.location, goal_, goalFits, end, reason);
    context.meter.tracer = tracer;
    if (tracer && reason.gap)
        tracer->gap(context.world().findSurface(reason.place.surface).value_or(0), *reason.gap, reason.message);
    else if (tracer)
        tracer->remark(reason.message);
}

PathEnd QueryRunner::fitNear(const Location& location, double reach) {
    const MeshLocation position = context_->fitNear(location, reach);
    return {context_->locationOn(location.surface, position.meshPoint.at), position};
}

std::optional<QueryRunner::End> QueryRunner::placeEnd(const Location& location) {
    const PathEnd given{location, context_->positionOf(location)};
    if (fits(context_->mesh(location.surface), given.position.meshPoint, context_->radius()))
        return End{given, given};
    // An unwelded seam is a wall to the search, but the agent may still straddle it.
    if (given.position.meshPoint && context_->slidesOverSeams(location, location.at))
        if (const PathEnd clear = fitNear(location, 2 * context_->radius());
            clear.position.meshPoint && context_->slidesOverSeams(location, clear.location.at))
            return End{given, clear};
    return std::nullopt;
}

std::optional<QueryRunner::End> QueryRunner::placeStart() {
    isWedged_ = false;
    if (const auto end = placeEnd(start_))
        return end;
    const PathEnd given{start_, context_->positionOf(start_)};
    if (fits(context_->mesh(start_.surface), given.position.meshPoint, minClearanceShare * context_->radius())) {
        const PathEnd clear = fitNear(start_, context_->radius() / 4);
        isWedged_ = !clear.position.meshPoint;
        return End{given, isWedged_ ? given : clear};
    }
    const PathEnd snapped = fitNear(start_, query_->snap);
    return snapped.position.meshPoint ? std::optional(End{snapped, snapped}) : std::nullopt;
}

bool QueryRunner::routeAndBuildLegs(const End& from, const End& to, Path& path,
                                    std::vector<std::uint32_t>& crossedBackward) {
    QueryContext& context = *context_;
    const Route* const route = search_.findRoute(context, from.planned.position, to.planned.position,
                                                 {query_->mode == PathMode::Shortest, query_->budget});
    if (!route)
        return false;
    // A leg is searched between points at which the agent fits, so it may need an extra step at either end.
    const auto atEndpoint = [&](EndpointId endpoint, MeshPoint meshPoint) {
        const LinkEndpoint& end = context.layout().endpoints[endpoint];
        return PathEnd{context.locationOn(end.drawn.surface, meshPoint.at), {end.surface, meshPoint}};
    };
    PathEnd first = from.given;
    for (const RouteLeg& planned : route->legs) {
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
    path.proved = route->proved;
    path.lowerBound = route->proved ? path.cost : std::min(route->lowerBound, path.cost);
    return true;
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

void QueryRunner::findOnGrid(QueryContext& context, const PathQuery& query, const Location& start, const Location& goal,
                             Path& path) {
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
    const bool arrives = gridSearch_.find(grid, cellOf(start.at), cellOf(target), cells_, options) && isHere;
    if (cells_.empty())
        return reportStartBlocked(context, start, path.reason);
    Leg& leg = addLeg(path, context.map().surfaces[start.surface]);
    legBuilder_.finishOnGrid(context, start.surface, cells_, query.corridorWidth, leg, path);
    path.status = arrives ? PathStatus::Found : PathStatus::Partial;
    if (arrives)
        return;

    const bool isGoalBlocked = isHere && !grid.isOpen(cellOf(target));
    resetReason(path.reason, isGoalBlocked ? ReasonKind::GoalBlocked : ReasonKind::Disconnected);
    path.reason.place.surface = leg.surface;
    path.reason.place.at = isGoalBlocked ? goal.at : leg.points.back();
    appendMessage(path.reason.message, isGoalBlocked ? "The goal's cell is blocked."
                                       : isHere      ? "No chain of open cells connects the start to the goal."
                                                : "The goal is on another surface, and grid paths take no portals.");
}

} // namespace waywright::detail
