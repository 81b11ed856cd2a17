#pragma once

#include "portals/portal_graph_search.h"
#include "portals/region_flood.h"
#include "portals/span_optimizer.h"

namespace waywright::detail {

/// Finds a route between two positions at which the agent fits. A surface with no portals needs only a SurfaceSearch.
/// Otherwise it runs the PortalGraphSearch, and repeats it more carefully if the agent is too wide for the result.
class HierarchicalSearch {
public:
    /// Returns null if there is no route. The route is valid until the next call.
    const Route* findRoute(QueryContext& context, const MeshLocation& from, const MeshLocation& to,
                           SearchEffort effort);

private:
    const Route* findOnOneSurface(const MeshLocation& from, const MeshLocation& to);
    double costOf(const QueryContext& context, const Route& route);

    ReachabilityTest reachability_;
    SurfaceSearch surfaceSearch_;
    PortalGraphSearch graphSearch_;
    SpanOptimizer spanOptimizer_;
    LineWalker lineWalker_;
    Route route_;
    Route second_;
};

} // namespace waywright::detail
