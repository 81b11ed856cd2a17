#pragma once

#include "query/mesh_router.h"
#include "route/explorer.h"

namespace waywright::detail {

/// Says why there is no way from a start to a goal.
class Explainer {
public:
    /// `end` is where the partial path stops.
    void explain(Party& party, const Location& from, const Location& goal, bool goalFits, const Location& end,
                 Reason& reason);

private:
    /// A stretch on one surface of the way that the lifted limits open, and the station at which it ends, if any.
    struct Hop {
        SurfaceIndex surface;
        Spot from;
        Spot to;
        StationId exit;
    };

    bool opens();
    void findHops(Limit lastResort);
    void blamePortal(Limit limit, Reason& reason);
    void blameWidth(double radius, Reason& reason);
    /// Names the gap, and the seam that it lies across, if any.
    void blameGap(SurfaceIndex surface, Edge edge, Reason& reason);
    void blameTerrain(Reason& reason);
    void pointAt(const Location& location, Reason& reason) const;

    Party* party_ = nullptr;
    Location from_;
    Location goal_;
    Position liftedFrom_;
    Position liftedGoal_;
    Connectivity connectivity_;
    Explorer explorer_;
    std::vector<Hop> hops_;
    MeshRouter router_;
    std::vector<Vec2> points_;
    Flood flood_;
    Trail trail_;
};

/// Clears a reason and gives it a kind.
void restate(Reason& reason, ReasonKind kind);

} // namespace waywright::detail
