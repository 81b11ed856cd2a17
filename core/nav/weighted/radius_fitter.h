#pragma once

#include "tra/tra_star.h"
#include "weighted/path_shortcutter.h"
#include "weighted/wavefront.h"

namespace waywright::detail {

/// Turns the path of a point over weighted terrain into the path of a disc. It keeps the corners at which the disc
/// fits, and joins them with TRA*.
class RadiusFitter {
public:
    enum class Verdict {
        Close,   ///< The disc follows the point's path closely.
        Strayed, ///< The disc had to make a detour, so a different route may be better.
        Blocked, ///< The disc cannot reach the end.
    };

    /// The disc must fit at both ends.
    Verdict fit(QueryContext& context, SurfaceIndex surface, MeshPoint from, MeshPoint to,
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
    std::vector<MeshPoint> meshPoints_; ///< The waypoints in the wall mesh.
    std::vector<Vec2> direct_;
    std::vector<Vec2> guided_;
};

} // namespace waywright::detail
