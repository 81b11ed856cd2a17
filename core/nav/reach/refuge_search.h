#pragma once

#include "portals/portal_graph_search.h"
#include "portals/region_flood.h"
#include "reach/cost_contour.h"

namespace waywright::detail {

/// Finds where to flee to: the point, of those that the agent reaches first, that costs the threat the most. It floods
/// from the threat, and then runs branch and bound over the areas that the agent can reach.
class RefugeSearch {
public:
    struct Refuge {
        Location location;
        double cost;
        double safety; ///< The threat's cost of getting there, or its distance if it has no path to the agent.
    };

    void begin(QueryContext& context, const MeshLocation& start, const Location& threat, double maxCost);
    /// `ours` is the agent's own front, which must live until finish().
    void addArea(Wavefront& ours, SurfaceIndex surface, const CostContour::Area& area);
    /// Lists the points that were tried, which include the best.
    void finish(std::vector<Refuge>& refuges);

private:
    struct Piece {
        Wavefront* ours = nullptr;
        Wavefront* theirs = nullptr;
        SurfaceIndex surface = 0;
        std::span<const Wavefront::Visit> ourVisits;
        std::span<const Wavefront::Visit> theirVisits;
        std::vector<Vec2> corners;
    };

    /// Tries the last piece's corners, and queues it if it may hold a better point.
    void rateLast();

    QueryContext* context_ = nullptr;
    Vec3 threat_;
    double gap_ = infinity; ///< The threat's cost of getting to the agent.
    double best_ = 0;
    Tolls noTolls_;
    PortalGraphSearch flood_;
    SurfaceSearch surfaceSearch_;
    ReachabilityTest reachability_;
    ReusedList<Piece> pieces_;
    MinHeap open_;
    std::vector<Refuge> tried_;
};

} // namespace waywright::detail
