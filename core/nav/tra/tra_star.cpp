#include "tra/tra_star.h"

#include "query/tracer.h"

#include <cassert>
#include <climits>

namespace waywright::detail {
namespace {

/// A fast path may be this much longer than the shortest.
constexpr double toleratedExcess = 1.029;
/// A heavy weight finds a first path soon, and that path is usually good enough to rule out every other label.
constexpr double fastExtraHeuristicWeight = 0.06;
/// What a fast query may spend on the search that drops no label.
constexpr int stepsForLastResort = 512;

} // namespace

Task<TraStar::Outcome> TraStar::route(const NavMesh& mesh, MeshPoint from, MeshPoint to, double radius,
                                      SearchEffort effort, WorkMeter& meter, std::vector<Vec2>& points) {
    assert(from && to && !points.empty());
    co_await meter.pauseIfSpent();
    ++meter.steps;
    if (from.at == to.at && from.triangle == to.triangle)
        co_return {true, true, 0};
    Tracer* const tracer = meter.tracer;
    if (isInSight(mesh, from, to, radius)) {
        if (tracer) [[unlikely]] {
            tracer->began(from.at, to.at);
            tracer->remark("The straight line to the goal is clear, so there is nothing to search.");
        }
        points.push_back(to.at);
        co_return {true, effort.shortest, infinity};
    }
    // A traced search skips this test, so that the trace shows what stops it.
    if (!tracer && mesh.knowsRegions(radius) &&
        mesh.regionOf(from.triangle, radius) != mesh.regionOf(to.triangle, radius))
        co_return {};

    trip_ = {&mesh, from, to, radius, &meter, &points, points.size()};
    const bool isProof = effort.shortest && isExact();
    restart({.extraHeuristicWeight = isProof ? 0 : fastExtraHeuristicWeight});
    int steps = INT_MAX;
    if (!co_await next(infinity, steps))
        co_return {};
    tryChannel();
    if (isProof || search_.isOnlyChannel())
        co_return {true, effort.shortest, infinity};

    // Once a path is much longer than an estimate, these estimates are too low to rule anything out.
    const auto isSettled = [&] { return trip_.leastEstimate >= limitFor(toleratedExcess); };
    search_.dropWeight(limitFor(toleratedExcess));
    while (isSettled()) {
        if (!co_await next(limitFor(toleratedExcess), steps))
            break;
        tryChannel();
    }
    if (!isSettled())
        co_await improve(toleratedExcess, stepsForLastResort);
    if (!effort.shortest)
        co_return {true, false, 0};
    // The shortest mode goes on from the fast path, so it can never be longer.
    const double bound = co_await improve(1, effort.budget);
    co_return {true, bound >= limitFor(1), bound};
}

Task<double> TraStar::improve(double excess, int steps) {
    Tracer* const tracer = trip_.meter->tracer;
    if (tracer)
        tracer->remark(
            "Another way may be shorter, so the search starts again and allows for the radius at every gap.");
    restart({.insetsGates = true});
    int unlimited = INT_MAX;
    while (co_await next(limitFor(excess), unlimited))
        tryChannel();
    const double bound = std::min(trip_.leastEstimate, search_.lowerBound());
    if (bound >= limitFor(excess))
        co_return bound;

    // A dominated label leads to no better estimate, but it may lead to a better path.
    if (tracer)
        tracer->remark("That still leaves doubt, so the search starts again and drops no way.");
    restart({.dropDominated = false, .insetsGates = true});
    while (co_await next(limitFor(excess), steps)) {
        tryChannel();
        steps -= static_cast<int>(channel_.size());
    }
    co_return std::max(bound, search_.lowerBound());
}

void TraStar::restart(ChannelSearch::Rules rules) {
    rules.radius = trip_.radius;
    rules.tracer = trip_.meter->tracer;
    trip_.leastEstimate = infinity;
    trip_.insetsGates = rules.insetsGates;
    search_.begin(*trip_.mesh, trip_.from, trip_.to, rules);
}

Task<bool> TraStar::next(double limit, int& steps) {
    constexpr int longestSlice = 64;
    for (;;) {
        co_await trip_.meter->pauseIfSpent();
        const int slice = std::clamp(steps, 0, longestSlice);
        int left = slice;
        const bool found = search_.next(limit, left);
        const int taken = slice - std::max(left, 0);
        steps -= taken;
        trip_.meter->steps += taken;
        if (left >= 0 || steps <= 0)
            co_return found;
    }
}

void TraStar::tryChannel() {
    Trip& trip = trip_;
    const NavMesh& mesh = *trip.mesh;
    double length = search_.estimate();
    trip.leastEstimate = std::min(trip.leastEstimate, length);
    // A search that skips gates can mistake a U-turn around the free end of a thin wall for a straight line, so there
    // its bends are of no use.
    if (mesh.mayHaveThinWalls() || (trip.insetsGates && trip.radius > 0)) {
        search_.unroll(channel_);
        length = stringPuller_.pull(mesh, trip.from, trip.to, channel_, trip.radius);
    } else if (trip.radius > 0) {
        search_.unroll(channel_);
        search_.listBends(bends_);
        length = stringPuller_.pull(mesh, trip.from, trip.to, channel_, trip.radius, bends_);
    }
    if (length >= trip.length - mesh.tolerance)
        return;
    trip.length = length;
    trip.points->resize(trip.pointsBefore);
    isExact() ? search_.appendPoints(*trip.points) : stringPuller_.appendPoints(*trip.points);
}

} // namespace waywright::detail
