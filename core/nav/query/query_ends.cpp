#include "query/query_ends.h"

#include "query/failure_explainer.h"
#include "query/message.h"

#include <waywright/navmesh/clearance.h>

namespace waywright::detail {
namespace {

bool reportOffMap(std::string_view which, const Place& place, Reason& reason) {
    resetReason(reason, ReasonKind::OffMap);
    reason.place = place;
    appendMessage(reason.message, "The ", which, " ", place.at, " is off the map.");
    return false;
}

} // namespace

Result<> QueryEnds::begin(QueryContext& context, const PathQuery& query) {
    context_ = &context;
    query_ = &query;
    goals_.clear();
    const auto isUnknown = [&](const Place& place) {
        return !place.surface.empty() && !context.world().findSurface(place.surface);
    };
    const auto unknown = [](const char* field, const Place& place) {
        return Error{{}, field, "there is no surface " + inQuotes(place.surface)};
    };
    if (isUnknown(query.from))
        return unknown("from", query.from);
    if (isUnknown(query.to))
        return unknown("to", query.to);
    if (const auto goal = std::ranges::find_if(query.goals, isUnknown); goal != query.goals.end())
        return unknown("goals", *goal);
    if (!(query.snap >= 0))
        return Error{{}, "snap", "must be 0 or more"};
    if (!(query.corridorWidth >= 0))
        return Error{{}, "corridorWidth", "must be 0 or more"};
    return {};
}

bool QueryEnds::locateStart(Reason& reason) {
    const Place& from = query_->from;
    auto start = context_->world().locate(from, query_->time);
    if (!start && query_->snap > 0 && !from.z && std::isfinite(from.at.x + from.at.y))
        start = {context_->world().findSurface(from.surface).value_or(context_->layout().world), from.at};
    if (!start)
        return reportOffMap("start", from, reason);
    start_ = *start;
    return true;
}

bool QueryEnds::locateTo(std::string_view role, Reason& reason) {
    const auto goal = context_->world().locate(query_->to, query_->time);
    if (!goal)
        return reportOffMap(role, query_->to, reason);
    setGoal(*goal);
    return true;
}

bool QueryEnds::locateGoals(Reason& reason) {
    const World& world = context_->world();
    const Place* offMap = nullptr;
    const auto add = [&](const Place& place, std::size_t index, const Marker* marker) {
        if (const auto location = world.locate(place, query_->time))
            goals_.push_back({*location, index, marker});
        else if (!offMap)
            offMap = &place;
    };
    for (std::size_t index = 0; index < query_->goals.size(); ++index)
        add(query_->goals[index], index, nullptr);
    if (!query_->goalTag.empty())
        for (const Marker& marker : world.map().markers)
            if (marker.data.hasTag(query_->goalTag))
                add(marker.place, 0, &marker);
    if (goals_.empty())
        return offMap && reportOffMap("goal", *offMap, reason);
    const Vec3 start = world.toWorld(start_, query_->time);
    std::iter_swap(goals_.begin(), std::ranges::min_element(goals_, {}, [&](const Goal& goal) {
                       return distance(start, world.toWorld(goal.location, query_->time));
                   }));
    return true;
}

void QueryEnds::reportStartBlocked(Reason& reason) {
    QueryContext& context = *context_;
    resetReason(reason, ReasonKind::StartBlocked);
    reason.place.surface = context.map().surfaces[start_.surface].id;
    reason.place.at = start_.at;
    if (const MeshPoint meshPoint = context.positionOf(start_).meshPoint)
        appendMessage(reason.message, "The start is ",
                      nearestWall(context.mesh(start_.surface), meshPoint, infinity).distance,
                      " from a wall, which leaves no room for this agent.");
    else
        appendMessage(reason.message, "The start is on ground that ", Named{context.type().id}, context.cannotUse(),
                      ".");
}

void QueryEnds::placeGoals() {
    placedEnds_.clear();
    placedPositions_.clear();
    placedGoals_.clear();
    for (std::size_t index = 0; index < goals_.size(); ++index)
        if (const auto end = placeEnd(goals_[index].location)) {
            placedEnds_.push_back(*end);
            placedPositions_.push_back(end->planned.position);
            placedGoals_.push_back(index);
        }
}

PathEnd QueryEnds::fitNear(const Location& location, double reach) {
    const MeshLocation position = context_->fitNear(location, reach);
    return {context_->locationOn(location.surface, position.meshPoint.at), position};
}

std::optional<QueryEnds::End> QueryEnds::placeEnd(const Location& location) {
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

std::optional<QueryEnds::End> QueryEnds::placeStart(Reason& reason) {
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
    if (snapped.position.meshPoint)
        return End{snapped, snapped};
    reportStartBlocked(reason);
    return std::nullopt;
}

} // namespace waywright::detail
