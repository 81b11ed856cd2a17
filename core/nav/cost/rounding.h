#pragma once

#include "cost/kinks.h"
#include "cost/wavefront.h"
#include "query/mesh_router.h"

namespace waywright::detail {

/// Turns a point's path over uneven ground into a disc's. The corners at which the disc fits stay where they are, and
/// TRA* joins them.
class Rounding {
public:
    enum class Verdict {
        Close,   ///< The disc follows the point.
        Detour,  ///< It had to go another way somewhere, so a different route may be better.
        Blocked, ///< It cannot get to the end.
    };

    /// The disc must fit at both ends.
    Verdict round(Party& party, SurfaceIndex surface, Spot from, Spot to, std::span<const Waypoint> waypoints,
                  std::vector<Vec2>& points);

private:
    bool join(Spot from, Spot to, std::vector<Vec2>& points);
    bool joinPast(Spot from, Spot to, std::span<const Waypoint> stretch, std::span<const Spot> spots,
                  std::vector<Vec2>& points);
    Spot standNear(Vec2 before, Spot corner, Vec2 after);

    Party* party_ = nullptr;
    SurfaceIndex surface_ = 0;
    MeshRouter router_;
    KinkDropper kinks_;
    Trail trail_;
    std::vector<Spot> spots_; ///< Of the waypoints.
    std::vector<Vec2> direct_;
    std::vector<Vec2> guided_;
};

} // namespace waywright::detail
