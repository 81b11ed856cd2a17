#include "query/mesh_router.h"

#include "trace/tracer.h"
#include <climits>

namespace waywright::detail {
namespace {

constexpr double fastGreed = 0.06;
/// A disc's path can be much longer than its channel promised, if it swerves round corners that a point just misses.
/// A fast query then tries other channels, for a few steps.
constexpr double toleratedExcess = 1.03;
constexpr int stepsForSecondThoughts = 64;

} // namespace

bool MeshRouter::next(double limit, int& steps, WorkMeter& meter) {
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

MeshRouter::Outcome MeshRouter::route(const NavMesh& mesh, Spot from, Spot to, double radius, Diligence diligence,
                                      WorkMeter& meter, std::vector<Vec2>& points) {
    meter.spend(1);
    if (from.at == to.at && from.triangle == to.triangle)
        return {true, true, 0};
    Tracer* const tracer = meter.activeTracer();
    // A traced search goes without the index, as the first after an edit does, and so shows what stops it.
    if (const Reach* reach = mesh.reachIfBuilt(); reach && !tracer)
        if (reach->between(from.triangle, to.triangle).squaredWidth < mesh.squaredWidthFor(radius))
            return {};
    search_.begin(mesh, from, to, {radius, diligence.shortest ? 0 : fastGreed, true, tracer});
    int steps = INT_MAX;
    if (!next(infinity, steps, meter))
        return {};
    if (radius == 0) {
        search_.appendPoints(points);
        return {true, diligence.shortest, infinity};
    }

    const std::size_t kept = points.size();
    double best = infinity;
    const auto tryChannel = [&] {
        search_.unroll(channel_);
        if (const double pulled = taut_.pull(mesh, from, to, channel_, radius); pulled < best) {
            best = pulled;
            points.resize(kept);
            taut_.appendPoints(points);
        }
    };
    tryChannel();
    if (!diligence.shortest) {
        for (steps = stepsForSecondThoughts; next(best / toleratedExcess, steps, meter); steps -= 16)
            tryChannel();
        return {true, false, 0};
    }
    if (tracer)
        tracer->remark("To prove the path shortest, the search starts again and drops no way.");
    search_.begin(mesh, from, to, {radius, 0, false, tracer});
    for (steps = diligence.budget; next(best - mesh.tolerance, steps, meter);
         steps -= static_cast<int>(channel_.size()))
        tryChannel();
    const double bound = search_.lowerBound();
    return {true, bound >= best - mesh.tolerance, bound};
}

} // namespace waywright::detail
