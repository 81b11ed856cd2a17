#pragma once

#include <waywright/navmesh/tri_mesh.h>

namespace waywright::detail {

/// The rectangle that a disc sweeps along a straight line, without the two round ends.
struct Swath {
    Vec2 origin;
    Vec2 heading; ///< A unit vector.
    double run = 0;
    double radius = 0;

    /// Returns how far the point is along the line, and how far to its right.
    Vec2 local(Vec2 point) const { return {dot(heading, point - origin), cross(heading, point - origin)}; }
    /// These two take local points.
    bool holds(Vec2 point) const { return std::abs(point.y) < radius && point.x > 0 && point.x < run; }
    /// Whether it may reach out of a triangle through this side.
    bool passes(Vec2 tail, Vec2 head) const {
        if (std::min(tail.y, head.y) >= radius || std::max(tail.y, head.y) <= -radius ||
            std::max(tail.x, head.x) <= 0 || std::min(tail.x, head.x) >= run)
            return false;
        return orient(tail, head, {head.y > tail.y ? run : 0, head.x > tail.x ? -radius : radius}) < 0;
    }
};

/// Whether a disc that fits at both ends can go straight from one to the other. It gives up, and returns false, if a
/// line with no radius touches a corner.
bool isInSight(const TriMesh& mesh, MeshPoint from, MeshPoint to, double radius);

} // namespace waywright::detail
