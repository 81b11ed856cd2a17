#pragma once

#include "export/pace.h"

#include <waywright/navmesh/tri_mesh.h>

namespace waywright::exports {

/// How a mesh is pulled back from its walls.
struct Erosion {
    /// `unit` is the size of the map's finest detail, such as a cell.
    Erosion(double agentRadius, double unit);

    double radius;
    double width;      ///< What is kept from every wall: a little under the radius, so that an exact fit stays open.
    double widestTurn; ///< Between two of the tangents that round a corner.
    double reach;      ///< How far from a corner those may meet.
    double snap;       ///< Points nearer than this to a line are on it.
};

/// A rectangle that the agent's centre must keep out of. It holds on whatever ground can be reached inside it from
/// `start`, and not on other ground that lies over or under that.
struct Margin {
    detail::TriangleId start = detail::none;
    Vec2 origin;
    Vec2 normal; ///< From the wall into the ground.
    Box box;     ///< In the coordinates that local() gives.

    Vec2 along() const { return -perpendicular(normal); }
    Vec2 local(Vec2 point) const { return {dot(point - origin, along()), dot(point - origin, normal)}; }
};

/// Margins, and the triangles that each reaches into.
struct MarginCover {
    struct Meeting {
        detail::TriangleId triangle;
        std::uint32_t margin;
    };

    std::vector<Margin> margins;
    std::vector<Meeting> meetings;
};

/// Together they cover all that is nearer to a wall than the erosion's width. They close every gap that is narrower
/// than the agent, and no other, and they leave the `stands` free, at each of which it must fit.
MarginCover marginsOf(const detail::TriMesh& mesh, const Erosion& erosion, std::vector<Vec2> stands, const Pace& pace);

} // namespace waywright::exports
