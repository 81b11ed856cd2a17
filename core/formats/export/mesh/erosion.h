#pragma once

#include "export/mesh/half_edge_mesh.h"
#include "export/mesh/margins.h"

#include <functional>

namespace waywright::exports {

/// A second choice of a cover's margins, for some of the triangles. On those, ground is kept if either leaves it free.
struct SecondCover {
    std::vector<MarginCover::Meeting> meetings;
    std::vector<bool> holdsOn; ///< By triangle. It may be empty.
};

/// Adds the part of the ground's open triangles that is outside the margins, moved into the world.
void addEroded(const detail::TriMesh& ground, const MarginCover& cover, const SecondCover& otherCover,
               const Transform& toWorld, const std::function<Label(detail::TriangleId)>& labelOf, double snap,
               HalfEdgeMesh& mesh, const Pace& pace);

} // namespace waywright::exports
