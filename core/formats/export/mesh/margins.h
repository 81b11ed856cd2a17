#pragma once

#include "export/progress_range.h"

#include <waywright/navmesh/tri_mesh.h>

namespace waywright::exports {

/// The parameters of erosion, which shrinks the walkable area by the agent's radius. Lengths are in map units.
struct Erosion {
    /// `unit` is the size of the map's finest detail, such as a cell.
    Erosion(double agentRadius, double unit);

    double radius;
    double width;          ///< The distance from walls: just under the radius, so that an exact fit stays open.
    double maxTurnRadians; ///< The largest angle between successive tangents that round a corner.
    double reach;          ///< The greatest distance from a corner at which two such tangents meet.
    double snap;           ///< Points nearer than this to a line count as on it.
};

/// A rectangle beside a wall or corner that the agent's centre must stay out of. It applies to the ground that is
/// reachable within it from `start`, and not to other ground above or below.
struct Margin {
    detail::TriangleId start = detail::none;
    Vec2 origin;
    Vec2 normal; ///< Points from the wall into the ground.
    Box box;     ///< In the coordinates that local() gives.

    Vec2 along() const { return -perpendicular(normal); }
    Vec2 local(Vec2 point) const { return {dot(point - origin, along()), dot(point - origin, normal)}; }
};

/// Margins, and the triangles that each reaches into.
struct MarginSet {
    struct Overlap {
        detail::TriangleId triangle;
        std::uint32_t margin;
    };

    std::vector<Margin> margins;
    std::vector<Overlap> overlaps;
};

/// Finds margins that cover everything within the erosion's width of a wall. They close exactly the gaps that are
/// narrower than the agent, and leave the `seeds` free. The agent must fit at each seed.
MarginSet marginsOf(const detail::TriMesh& mesh, const Erosion& erosion, std::vector<Vec2> seeds,
                    const ProgressRange& progress);

} // namespace waywright::exports
