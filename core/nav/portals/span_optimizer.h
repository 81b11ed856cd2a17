#pragma once

#include "portals/route.h"
#include "portals/surface_search.h"

namespace waywright::detail {

/// The search enters a portal's span only at its sampled endpoints. This slides each crossing to the best point between
/// them, by golden-section search.
class SpanOptimizer {
public:
    Task<> optimize(QueryContext& context, SurfaceSearch& surfaceSearch, const Tolls& tolls, Route& route);

private:
    Task<bool> slide(RouteLeg& before, RouteLeg& after);
    /// Writes the leg with a new end to `points`. Returns the increase in its cost.
    Task<double> moveEnd(const RouteLeg& leg, bool atStart, MeshPoint end, std::vector<Vec2>& points);
    /// Returns the cost of a straight line on the leg's mesh.
    double costFrom(const RouteLeg& leg, MeshPoint end, Vec2 inner);
    double weightNear(const RouteLeg& leg, bool atStart);

    QueryContext* context_ = nullptr;
    SurfaceSearch* surfaceSearch_ = nullptr;
    const Tolls* tolls_ = nullptr;
    FloodFill flood_;
    LineWalker lineWalker_;
    std::vector<Vec2> before_;
    std::vector<Vec2> after_;
};

} // namespace waywright::detail
