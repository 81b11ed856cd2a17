#include "tra/tra_star.h"

#include "query/tracer.h"

#include <waywright/geometry/polygon.h>

#include <cassert>
#include <climits>

namespace waywright::detail {
namespace {

constexpr double fastExtraHeuristicWeight = 0.06;
/// A disc's path can be much longer than its channel's estimate, if it has to swerve around corners that a point just
/// misses. Above this ratio, a fast query spends a few steps on other channels.
constexpr double toleratedExcess = 1.03;
constexpr int stepsForOtherChannels = 64;

} // namespace

bool TraStar::next(double limit, int& steps, WorkMeter& meter) {
    constexpr int longestSlice = 64;
    for (;;) {
        const int slice = std::clamp(steps, 0, longestSlice);
        int left = slice;
        const bool found = search_.next(limit, left);
        const int taken = slice - std::max(left, 0);
        steps -= taken;
        meter.spend(taken);
        if (left >= 0 || steps <= 0)
            return found;
    }
}

/// Runs the funnel algorithm over every gate. The search skips most gates, and so can mistake a U-turn around the free
/// end of a thin wall for a straight line.
void TraStar::pullThroughChannel(const NavMesh& mesh, Vec2 from, Vec2 to, std::vector<Vec2>& points) {
    search_.unroll(channel_);
    Funnel funnel = tree_.begin(from, none, mesh.tolerance);
    for (const Edge exit : channel_) {
        const Segment gate = mesh.segment(exit);
        if (tree_[funnel.left].at != gate.a)
            tree_.advance<false>(funnel, gate.a, none);
        if (tree_[funnel.right].at != gate.b)
            tree_.advance<true>(funnel, gate.b, none);
    }
    const auto first = std::ssize(points);
    for (std::uint32_t bend = tree_.extend(tree_.lastBendToward(funnel, to), to, none); bend != 0;
         bend = tree_[bend].parent)
        if (tree_[bend].stepLength > 0)
            points.push_back(tree_[bend].at);
    std::reverse(points.begin() + first, points.end());
}

TraStar::Outcome TraStar::route(const NavMesh& mesh, MeshPoint from, MeshPoint to, double radius, SearchEffort effort,
                                WorkMeter& meter, std::vector<Vec2>& points) {
    assert(from && to && !points.empty());
    meter.spend(1);
    if (from.at == to.at && from.triangle == to.triangle)
        return {true, true, 0};
    Tracer* const tracer = meter.activeTracer();
    // A traced search skips the index, like the first search after an edit, so that the trace shows what stops it.
    if (const ConnectivityIndex* connectivity = mesh.connectivityIfBuilt(); connectivity && !tracer)
        if (connectivity->between(from.triangle, to.triangle).squaredWidth < mesh.squaredWidthFor(radius))
            return {};
    search_.begin(mesh, from, to, {radius, effort.shortest ? 0 : fastExtraHeuristicWeight, true, tracer});
    int steps = INT_MAX;
    if (!next(infinity, steps, meter))
        return {};
    if (radius == 0) {
        const std::size_t start = points.size() - 1;
        search_.appendPoints(points);
        if (!mesh.mayHaveThinWalls())
            return {true, effort.shortest, infinity};
        const double promised = polylineLength(std::span(points).subspan(start));
        points.resize(start + 1);
        pullThroughChannel(mesh, from.at, to.at, points);
        if (polylineLength(std::span(points).subspan(start)) > promised + 1000 * mesh.tolerance)
            return {true, false, promised};
        return {true, effort.shortest, infinity};
    }

    const std::size_t kept = points.size();
    double best = infinity;
    const auto tryChannel = [&] {
        search_.unroll(channel_);
        if (const double pulled = stringPuller_.pull(mesh, from, to, channel_, radius); pulled < best) {
            best = pulled;
            points.resize(kept);
            stringPuller_.appendPoints(points);
        }
    };
    tryChannel();
    if (!effort.shortest) {
        for (steps = stepsForOtherChannels; next(best / toleratedExcess, steps, meter); steps -= 16)
            tryChannel();
        return {true, false, 0};
    }
    if (tracer)
        tracer->remark("To prove the path shortest, the search starts again and drops no way.");
    search_.begin(mesh, from, to, {radius, 0, false, tracer});
    for (steps = effort.budget; next(best - mesh.tolerance, steps, meter); steps -= static_cast<int>(channel_.size()))
        tryChannel();
    const double bound = search_.lowerBound();
    return {true, bound >= best - mesh.tolerance, bound};
}

} // namespace waywright::detail
