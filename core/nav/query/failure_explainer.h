#pragma once

#include "portals/region_flood.h"
#include "tra/tra_star.h"

namespace waywright::detail {

/// Works out why the goal cannot be reached. It lifts one Restriction after another until a route appears, then finds
/// the obstruction on that route.
class FailureExplainer {
public:
    /// `end` is where the partial path stops.
    Task<> explain(QueryContext& context, const Location& from, const Location& goal, bool goalFits,
                   const Location& end, Reason& reason);

private:
    /// One surface's part of that route, and the endpoint at which it leaves the surface, if any.
    struct Hop {
        SurfaceIndex surface;
        MeshPoint from;
        MeshPoint to;
        EndpointId exit;
    };

    bool hasRoute();
    void findHops(Restriction lastResort);
    void reportPortal(Restriction limit, Reason& reason);
    void reportWidth(double radius, Reason& reason);
    /// Reports the gap, and the seam that it lies across, if any.
    void reportGap(SurfaceIndex surface, Edge edge, Reason& reason);
    Task<> reportTerrain(Reason& reason);
    void pointAt(const Location& location, Reason& reason) const;

    QueryContext* context_ = nullptr;
    Location from_;
    Location goal_;
    MeshLocation liftedFrom_;
    MeshLocation liftedGoal_;
    ReachabilityTest reachability_;
    RegionFlood regionFlood_;
    std::vector<Hop> hops_;
    TraStar traStar_;
    std::vector<Vec2> points_;
    FloodFill flood_;
    LineWalker lineWalker_;
};

/// Clears a reason, keeping its memory, and sets its kind.
void resetReason(Reason& reason, ReasonKind kind);

} // namespace waywright::detail
