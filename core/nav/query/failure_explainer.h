#pragma once

#include "portals/region_flood.h"
#include "tra/tra_star.h"

namespace waywright::detail {

/// Says why there is no way from a start to a goal.
class FailureExplainer {
public:
    /// `end` is where the partial path stops.
    void explain(QueryContext& context, const Location& from, const Location& goal, bool goalFits, const Location& end,
                 Reason& reason);

private:
    /// A stretch on one surface of the way that the lifted limits open, and the station at which it ends, if any.
    struct Hop {
        SurfaceIndex surface;
        MeshPoint from;
        MeshPoint to;
        EndpointId exit;
    };

    bool opens();
    void findHops(Restriction lastResort);
    void blamePortal(Restriction limit, Reason& reason);
    void blameWidth(double radius, Reason& reason);
    /// Names the gap, and the seam that it lies across, if any.
    void blameGap(SurfaceIndex surface, Edge edge, Reason& reason);
    void blameTerrain(Reason& reason);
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

/// Clears a reason and gives it a kind.
void resetReason(Reason& reason, ReasonKind kind);

} // namespace waywright::detail
