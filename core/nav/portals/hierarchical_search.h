#pragma once

#include "portals/portal_graph_search.h"
#include "portals/region_flood.h"
#include "portals/span_optimizer.h"

namespace waywright::detail {

/// Finds a route between positions at which the agent fits. A surface with no portals may need only a SurfaceSearch.
/// Otherwise it runs the PortalGraphSearch for a point. If the agent's disc pays much more than that lower bound to
/// follow the result, it runs the search again over the ground on which the disc fits.
class HierarchicalSearch {
public:
    /// Returns the route to the cheapest goal, or null if there is none. The route is valid until the next call.
    const Route* findRoute(QueryContext& context, const MeshLocation& from, std::span<const MeshLocation> goals,
                           SearchEffort effort);

private:
    const Route* findOnOneSurface(const MeshLocation& from, const MeshLocation& to);

    ReachabilityTest reachability_;
    SurfaceSearch surfaceSearch_;
    PortalGraphSearch graphSearch_;
    SpanOptimizer spanOptimizer_;
    Tolls tolls_;
    Route route_;
    Route trial_;
};

} // namespace waywright::detail
