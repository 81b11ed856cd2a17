#pragma once

#include <functional>

#include "mesh/half_edge_mesh.h"
#include "mesh/margins.h"

namespace waywright::exports {

/// Adds the part of the ground's open triangles on which the agent's centre may be, moved into the world.
void addEroded(const detail::TriMesh& ground, const Transform& toWorld,
               const std::function<Label(detail::TriangleId)>& labelOf, const Erosion& erosion, HalfEdgeMesh& mesh,
               const Pace& pace);

} // namespace waywright::exports
