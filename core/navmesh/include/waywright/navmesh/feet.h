#pragma once

#include <waywright/navmesh/tri_mesh.h>

namespace waywright::detail {

/// Where the perpendicular from a corner meets a wall, across a pinch.
struct Foot {
    Edge wall;
    double fraction;
    Vec2 at;
    VertexId owner; ///< The corner.
};

inline bool facesMiddleOf(const Segment& side, Vec2 corner) {
    return dot(corner - side.a, side.b - side.a) > 0 && dot(corner - side.b, side.a - side.b) > 0;
}

/// The feet that the corners of these triangles lack, in order along each wall. The mesh must be Delaunay.
std::vector<Foot> missingFeet(const TriMesh& mesh, std::span<const TriangleId> triangles);

} // namespace waywright::detail
