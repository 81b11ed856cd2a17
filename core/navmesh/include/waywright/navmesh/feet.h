#pragma once

#include <waywright/navmesh/tri_mesh.h>

namespace waywright::detail {

/// The foot of the perpendicular from a corner onto a nearby wall. Adding it as a vertex turns the gap between the two
/// into a mesh edge, whose length is then the gap's width.
struct Foot {
    Edge wall;
    double fraction;
    Vec2 at;
    VertexId owner; ///< The corner that the perpendicular starts from.
};

/// Whether the perpendicular from the corner falls strictly between the side's ends.
inline bool facesMiddleOf(const Segment& side, Vec2 corner) {
    return dot(corner - side.a, side.b - side.a) > 0 && dot(corner - side.b, side.a - side.b) > 0;
}

/// Returns the feet that these triangles' corners still need, sorted along each wall. The mesh must be Delaunay.
std::vector<Foot> missingFeet(const TriMesh& mesh, std::span<const TriangleId> triangles);

} // namespace waywright::detail
