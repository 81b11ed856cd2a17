#pragma once

#include "triangulation.h"

#include <map>

namespace waywright::detail {

/// Makes every pinch between walls an edge of the mesh, which is what lets one mesh serve every radius.
///
/// A pinch is a gap whose diametral circle is empty. One between two corners is a Delaunay edge already. One between
/// a corner and the middle of a wall becomes one when the corner's perpendicular foot is added to that wall.
class Pinches {
public:
    /// Adds the feet that the corners of these triangles lack. The mesh is then out of date if any was added.
    bool addFeet(const TriMesh& mesh, std::span<const TriangleId> triangles, Triangulation& triangulation);

    /// The triangles whose corners may have new pinches after a repair added `fresh` ones.
    std::vector<TriangleId> affectedBy(const TriMesh& mesh, std::span<const TriangleId> fresh);

    /// Forgets these vertices as feet, and returns the feet elsewhere that are theirs, forgetting those too.
    std::vector<VertexId> release(std::span<const VertexId> vertices);

private:
    std::multimap<VertexId, VertexId> feetOf_;
    std::vector<VertexId> ownerOf_;
    FloodFill flood_;
};

} // namespace waywright::detail
