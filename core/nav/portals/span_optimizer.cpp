#include "portals/span_optimizer.h"

#include <waywright/base/minimise.h>
#include <waywright/navmesh/clearance.h>

namespace waywright::detail {
namespace {

/// Returns the leg's first or last segment, directed toward that end.
Segment stretchAt(const RouteLeg& leg, bool atStart) {
    const std::size_t inner = std::min<std::size_t>(1, leg.points.size() - 1);
    return atStart ? Segment{leg.points[inner], leg.points.front()}
                   : Segment{leg.points[leg.points.size() - 1 - inner], leg.points.back()};
}

} // namespace

Task<> SpanOptimizer::optimize(QueryContext& context, SurfaceSearch& surfaceSearch, const Tolls& tolls, Route& route) {
    context_ = &context;
    surfaceSearch_ = &surfaceSearch;
    tolls_ = &tolls;
    // Moving one crossing changes the best place for its neighbours, as at the two ends of a bridge, so this iterates.
    constexpr int maxSweeps = 12;
    bool moved = true;
    for (int sweep = 0; moved && sweep < maxSweeps; ++sweep) {
        moved = false;
        for (std::size_t index = 0; index + 1 < route.legs.size(); ++index)
            if (co_await slide(route.legs[index], route.legs[index + 1]))
                moved = true;
    }
}

double SpanOptimizer::costFrom(const RouteLeg& leg, MeshPoint end, Vec2 inner) {
    return CostField(context_->baked(leg.surface), context_->areaCosts())
        .costOf(end, std::array{end.at, inner}, {}, lineWalker_);
}

double SpanOptimizer::weightNear(const RouteLeg& leg, bool atStart) {
    const Segment stretch = stretchAt(leg, atStart);
    const double run = distance(stretch.a, stretch.b);
    return run > 0 ? costFrom(leg, atStart ? leg.from : leg.to, stretch.a) / run
                   : CostField(context_->baked(leg.surface), context_->areaCosts()).cheapest();
}

Task<bool> SpanOptimizer::slide(RouteLeg& before, RouteLeg& after) {
    const std::uint32_t index = context_->layout().endpoints[before.exit].portal;
    const Portal& portal = context_->map().portals[index];
    if (portal.from.isPoint() && portal.to.isPoint())
        co_return false;
    const Segment& entry = (before.exit % 2 == 0 ? portal.from : portal.to).span;
    const Segment& exit = (before.exit % 2 == 0 ? portal.to : portal.from).span;
    const Segment arriving = stretchAt(before, false);
    const Segment leaving = stretchAt(after, true);
    const double arrivingWeight = weightNear(before, false);
    const double leavingWeight = weightNear(after, true);
    const SurfaceIndex entered = context_->layout().endpoints[before.exit].drawn.surface;
    const SurfaceIndex exited = context_->layout().endpoints[farSide(before.exit)].drawn.surface;
    const Transform toBefore = context_->toMesh(entered);
    const Transform toAfter = context_->toMesh(exited);
    const auto costThrough = [&](Vec2 in, Vec2 out) {
        return context_->portalCost(index, {entered, toBefore.unapply(in)}, {exited, toAfter.unapply(out)});
    };
    const auto costAt = [&](double fraction) {
        const Vec2 in = arriving.b + toBefore.rotate(entry.b - entry.a) * (fraction - before.fraction);
        const Vec2 out = leaving.b + toAfter.rotate(exit.b - exit.a) * (fraction - before.fraction);
        return arrivingWeight * distance(arriving.a, in) + leavingWeight * distance(out, leaving.a) +
               costThrough(in, out);
    };
    double fraction = minimise(0, 1, 28, costAt);
    const double minSaving = 1e-7 * costAt(fraction);
    // That minimum ignores walls. If it is blocked, try halfway back toward the old crossing.
    for (int attempt = 0; attempt < 3 && costAt(fraction) < costAt(before.fraction) - minSaving; ++attempt) {
        const MeshPoint in = context_->standAt({entered, entry.at(fraction)});
        const MeshPoint out = context_->standAt({exited, exit.at(fraction)});
        const double portalCost = costThrough(in.at, out.at);
        double increase = infinity;
        if (in && out && context_->hasRoomAt(index, {entered, entry.at(fraction)})) {
            increase = co_await moveEnd(before, false, in, before_);
            const double onward = co_await moveEnd(after, true, out, after_);
            increase += onward;
        }
        if (increase + portalCost < before.portalCost - minSaving) {
            before.points = before_;
            before.to = in;
            before.fraction = fraction;
            before.portalCost = portalCost;
            after.points = after_;
            after.from = out;
            co_return true;
        }
        fraction = (fraction + before.fraction) / 2;
    }
    co_return false;
}

Task<double> SpanOptimizer::moveEnd(const RouteLeg& leg, bool atStart, MeshPoint end, std::vector<Vec2>& points) {
    const CostField field(context_->baked(leg.surface), context_->areaCosts());
    if (field.isUniform() && SurfaceSearch::isSmallOrUniform(*context_, leg.surface)) {
        const MeshPoint from = atStart ? end : leg.from;
        const MeshPoint to = atStart ? leg.to : end;
        const SurfaceSearch::Outcome outcome = co_await surfaceSearch_->route(leg.surface, from, to, points);
        co_return outcome.cost - field.costOf(leg.from, leg.points, leg.to, lineWalker_);
    }
    const Segment old = stretchAt(leg, atStart);
    if (castDisc(context_->mesh(leg.surface), end, old.a, 0.999 * context_->radius(), flood_).fraction < 1)
        co_return infinity;
    // Where the mesh overlaps itself, the line must end on the leg's own layer.
    const MeshPoint oldEnd = atStart ? leg.from : leg.to;
    if (context_->baked(leg.surface).weldedMesh &&
        lineWalker_.follow(context_->mesh(leg.surface), end.triangle, std::array{end.at, old.a, old.b},
                           oldEnd.triangle) == infinity)
        co_return infinity;
    points = leg.points;
    points.resize(std::max<std::size_t>(points.size(), 2), points.front());
    (atStart ? points.front() : points.back()) = end.at;
    const double tolls = tolls_->along(leg.surface, points) - tolls_->along(leg.surface, leg.points);
    co_return costFrom(leg, end, old.a) - costFrom(leg, oldEnd, old.a) + std::max(tolls, 0.0);
}

} // namespace waywright::detail
