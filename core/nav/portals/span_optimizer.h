#pragma once

#include "portals/route.h"
#include "portals/surface_search.h"

namespace waywright::detail {

/// The search enters a span only at its stations. This slides each crossing to the best place between them.
class SpanOptimizer {
public:
    void tune(QueryContext& context, SurfaceSearch& surfaceSearch, Route& route);

private:
    bool slide(RouteLeg& before, RouteLeg& after);
    /// Gives the leg another end, in `points`. Returns how much dearer that makes it.
    double moveEnd(const RouteLeg& leg, bool atStart, MeshPoint end, std::vector<Vec2>& points);
    /// The cost of a straight line from a spot of the leg's ground.
    double costFrom(const RouteLeg& leg, MeshPoint end, Vec2 inner);
    double weightNear(const RouteLeg& leg, bool atStart);

    QueryContext* context_ = nullptr;
    SurfaceSearch* surfaceSearch_ = nullptr;
    FloodFill flood_;
    LineWalker lineWalker_;
    std::vector<Vec2> before_;
    std::vector<Vec2> after_;
};

} // namespace waywright::detail
