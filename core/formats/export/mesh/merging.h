#pragma once

#include "export/mesh/poly_mesh.h"
#include "export/mesh/relief.h"

namespace waywright::exports {

struct MergeLimits {
    std::size_t mostCorners = 32;
    bool keepsPlanar = true; ///< For an engine that knows a polygon's heights from its corners alone.
};

/// Merges like triangles into convex polygons, across the longest edges first.
void mergeTriangles(HalfEdgeMesh& mesh, std::span<const double> heights, const Relief& relief,
                    const MergeLimits& limits, const Pace& pace);

PolyMesh flatten(const HalfEdgeMesh& mesh, std::span<const double> heights);

} // namespace waywright::exports
