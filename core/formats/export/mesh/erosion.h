#pragma once

#include "export/mesh/half_edge_mesh.h"
#include "export/mesh/margins.h"

#include <functional>

namespace waywright::exports {

/// A second set of margins for some triangles. On those, ground is kept if either set leaves it free.
struct AlternativeMargins {
    std::vector<MarginSet::Overlap> overlaps;
    std::vector<bool> appliesTo; ///< By triangle. It may be empty.
};

/// Cuts the margins out of the walkable triangles, and adds what is left to `mesh` in world coordinates.
void addEroded(const detail::TriMesh& ground, const MarginSet& marginSet, const AlternativeMargins& alternative,
               const Transform& toWorld, const std::function<Label(detail::TriangleId)>& labelOf, double snap,
               HalfEdgeMesh& mesh, const ProgressRange& progress);

} // namespace waywright::exports
