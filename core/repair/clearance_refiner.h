#pragma once

#include <waywright/navmesh/tri_mesh.h>

// Every narrow gap between walls is an edge of the wall mesh, which lets one navmesh serve every radius. A gap counts
// if the circle that has it as its diameter is empty. A gap between two corners is already a Delaunay edge. One between
// a corner and a wall becomes an edge once the foot of the corner's perpendicular is added to the wall as a Steiner
// point. A mesh does not record which vertices are feet: they are those at which a wall runs straight on.

namespace waywright::detail {

/// Finds the feet among these triangles' corners that no longer face a corner, and returns an edge that leaves each.
std::vector<Edge> findStaleFeet(const TriMesh& mesh, std::span<const TriangleId> triangles, VisitedSet& seen);

/// Returns the triangles whose corners may need new feet after a repair added the triangles `fresh`.
std::vector<TriangleId> findTrianglesToRefine(const TriMesh& mesh, std::span<const TriangleId> fresh, FloodFill& flood);

} // namespace waywright::detail
