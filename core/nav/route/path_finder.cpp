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
    if (const Spot spot = party.spotAt(start.surface, start.at))
        say(reason.message, "The start is ", nearestWall(party.mesh(start.surface), spot, infinity).distance,
            " from a wall, which leaves no room for this agent.");
    else
        say(reason.message, "The start is on ground that ", Named{party.type().id}, " cannot use.");
}

} // namespace

Result<> PathFinder::answer(Party& party, const World& world, const PathQuery& query, Path& path) {
    Result<> result = party.begin(world, query);
    if (result)
        result = find(party, query, path);
    path.steps = party.meter.steps;
    party.end();
    return result;
}

Result<> PathFinder::find(Party& party, const PathQuery& query, Path& path) {
    path.status = PathStatus::Invalid;
    path.length = path.groundLength = path.cost = path.lowerBound = 0;
    path.proved = false;
    path.legs.clear();
    path.terrains.clear();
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
    if (query.mode == PathMode::Grid) {
        findOnGrid(party, query, *start, *goal, path);
        return {};
    }
    const auto from = placeStart(party, *start, query.snap);
    if (!from) {
        sayStartBlocked(party, *start, path.reason);
        return {};
    }
    const Position to{goal->surface, party.fitNear(goal->surface, goal->at, 0)};
    if (query.mode == PathMode::Exists) {
        path.status = to.spot && connectivity_.connects(party, *from, to) ? PathStatus::Found : PathStatus::Unreachable;
        return {};
    }
    path.status = PathStatus::Found;
    if (to.spot && plan(party, query, *from, to, path))
        return {};

    path.status = PathStatus::Partial;
    if (party.meter.tracer)
        party.meter.tracer->remark("The goal cannot be reached, so the query heads for the nearest point that can.");
    Position end = isWedged_ ? *from : approach_.nearest(party, *from, *goal);
    if (!plan(party, query, *from, end, path))
        plan(party, query, *from, end = *from, path);
    Tracer* const tracer = std::exchange(party.meter.tracer, nullptr);
    explainer_.explain(party, *from, *goal, {end.surface, end.spot.at}, path.reason);
    if (tracer && path.reason.gap)
        tracer->gap(party.world().findSurface(path.reason.place.surface).value_or(0), *path.reason.gap,
                    path.reason.message);
    else if (tracer)
        tracer->remark(path.reason.message);
    return {};
}

std::optional<Position> PathFinder::placeStart(Party& party, const Location& start, double snap) {
    squeezedStart_.reset();
    isWedged_ = false;
    const NavMesh& mesh = party.mesh(start.surface);
    const Spot spot = party.spotAt(start.surface, start.at);
    if (fits(mesh, spot, party.radius()))
        return Position{start.surface, spot};
    if (fits(mesh, spot, leastRoom * party.radius())) {
        const Spot clear = party.fitNear(start.surface, start.at, party.radius() / 4);
        isWedged_ = !clear;
        if (clear)
            squeezedStart_ = spot;
        return Position{start.surface, clear ? clear : spot};
    }
    const Spot snapped = party.fitNear(start.surface, start.at, snap);
    return snapped ? std::optional(Position{start.surface, snapped}) : std::nullopt;
}

bool PathFinder::plan(Party& party, const PathQuery& query, const Position& from, const Position& to, Path& path) {
    const Route* const route = planner_.plan(party, from, to, {query.mode == PathMode::Shortest, query.budget});
    if (!route)
        return false;
    for (const RouteLeg& planned : route->legs) {
        Leg& leg = addLeg(path, party.map().surfaces[planned.surface]);
        const bool stepsClear = squeezedStart_ && path.legs.size() == 1;
        if (stepsClear)
            leg.points.push_back(squeezedStart_->at);
        leg.points.insert(leg.points.end(), planned.points.begin(), planned.points.end());
        if (leg.points.size() == 1)
            leg.points.push_back(leg.points.front());
        if (planned.exit != none) {
            const Portal& portal = party.map().portals[party.layout().stations[planned.exit].portal];
            leg.portal = portal.id;
            leg.animation = portal.animation;
            leg.portalCost = planned.portalCost;
        }
        finisher_.finish(party, planned.surface, (stepsClear ? *squeezedStart_ : planned.from).triangle,
                         query.corridorWidth, leg, path);
        if (Tracer* tracer = party.meter.tracer) {
            tracer->enter(planned.surface, party.mesh(planned.surface), party.radius());
            tracer->pulled(leg.points, "This leg of the answer costs", leg.cost);
        }
    }
    path.proved = route->proved;
    path.lowerBound = route->proved ? path.cost : std::min(route->lowerBound, path.cost);
    return true;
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
