#pragma once

#include "tra/tra_star.h"
#include "weighted/crossing_relaxer.h"
#include "weighted/wavefront.h"

namespace waywright::detail {

/// Returns the share by which a path may cost more than a search's lower bound.
inline double toleratedExcessFor(bool exact) {
    constexpr double share = 0.015;
    return exact ? 1e-4 : share;
}

/// Turns the path that a search found into a path of the disc. Unless the search was of eroded ground, it relaxes the
/// crossings, keeps the corners at which the disc fits, and joins them with TRA*.
class RadiusFitter {
public:
    /// A path of one surface. The disc must fit at both ends.
    struct Job {
        SurfaceIndex surface;
        MeshPoint from;
        MeshPoint to;
        std::span<const Waypoint> waypoints;
        const Tolls* tolls;
        bool isEroded;   ///< The Wavefront ran over the ground on which the disc fits.
        bool isBare;     ///< It is from the roadmap, which has no small obstacles.
        double estimate; ///< What the search expected the path to cost.
    };

    /// Returns what the disc's path costs with tolls, or infinity if the disc cannot get from one end to the other.
    Task<double> fit(QueryContext& context, const Job& job, std::vector<Vec2>& points);

private:
    void addGuides(std::span<const Waypoint> waypoints);
    void locate(std::span<const Waypoint> waypoints);
    bool isClear(std::span<const Waypoint> waypoints);
    MeshPoint placeOf(const Waypoint& waypoint, std::size_t index);
    Task<double> join(std::span<const Waypoint> waypoints, std::vector<Vec2>& points);
    double copy(std::span<const Waypoint> waypoints, std::vector<Vec2>& points);
    double costOf(std::span<const Vec2> points);

    QueryContext* context_ = nullptr;
    Job job_{};
    const NavMesh* mesh_ = nullptr;
    CrossingRelaxer relaxer_;
    TraStar traStar_;
    LineWalker lineWalker_;
    FloodFill flood_;
    std::vector<Waypoint> relaxed_;
    std::vector<Waypoint> guided_;
    std::vector<Vec2> line_;
    std::vector<Vec2> trial_;
    std::vector<MeshPoint> meshPoints_; ///< The waypoints in the wall mesh.
};

} // namespace waywright::detail
