#pragma once

#include "export/mesh/half_edge_mesh.h"
#include "export/mesh/margins.h"

#include <waywright/navmesh/seam_joint.h>

#include <functional>

namespace waywright::exports {

/// A second set of margins for some triangles. On those, ground is kept if either set leaves it free.
struct AlternativeMargins {
    std::vector<MarginSet::Overlap> overlaps;
    std::vector<bool> appliesTo; ///< By triangle. It may be empty.
};

/// A wall close behind a slit, such as a river's edge under a deck, does not block an agent that crosses the seam, but
/// its margin would reach around the slit's end. This removes the part of each of the surface's margins that a slit
/// hides, and keeps the margins of walls under a deck off that deck. The slit's own margins cover the rest.
void cutShadows(MarginSet& marginSet, std::span<const detail::SeamJoint* const> slitJoints, SurfaceIndex surface,
                const std::function<SurfaceIndex(detail::TriangleId)>& surfaceOf, const Erosion& erosion);

/// Cuts the margins out of the walkable triangles, and adds what is left to `mesh` in world coordinates.
void addEroded(const detail::TriMesh& ground, const MarginSet& marginSet, const AlternativeMargins& alternative,
               const Transform& toWorld, const std::function<Label(detail::TriangleId)>& labelOf, double snap,
               HalfEdgeMesh& mesh, const ProgressRange& progress);

} // namespace waywright::exports
