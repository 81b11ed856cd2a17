#pragma once

#include "portals/portal_graph_search.h"
#include "portals/region_flood.h"
#include "portals/span_optimizer.h"

namespace waywright::detail {

/// Plans between two positions at which the agent fits.
class HierarchicalSearch {
public:
    /// Null if there is no way. The route holds until the next call.
    const Route* plan(QueryContext& context, const MeshLocation& from, const MeshLocation& to, SearchEffort effort);

private:
    const Route* planDirectly(const MeshLocation& from, const MeshLocation& to);
    double costOf(const QueryContext& context, const Route& route);

    ReachabilityTest reachability_;
    SurfaceSearch surfaceSearch_;
    PortalGraphSearch search_;
    SpanOptimizer spanOptimizer_;
    LineWalker lineWalker_;
    Route route_;
    Route second_;
};

} // namespace waywright::detail
