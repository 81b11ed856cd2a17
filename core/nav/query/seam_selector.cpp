#include "query/seam_selector.h"

#include "query/tracer.h"

namespace waywright::detail {

Task<> SeamSelector::searchBestChoice(QueryContext& context, PathAttempt& attempt, const QueryEnds& ends, PathMode mode,
                                      Path& path) {
    context_ = &context;
    attempt_ = &attempt;
    ends_ = &ends;
    backward_.clear();
    co_await attemptWithout({}, path);
    if (!mayImproveOn(path, mode))
        co_return;

    if (context.meter.tracer)
        context.meter.tracer->remark(
            "Ground goes on under a seam nearby, so the search runs again with that ground whole.");
    // With every fork as a portal, the ground behind each one is whole.
    unwelded_.clear();
    std::ranges::transform(context.forks(), std::back_inserter(unwelded_), &SeamJoint::portal);
    turning_.clear();
    for (const SeamJoint* fork : context.forks())
        if (isTurnedBy(*fork, path))
            turning_.push_back(fork->portal);
    co_await attemptWithout(unwelded_, viaPortals_);

    // Weld the forks that this path crosses. Welding none or all would repeat an earlier attempt.
    const std::size_t forkCount = unwelded_.size();
    for (const Leg& leg : viaPortals_.legs)
        if (!leg.portal.empty())
            std::erase(unwelded_, context.layout().portalIds.at(leg.portal));
    const std::size_t untaken = unwelded_.size();
    if (untaken > 0 && untaken < forkCount) {
        co_await attemptWithout(unwelded_, trial_);
        offerTrial(path);
    }

    // Unweld again those whose walls bent the first path. An agent that starts under a deck steps onto it as through a
    // portal, but can walk off its far end.
    for (const std::uint32_t portal : turning_)
        if (std::ranges::count(unwelded_, portal) == 0)
            unwelded_.push_back(portal);
    if (unwelded_.size() > untaken && unwelded_.size() < forkCount) {
        co_await attemptWithout(unwelded_, trial_);
        offerTrial(path);
    }
    std::swap(trial_, viaPortals_);
    offerTrial(path);
}

/// Scores a path; higher is better. Taking a fork as a portal is penalised, because a portal costs 1 per unit, which
/// may be less than the terrain, and a crowd takes longer to pass it.
double SeamSelector::scoreOf(const Path& path) const {
    double highestCost = 1;
    for (const TerrainShare& share : path.terrains)
        highestCost = std::max(highestCost, share.length > 0 ? share.cost / share.length : 0);
    double cost = path.cost;
    // The wall along a fork may have made the start snap away, and that is no saving.
    if (const Location& start = ends_->start();
        !path.legs.empty() && path.legs.front().surface == context_->map().surfaces[start.surface].id)
        cost += 10 * highestCost * distance(start.at, path.legs.front().points.front());
    for (const Leg& leg : path.legs)
        for (const SeamJoint* fork : context_->forks())
            if (leg.portal == context_->map().portals[fork->portal].id)
                cost += 3 * highestCost * leg.portalCost;
    return -cost;
}

Task<> SeamSelector::attemptWithout(std::span<const std::uint32_t> unwelded, Path& path) {
    context_->weldOpenSeams();
    context_->unweld(unwelded);
    do {
        context_->unweld(backward_);
        backward_.clear();
        co_await attempt_->attempt(path, backward_);
        if (!backward_.empty() && context_->meter.tracer)
            context_->meter.tracer->remark("That way crosses a one-way seam backward, so the search runs again.");
    } while (!backward_.empty());
}

/// The wall along a fork can block a route only where it leaves too little room. Elsewhere it causes a short detour,
/// which a fast query checks only if its own path bends there.
bool SeamSelector::mayImproveOn(const Path& path, PathMode mode) const {
    return std::ranges::any_of(context_->forks(), [&](const SeamJoint* fork) {
        const bool mayClose = fork->room < 2 * context_->radius() + weldSnap;
        if (path.status != PathStatus::Found)
            return mayClose || isTurnedBy(*fork, path);
        return mode != PathMode::Exists && (isTurnedBy(*fork, path) || ((mayClose || mode == PathMode::Shortest) &&
                                                                        mayLieOnCheaperPath(*fork, path)));
    });
}

/// Whether the wall along the fork bends the path, or keeps it from reaching an end.
bool SeamSelector::isTurnedBy(const SeamJoint& fork, const Path& path) const {
    const double touching = 1.01 * context_->radius() + 4 * weldSnap;
    const std::string& portal = context_->map().portals[fork.portal].id;
    for (const std::size_t side : {0, 1}) {
        if (!fork.continuesBehind[side])
            continue;
        const Segment& cut = fork.ownCuts[side];
        const auto isBeside = [&](const Location& end) {
            return end.surface == fork.surfaces[side] && distance(cut, end.at) <= touching;
        };
        if (path.status != PathStatus::Found &&
            (isBeside(ends_->start()) || std::ranges::any_of(ends_->goals(), isBeside, &QueryEnds::Goal::location)))
            return true;
        for (const Leg& leg : path.legs) {
            if (leg.surface != context_->map().surfaces[fork.surfaces[side]].id)
                continue;
            // A path that crosses the seam must go around its ends anyway, but only on the welded side.
            const bool crosses = leg.portal == portal || (&leg != path.legs.begin() && (&leg - 1)->portal == portal);
            for (const Vec2 point : leg.points)
                if (distance(cut, point) <= touching &&
                    (!crosses || context_->radius() == 0 ||
                     cross(normalized(cut.b - cut.a), point - cut.a) < -4 * weldSnap))
                    return true;
        }
    }
    return false;
}

bool SeamSelector::mayLieOnCheaperPath(const SeamJoint& fork, const Path& path) const {
    const auto inWorld = [&](const Location& location) {
        return context_->world().toWorld(location.surface, context_->time()).apply(location.at);
    };
    const WorldLayout& layout = context_->layout();
    const Segment cut{inWorld({fork.surfaces[0], fork.ownCuts[0].a}), inWorld({fork.surfaces[0], fork.ownCuts[0].b})};
    const auto toForkOrShortcut = [&](const Location& end) {
        const Vec2 at = inWorld(end);
        double nearest = distance(cut, at);
        for (const EndpointId endpoint : layout.shortcuts)
            nearest = std::min(nearest, distance(at, inWorld(layout.endpoints[endpoint].drawn)));
        return nearest;
    };
    double fromGoal = infinity;
    for (const QueryEnds::Goal& goal : ends_->goals())
        fromGoal = std::min(fromGoal, toForkOrShortcut(goal.location));
    const double least = toForkOrShortcut(ends_->start()) + fromGoal - 2 * (1.5 * context_->radius() + fork.gap());
    return context_->minRate() * least < path.cost;
}

double SeamSelector::distanceToGoal(const Path& partial) const {
    const Leg& last = partial.legs.back();
    const Location end{context_->layout().surfaceIds.at(last.surface), last.points.back()};
    return distance(context_->world().toWorld(end, context_->time()),
                    context_->world().toWorld(ends_->goals().front().location, context_->time()));
}

void SeamSelector::offerTrial(Path& path) {
    bool isBetter = trial_.status < path.status;
    if (trial_.status == path.status && !path.legs.empty() && !trial_.legs.empty()) {
        const double nearer = path.status == PathStatus::Partial ? distanceToGoal(path) - distanceToGoal(trial_) : 0;
        isBetter = std::abs(nearer) > weldSnap ? nearer > 0 : scoreOf(trial_) > scoreOf(path) * (1 - 1e-6);
        const bool isProved = path.proved && trial_.proved;
        path.proved = trial_.proved = isProved;
        path.lowerBound = trial_.lowerBound = std::min(path.lowerBound, trial_.lowerBound);
    }
    if (isBetter)
        std::swap(path, trial_);
}

} // namespace waywright::detail
