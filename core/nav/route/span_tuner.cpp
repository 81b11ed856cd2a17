#include "route/span_tuner.h"

#include "query/clearance.h"
#include "support/minimise.h"

namespace waywright::detail {
namespace {

/// The stretch at one end of a leg, running toward that end.
Segment stretchAt(const RouteLeg& leg, bool atStart) {
    const std::size_t inner = std::min<std::size_t>(1, leg.points.size() - 1);
    return atStart ? Segment{leg.points[inner], leg.points.front()}
                   : Segment{leg.points[leg.points.size() - 1 - inner], leg.points.back()};
}

} // namespace

void SpanTuner::tune(Party& party, Crossings& crossings, Route& route) {
    party_ = &party;
    crossings_ = &crossings;
    // The spans at the two ends of a bridge pull on each other.
    constexpr int mostSweeps = 12;
    bool moved = true;
    for (int sweep = 0; moved && sweep < mostSweeps; ++sweep) {
        moved = false;
        for (std::size_t index = 0; index + 1 < route.legs.size(); ++index)
            moved = slide(route.legs[index], route.legs[index + 1]) || moved;
    }
}

double SpanTuner::costFrom(const RouteLeg& leg, Spot end, Vec2 inner) {
    return CostField(party_->ground(leg.surface), party_->tariff()).costOf(end, std::array{end.at, inner}, {}, trail_);
}

double SpanTuner::weightNear(const RouteLeg& leg, bool atStart) {
    const Segment stretch = stretchAt(leg, atStart);
    const double run = distance(stretch.a, stretch.b);
    return run > 0 ? costFrom(leg, atStart ? leg.from : leg.to, stretch.a) / run
                   : CostField(party_->ground(leg.surface), party_->tariff()).cheapest();
}

bool SpanTuner::slide(RouteLeg& before, RouteLeg& after) {
    const std::uint32_t index = party_->layout().stations[before.exit].portal;
    const Portal& portal = party_->map().portals[index];
    if (portal.from.isPoint() && portal.to.isPoint())
        return false;
    const Segment& entry = (before.exit % 2 == 0 ? portal.from : portal.to).span;
    const Segment& exit = (before.exit % 2 == 0 ? portal.to : portal.from).span;
    const Segment arriving = stretchAt(before, false);
    const Segment leaving = stretchAt(after, true);
    const double arrivingWeight = weightNear(before, false);
    const double leavingWeight = weightNear(after, true);
    const SurfaceIndex entered = party_->layout().stations[before.exit].drawn.surface;
    const SurfaceIndex exited = party_->layout().stations[before.exit ^ 1U].drawn.surface;
    const Transform toBefore = party_->toGround(entered);
    const Transform toAfter = party_->toGround(exited);
    const auto costThrough = [&](Vec2 in, Vec2 out) {
        return party_->portalCost(index, {entered, toBefore.unapply(in)}, {exited, toAfter.unapply(out)});
    };
    const auto costAt = [&](double fraction) {
        const Vec2 in = arriving.b + toBefore.rotate(entry.b - entry.a) * (fraction - before.fraction);
        const Vec2 out = leaving.b + toAfter.rotate(exit.b - exit.a) * (fraction - before.fraction);
        return arrivingWeight * distance(arriving.a, in) + leavingWeight * distance(out, leaving.a) +
               costThrough(in, out);
    };
    double fraction = minimise(0, 1, 28, costAt);
    const double leastSaving = 1e-7 * costAt(fraction);
    // That took no heed of walls, so it may have to settle for part of the way.
    for (int attempt = 0; attempt < 3 && costAt(fraction) < costAt(before.fraction) - leastSaving; ++attempt) {
        const Spot in = party_->standAt({entered, entry.at(fraction)});
        const Spot out = party_->standAt({exited, exit.at(fraction)});
        const double portalCost = costThrough(in.at, out.at);
        if (in && out && party_->hasRoomAt(index, {entered, entry.at(fraction)}) &&
            moveEnd(before, false, in, before_) + moveEnd(after, true, out, after_) + portalCost <
                before.portalCost - leastSaving) {
            before.points = before_;
            before.to = in;
            before.fraction = fraction;
            before.portalCost = portalCost;
            after.points = after_;
            after.from = out;
            return true;
        }
        fraction = (fraction + before.fraction) / 2;
    }
    return false;
}

double SpanTuner::moveEnd(const RouteLeg& leg, bool atStart, Spot end, std::vector<Vec2>& points) {
    const CostField field(party_->ground(leg.surface), party_->tariff());
    if (field.isEven() && Crossings::isTabulated(*party_, leg.surface))
        return crossings_->route(leg.surface, atStart ? end : leg.from, atStart ? leg.to : end, points).cost -
               field.costOf(leg.from, leg.points, leg.to, trail_);
    const Segment old = stretchAt(leg, atStart);
    if (castDisc(party_->mesh(leg.surface), end, old.a, 0.999 * party_->radius(), flood_).fraction < 1)
        return infinity;
    // Where ground lies over itself, the line must come out on the leg's own layer.
    const Spot oldEnd = atStart ? leg.from : leg.to;
    if (party_->ground(leg.surface).sheet &&
        trail_.follow(party_->mesh(leg.surface), end.triangle, std::array{end.at, old.a, old.b}, oldEnd.triangle) ==
            infinity)
        return infinity;
    points = leg.points;
    points.resize(std::max<std::size_t>(points.size(), 2), points.front());
    (atStart ? points.front() : points.back()) = end.at;
    return costFrom(leg, end, old.a) - costFrom(leg, oldEnd, old.a);
}

} // namespace waywright::detail
