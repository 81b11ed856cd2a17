#include "route/seam_chooser.h"

#include "trace/tracer.h"

namespace waywright::detail {

void SeamChooser::find(Party& party, PathAttempt& attempt, const Location& start, const Location& goal, Path& path) {
    party_ = &party;
    attempt_ = &attempt;
    start_ = start;
    goal_ = goal;
    attemptWithout({}, path);
    if (party.forks().empty() || !mayImproveOn(path))
        return;

    if (party.meter.tracer)
        party.meter.tracer->remark(
            "Ground goes on under a seam nearby, so the search runs again with that ground whole.");
    forks_.clear();
    std::ranges::transform(party.forks(), std::back_inserter(forks_), &Joint::portal);
    attemptWithout(forks_, hopping_);
    // The step through a portal costs 1 a unit, which may be less than the ground.
    double dearest = 1;
    for (const TerrainShare& share : hopping_.terrains)
        dearest = std::max(dearest, share.length > 0 ? share.cost / share.length : 0);
    double surcharge = 0;
    const std::size_t count = forks_.size();
    for (const Leg& leg : hopping_.legs)
        if (!leg.portal.empty() && std::erase(forks_, party.layout().portalIds.at(leg.portal)) > 0)
            surcharge += dearest * (leg.portalCost + weldSnap) + 0.03 * hopping_.cost;
    if (!forks_.empty() && forks_.size() < count) {
        attemptWithout(forks_, trial_);
        offerTrial(path, 0);
    }
    std::swap(trial_, hopping_);
    offerTrial(path, surcharge);
}

void SeamChooser::attemptWithout(std::span<const std::uint32_t> unwelded, Path& path) {
    party_->weldOpenSeams();
    party_->unweld(unwelded);
    do {
        party_->unweld(backward_);
        backward_.clear();
        attempt_->attempt(path, backward_);
        if (!backward_.empty() && party_->meter.tracer)
            party_->meter.tracer->remark("That way crosses a one-way seam backward, so the search runs again.");
    } while (!backward_.empty());
}

/// Whether a cheaper path could come near a seam that walls ground off.
bool SeamChooser::mayImproveOn(const Path& path) const {
    if (path.status != PathStatus::Found || path.legs.empty())
        return path.status != PathStatus::Found;
    const auto inWorld = [&](const Location& location) {
        return party_->world().toWorld(location.surface, party_->time()).apply(location.at);
    };
    const Layout& layout = party_->layout();
    const std::array ends{inWorld(start_), inWorld(goal_)};
    std::array toShortcut{infinity, infinity};
    for (const StationId station : layout.shortcuts)
        for (const std::size_t end : {0, 1})
            toShortcut[end] = std::min(toShortcut[end], distance(ends[end], inWorld(layout.stations[station].drawn)));
    return std::ranges::any_of(party_->forks(), [&](const Joint* joint) {
        const PortalEnd& end = party_->map().portals[joint->portal].from;
        const Segment span{inWorld({joint->surfaces[0], end.span.a}), inWorld({joint->surfaces[0], end.span.b})};
        const double least = std::min(toShortcut[0], distance(span, ends[0])) +
                             std::min(toShortcut[1], distance(span, ends[1])) -
                             2 * (1.5 * party_->radius() + party_->map().stepHeight);
        return party_->leastRate() * least < path.cost;
    });
}

void SeamChooser::offerTrial(Path& path, double surcharge) {
    const auto missOf = [&](const Path& partial) {
        const Location end{party_->layout().surfaceIds.at(partial.legs.back().surface),
                           partial.legs.back().points.back()};
        return distance(party_->world().toWorld(end, party_->time()), party_->world().toWorld(goal_, party_->time()));
    };
    bool isBetter = trial_.status < path.status;
    if (trial_.status == path.status && !path.legs.empty() && !trial_.legs.empty()) {
        const double nearer = path.status == PathStatus::Partial ? missOf(path) - missOf(trial_) : 0;
        isBetter = std::abs(nearer) > weldSnap ? nearer > 0 : trial_.cost + surcharge < path.cost * (1 - 1e-9);
        const bool isProved = path.proved && trial_.proved;
        path.proved = trial_.proved = isProved;
        path.lowerBound = trial_.lowerBound = std::min(path.lowerBound, trial_.lowerBound);
    }
    if (isBetter)
        std::swap(path, trial_);
}

} // namespace waywright::detail
