#pragma once

#include "tra/tra_star.h"
#include "weighted/path_shortcutter.h"
#include "weighted/wavefront.h"

namespace waywright::detail {

/// Turns a point's path over uneven ground into a disc's. The corners at which the disc fits stay where they are, and
/// TRA* joins them.
class RadiusFitter {
public:
    enum class Verdict {
        Close,   ///< The disc follows the point.
        Detour,  ///< It had to go another way somewhere, so a different route may be better.
        Blocked, ///< It cannot get to the end.
    };

    /// The disc must fit at both ends.
    Verdict round(QueryContext& context, SurfaceIndex surface, MeshPoint from, MeshPoint to,
                  std::span<const Waypoint> waypoints, std::vector<Vec2>& points);

private:
    bool join(MeshPoint from, MeshPoint to, std::vector<Vec2>& points);
    bool joinPast(MeshPoint from, MeshPoint to, std::span<const Waypoint> stretch,
                  std::span<const MeshPoint> meshPoints, std::vector<Vec2>& points);
    MeshPoint standNear(Vec2 before, MeshPoint corner, Vec2 after);

    QueryContext* context_ = nullptr;
    SurfaceIndex surface_ = 0;
    TraStar traStar_;
    PathShortcutter shortcutter_;
    LineWalker lineWalker_;
    std::vector<MeshPoint> meshPoints_; ///< Of the waypoints.
    std::vector<Vec2> direct_;
    std::vector<Vec2> guided_;
};

} // namespace waywright::detail
