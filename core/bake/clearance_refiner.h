#pragma once

#include "triangulation.h"

#include <map>

namespace waywright::detail {

/// Refines the triangulation so that every narrow gap between walls is an edge, which lets one navmesh serve every
/// radius. A gap counts if the circle that has it as its diameter is empty. A gap between two corners is already a
/// Delaunay edge. One between a corner and a wall becomes an edge once the foot of the corner's perpendicular is added
/// to the wall as a Steiner point.
class ClearanceRefiner {
public:
    /// Adds the missing feet of these triangles' corners. Returns true if it added any, so that `mesh` is out of date.
    bool addFeet(const TriMesh& mesh, std::span<const TriangleId> triangles, Triangulation& triangulation);

    /// Returns the triangles whose corners may need new feet after a repair added the triangles `fresh`.
    std::vector<TriangleId> affectedBy(const TriMesh& mesh, std::span<const TriangleId> fresh);

    /// Call it for vertices that are to be removed. Returns the feet that they own elsewhere, and forgets all of them.
    std::vector<VertexId> release(std::span<const VertexId> vertices);

private:
    std::multimap<VertexId, VertexId> feetOf_; ///< From a corner to its feet.
    std::vector<VertexId> ownerOf_;            ///< From a foot to its corner, or `none` for other vertices.
    FloodFill flood_;
};

} // namespace waywright::detail
