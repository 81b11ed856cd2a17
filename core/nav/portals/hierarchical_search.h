#pragma once

#include "portals/portal_graph_search.h"
#include "portals/region_flood.h"
#include "portals/span_optimizer.h"

namespace waywright::detail {

/// Finds a route between positions at which the agent fits. A surface with no portals may need only a SurfaceSearch.
/// Otherwise it runs the passes of a PortalGraphSearch, the quickest first. Each gives a lower bound and a route, and
/// the search ends once the agent's disc pays little more than a bound to follow the best route.
class HierarchicalSearch {
public:
    /// Returns the route to the cheapest goal, or null if there is none. The route is valid until the next call.
    Task<const Route*> findRoute(QueryContext& context, const MeshLocation& from, std::span<const MeshLocation> goals,
                                 SearchEffort effort);

private:
    using Pass = PortalGraphSearch::Pass;

    Task<const Route*> findOnOneSurface(const MeshLocation& from, const MeshLocation& to);
    Task<const Route*> findOnGraph();
    /// Runs the roadmap's passes. Returns whether the query needs no others.
    Task<bool> settlesOn(const Roadmap& roadmap);
    /// Keeps the pass's route if it is the best so far, and returns its lower bound.
    Task<double> run(Pass pass);
    /// Whether the best route costs at most this share more than the last pass's bound, tolls apart.
    bool isWithin(double share, double bound) const;
    bool connects(bool optimistic);
    void remark(std::string_view text) const;

    QueryContext* context_ = nullptr;
    PortalGraphSearch::Request request_;
    double cost_ = infinity; ///< Of `route_`, with its tolls.
    double boundTolls_ = 0;
    ReachabilityTest reachability_;
    SurfaceSearch surfaceSearch_;
    PortalGraphSearch graphSearch_;
    SpanOptimizer spanOptimizer_;
    Tolls tolls_;
    Route route_;
    Route trial_;
};

} // namespace waywright::detail
