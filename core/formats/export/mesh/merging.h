#pragma once

#include "export/mesh/heights.h"
#include "export/mesh/poly_mesh.h"

namespace waywright::exports {

struct MergeLimits {
    std::size_t maxCorners = 32;
    bool keepsPlanar = true; ///< For an engine that knows a polygon's heights from its corners alone.
};

/// Merges triangles with equal labels into convex polygons, removing the longest edges first (Hertel-Mehlhorn).
void mergeTriangles(HalfEdgeMesh& mesh, std::span<const double> heights, const HeightSampler& sampler,
                    const MergeLimits& limits, const ProgressRange& progress);

PolyMesh toPolyMesh(const HalfEdgeMesh& mesh, std::span<const double> heights);

} // namespace waywright::exports
