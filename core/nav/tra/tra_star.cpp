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
/// A disc's path can be much longer than its channel's estimate, if it has to swerve around corners that a point just
/// misses. So many channels may then look promising that a fast query spends only this many steps on them.
constexpr int stepsForOtherChannels = 256;

} // namespace

TraStar::Outcome TraStar::route(const NavMesh& mesh, MeshPoint from, MeshPoint to, double radius, SearchEffort effort,
                                WorkMeter& meter, std::vector<Vec2>& points) {
    assert(from && to && !points.empty());
    meter.spend(1);
    if (from.at == to.at && from.triangle == to.triangle)
        return {true, true, 0};
    Tracer* const tracer = meter.activeTracer();
    if (isInSight(mesh, from, to, radius)) {
        if (tracer) [[unlikely]] {
            tracer->began(from.at, to.at);
            tracer->remark("The straight line to the goal is clear, so there is nothing to search.");
        }
        points.push_back(to.at);
        return {true, effort.shortest, infinity};
    }
    // A traced search skips this test, so that the trace shows what stops it.
    if (!tracer && mesh.knowsRegions(radius) &&
        mesh.regionOf(from.triangle, radius) != mesh.regionOf(to.triangle, radius))
        return {};

    trip_ = {&mesh, from, to, radius, &meter, &points, points.size()};
    const bool isProof = effort.shortest && isExact();
    restart(isProof ? 0 : fastExtraHeuristicWeight, true);
    if (!tryFirstChannel())
        return {};
    if (isProof || search_.isOnlyChannel())
        return {true, effort.shortest, infinity};

    search_.dropWeight(trip_.length / toleratedExcess);
    tryOtherChannels(toleratedExcess, radius == 0 ? INT_MAX : stepsForOtherChannels);
    // A label that was dominated leads to no better estimate, but it may lead to a better path.
    if (trip_.length > toleratedExcess * trip_.leastEstimate) {
        if (tracer)
            tracer->remark("The corners lengthen this way so much that the search starts again and drops no way.");
        restart(0, false);
        tryOtherChannels(toleratedExcess, stepsForOtherChannels);
    }
    // The shortest mode goes on from the fast path, so it can never be longer.
    return effort.shortest ? prove(effort.budget) : Outcome{true, false, 0};
}

TraStar::Outcome TraStar::prove(int budget) {
    const double tolerance = trip_.mesh->tolerance;
    restart(0, true);
    tryFirstChannel();
    if (trip_.length <= search_.estimate() + 1000 * tolerance)
        return {true, true, infinity};
    const double leastEstimate = search_.estimate();
    if (Tracer* const tracer = trip_.meter->activeTracer())
        tracer->remark("To prove the path shortest, the search starts again and drops no way.");
    restart(0, false);
    tryOtherChannels(1, budget);
    const double bound = search_.lowerBound();
    return {true, bound >= trip_.length - tolerance, trip_.radius == 0 ? std::max(bound, leastEstimate) : bound};
}

void TraStar::restart(double extraHeuristicWeight, bool dropDominated) {
    search_.begin(*trip_.mesh, trip_.from, trip_.to,
                  {trip_.radius, extraHeuristicWeight, dropDominated, trip_.meter->activeTracer()});
}

bool TraStar::next(double limit, int& steps) {
    constexpr int longestSlice = 64;
    for (;;) {
        const int slice = std::clamp(steps, 0, longestSlice);
        int left = slice;
        const bool found = search_.next(limit, left);
        const int taken = slice - std::max(left, 0);
        steps -= taken;
        trip_.meter->spend(taken);
        if (left >= 0 || steps <= 0)
            return found;
    }
}

bool TraStar::tryFirstChannel() {
    int steps = INT_MAX;
    if (!next(infinity, steps))
        return false;
    tryChannel();
    return true;
}

void TraStar::tryOtherChannels(double excess, int steps) {
    while (next(trip_.length / excess - trip_.mesh->tolerance, steps)) {
        tryChannel();
        steps -= isExact() ? 0 : static_cast<int>(channel_.size());
    }
}

void TraStar::tryChannel() {
    Trip& trip = trip_;
    const NavMesh& mesh = *trip.mesh;
    double length = search_.estimate();
    trip.leastEstimate = std::min(trip.leastEstimate, length);
    if (mesh.mayHaveThinWalls()) {
        // The search skips most gates, and so can mistake a U-turn around the free end of a wall for a straight line.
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
