#include "route/path_finder.h"

#include "query/clearance.h"
#include "route/sentence.h"
#include "trace/tracer.h"

namespace waywright::detail {
namespace {

Result<> checkQuery(const Party& party, const PathQuery& query) {
    for (const auto& [name, place] : {std::pair("from", &query.from), std::pair("to", &query.to)})
        if (!place->surface.empty() && !party.world().findSurface(place->surface))
            return Error{{}, name, "there is no surface " + inQuotes(place->surface)};
    if (!(query.snap >= 0))
        return Error{{}, "snap", "must be 0 or more"};
    if (!(query.corridorWidth >= 0))
        return Error{{}, "corridorWidth", "must be 0 or more"};
    return {};
}

void sayOffMap(std::string_view which, const Place& place, Reason& reason) {
    restate(reason, ReasonKind::OffMap);
    reason.place = place;
    say(reason.message, "The ", which, " ", place.at, " is off the map.");
}

void sayStartBlocked(Party& party, const Location& start, Reason& reason) {
    restate(reason, ReasonKind::StartBlocked);
    reason.place.surface = party.map().surfaces[start.surface].id;
    reason.place.at = start.at;
    if (const Spot spot = party.positionOf(start).spot)
        say(reason.message, "The start is ", nearestWall(party.mesh(start.surface), spot, infinity).distance,
            " from a wall, which leaves no room for this agent.");
    else
        say(reason.message, "The start is on ground that ", Named{party.type().id}, " cannot use.");
}

void clear(Path& path) {
    path.status = PathStatus::Invalid;
    path.length = path.groundLength = path.cost = path.lowerBound = 0;
    path.proved = false;
    path.legs.clear();
    path.terrains.clear();
}

} // namespace

Result<> PathFinder::answer(Party& party, const World& world, const PathQuery& query, Path& path) {
    party_ = &party;
    query_ = &query;
    Result<> result = party.begin(world, query);
    if (result)
        result = find(path);
    path.steps = party.meter.steps;
    party.end();
    return result;
}

Result<> PathFinder::find(Path& path) {
    Party& party = *party_;
    const PathQuery& query = *query_;
    clear(path);
    if (Result<> checked = checkQuery(party, query); !checked)
        return checked;

    auto start = party.world().locate(query.from, query.time);
    if (!start && query.snap > 0 && !query.from.z && std::isfinite(query.from.at.x + query.from.at.y))
        start = {party.world().findSurface(query.from.surface).value_or(party.layout().world), query.from.at};
    const auto goal = party.world().locate(query.to, query.time);
    if (!start || !goal) {
        sayOffMap(start ? "goal" : "start", start ? query.to : query.from, path.reason);
        return {};
    }
    start_ = *start;
    goal_ = *goal;
    if (query.mode == PathMode::Grid)
        findOnGrid(party, query, *start, *goal, path);
    else
        seams_.find(party, *this, *start, *goal, query.mode, path);
    return {};
}

void PathFinder::attempt(Path& path, std::vector<std::uint32_t>& crossedBackward) {
    Party& party = *party_;
    clear(path);
    const auto from = placeStart();
    if (!from)
        return sayStartBlocked(party, start_, path.reason);
    const auto to = placeEnd(goal_);
    if (query_->mode == PathMode::Exists) {
        const bool connects = to && connectivity_.connects(party, from->planned.position, to->planned.position);
        // Only a path shows which way a seam is crossed.
        if (connects && party.hasWeldedOneWay())
            plan(*from, *to, path, crossedBackward);
        clear(path);
        path.status = connects ? PathStatus::Found : PathStatus::Unreachable;
        return;
    }
    path.status = PathStatus::Found;
    if (to && plan(*from, *to, path, crossedBackward))
        return;

    path.status = PathStatus::Partial;
    if (party.meter.tracer)
        party.meter.tracer->remark("The goal cannot be reached, so the query heads for the nearest point that can.");
    PathEnd end = isWedged_ ? from->planned : approach_.nearest(party, from->planned, goal_);
    if (!plan(*from, {end, end}, path, crossedBackward)) {
        end = from->planned;
        plan(*from, {end, end}, path, crossedBackward);
    }
    if (crossedBackward.empty())
        explain(*from, end.location, to.has_value(), path.reason);
}

void PathFinder::explain(const End& from, const Location& end, bool goalFits, Reason& reason) {
    Party& party = *party_;
    Tracer* const tracer = std::exchange(party.meter.tracer, nullptr);
    explainer_.explain(party, from.planned.location, goal_, goalFits, end, reason);
    party.meter.tracer = tracer;
    if (tracer && reason.gap)
        tracer->gap(party.world().findSurface(reason.place.surface).value_or(0), *reason.gap, reason.message);
    else if (tracer)
        tracer->remark(reason.message);
}

PathEnd PathFinder::fitNear(const Location& location, double reach) {
    const Position position = party_->fitNear(location, reach);
    return {party_->locationOn(location.surface, position.spot.at), position};
}

std::optional<PathFinder::End> PathFinder::placeEnd(const Location& location) {
    const PathEnd given{location, party_->positionOf(location)};
    if (fits(party_->mesh(location.surface), given.position.spot, party_->radius()))
        return End{given, given};
    // A seam that is not welded is a wall to the search, but the agent may still stand astride it.
    if (given.position.spot && party_->slidesOverSeams(location, location.at))
        if (const PathEnd clear = fitNear(location, 2 * party_->radius());
            clear.position.spot && party_->slidesOverSeams(location, clear.location.at))
            return End{given, clear};
    return std::nullopt;
}

std::optional<PathFinder::End> PathFinder::placeStart() {
    isWedged_ = false;
    if (const auto end = placeEnd(start_))
        return end;
    const PathEnd given{start_, party_->positionOf(start_)};
    if (fits(party_->mesh(start_.surface), given.position.spot, leastRoom * party_->radius())) {
        const PathEnd clear = fitNear(start_, party_->radius() / 4);
        isWedged_ = !clear.position.spot;
        return End{given, isWedged_ ? given : clear};
    }
    const PathEnd snapped = fitNear(start_, query_->snap);
    return snapped.position.spot ? std::optional(End{snapped, snapped}) : std::nullopt;
}

bool PathFinder::plan(const End& from, const End& to, Path& path, std::vector<std::uint32_t>& crossedBackward) {
    Party& party = *party_;
    const Route* const route = planner_.plan(party, from.planned.position, to.planned.position,
                                             {query_->mode == PathMode::Shortest, query_->budget});
    if (!route)
        return false;
    // A leg is planned between places where the agent fits, and may have a step to take at either end.
    const auto atStation = [&](StationId station, Spot spot) {
        const Station& end = party.layout().stations[station];
        return PathEnd{party.locationOn(end.drawn.surface, spot.at), {end.surface, spot}};
    };
    PathEnd first = from.given;
    for (const RouteLeg& planned : route->legs) {
        const auto seam = seamEnding(planned);
        const PathEnd last = planned.exit == none ? to.given
                             : seam               ? seam->front()
                                                  : atStation(planned.exit, planned.to);
        points_.clear();
        if (first.position.spot.at != planned.from.at)
            points_.push_back(first.position.spot.at);
        points_.insert(points_.end(), planned.points.begin(), planned.points.end());
        if (last.position.spot.at != planned.to.at)
            points_.push_back(last.position.spot.at);
        const std::span parts = splitter_.split(party.ground(planned.surface), party.tariff(),
                                                {first.location.surface, first.position.spot}, points_,
                                                {last.location.surface, last.position.spot});
        for (const LegPart& part : parts)
            if (part.isBackward() && party.map().portals[part.joint->portal].oneWay)
                crossedBackward.push_back(part.joint->portal);
        const DrawnEnds ends{{{first.location.at, first.location.at}, {last.location.at, last.location.at}}};
        double portalCost = planned.portalCost;
        if (planned.exit != none)
            first = seam ? seam->back() : atStation(planned.exit ^ 1U, (&planned + 1)->from);
        if (seam) {
            const auto inWorld = [&](const PathEnd& end) {
                return party.world().toWorld(end.location, party.time()).xy();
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

std::optional<std::array<PathEnd, 2>> PathFinder::seamEnding(const RouteLeg& leg) {
    Party& party = *party_;
    if (leg.exit == none || query_->stopsAtLooseSeams)
        return std::nullopt;
    const Station& station = party.layout().stations[leg.exit];
    const Joint* const joint = party.jointOf(station.portal);
    if (!joint)
        return std::nullopt;
    const std::size_t near = leg.exit % 2;
    const Portal& portal = party.map().portals[station.portal];
    const double fraction =
        nearestFraction(joint->ownCuts[near], (near == 0 ? portal.from : portal.to).span.at(leg.fraction));
    std::array<PathEnd, 2> ends;
    for (const std::size_t end : {0, 1}) {
        // The two cuts run opposite ways, and each has its surface's ground on its right.
        const Segment& cut = joint->ownCuts[near ^ end];
        const Location onCut{joint->surfaces[near ^ end], cut.at(end == 0 ? fraction : 1 - fraction)};
        const Vec2 beside = onCut.at + perpendicular(normalized(cut.b - cut.a)) * (4 * weldSnap);
        ends[end] = {onCut, party.positionOf({onCut.surface, beside})};
        ends[end].position.spot.at = party.toGround(onCut.surface).apply(onCut.at);
        // Reversed spans lead a portal's traveller to the other end, from which no straight step need lead back.
        const Spot stand = end == 0 ? leg.to : (&leg + 1)->from;
        if (!ends[end].position.spot ||
            distance(stand.at, ends[end].position.spot.at) > 1.5 * party.radius() + party.map().stepHeight + weldSnap)
            return std::nullopt;
    }
    return ends;
}

void PathFinder::addLegs(const RouteLeg& planned, std::span<const LegPart> parts, const DrawnEnds& ends,
                         double portalCost, Path& path) {
    Party& party = *party_;
    Segment start = ends[0];
    for (const LegPart& part : parts) {
        Leg& leg = addLeg(path, party.map().surfaces[part.surface]);
        DrawnEnds drawn{start, ends[1]};
        if (part.joint || planned.exit != none) {
            const Portal& portal =
                party.map().portals[part.joint ? part.joint->portal : party.layout().stations[planned.exit].portal];
            leg.portal = portal.id;
            leg.animation = portal.animation;
            leg.portalCost = part.joint ? part.gap : portalCost;
            if (part.joint) {
                drawn[1] = (part.isBackward() ? portal.to : portal.from).span;
                start = (part.isBackward() ? portal.from : portal.to).span;
            }
        }
        finisher_.finish(party, part, drawn, query_->corridorWidth, leg, path);
        if (Tracer* tracer = party.meter.tracer) {
            tracer->enter(part.surface, party.mesh(part.surface), party.radius());
            tracer->pulled(leg.points, "This leg of the answer costs", leg.cost);
        }
    }
}

void PathFinder::findOnGrid(Party& party, const PathQuery& query, const Location& start, const Location& goal,
                            Path& path) {
    const World& world = party.world();
    const CostGrid& grid = world.costGrid(start.surface, party.typeIndex());
    const auto cellOf = [&](Vec2 point) {
        const Cell cell = cellAt(point, grid.cellSize());
        return Cell{std::clamp(cell.x, 0, grid.width() - 1), std::clamp(cell.y, 0, grid.height() - 1)};
    };
    const bool isHere = goal.surface == start.surface;
    const Vec2 target =
        isHere ? goal.at : world.toWorld(start.surface, query.time).unapply(world.toWorld(goal, query.time).xy());
    GridSearchOptions options;
    if (party.meter.tracer)
        party.meter.tracer->observe(options, grid, start.surface);
    const bool arrives = gridSearch_.find(grid, cellOf(start.at), cellOf(target), cells_, options) && isHere;
    if (cells_.empty())
        return sayStartBlocked(party, start, path.reason);
    Leg& leg = addLeg(path, party.map().surfaces[start.surface]);
    finisher_.finishOnGrid(party, start.surface, cells_, query.corridorWidth, leg, path);
    path.status = arrives ? PathStatus::Found : PathStatus::Partial;
    if (arrives)
        return;

    const bool isGoalBlocked = isHere && !grid.isOpen(cellOf(target));
    restate(path.reason, isGoalBlocked ? ReasonKind::GoalBlocked : ReasonKind::Disconnected);
    path.reason.place.surface = leg.surface;
    path.reason.place.at = isGoalBlocked ? goal.at : leg.points.back();
    say(path.reason.message, isGoalBlocked ? "The goal's cell is blocked."
                             : isHere      ? "No chain of open cells connects the start to the goal."
                                           : "The goal is on another surface, and grid paths take no portals.");
}

} // namespace waywright::detail
