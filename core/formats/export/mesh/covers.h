#pragma once

#include "export/mesh/heights.h"

namespace waywright::exports {

/// The conditions under which an engine cannot tell which of two overlapping surfaces a point is on.
struct CoverRules {
    /// Flat surfaces that are closer in height than this are ambiguous. It is infinite in 2D.
    double minGap = 0;
    /// By surface; 0 is ignored. A higher priority covers a lower, and HeightSampler::outranks() breaks ties.
    std::vector<int> priorities;
    /// Replaces `minGap`, if larger, within one welded mesh. A seam's vertices have one height for both sides, which
    /// pulls the ground under a deck up toward it.
    double minWeldedGap = 0;
    /// By surface: an id that all surfaces of one welded mesh share.
    std::vector<std::uint32_t> weldedMeshes;
};

/// Cuts out and labels the ground that another surface covers, such as the bank under the end of a bridge.
void markCovered(HalfEdgeMesh& mesh, const HeightSampler& sampler, const CoverRules& rules, double snap,
                 const ProgressRange& progress);

/// Cuts a square hole of this size around each centre, in the chosen surfaces. Returns whether the mesh changed.
bool punchHoles(HalfEdgeMesh& mesh, const std::vector<bool>& surfaces, std::span<const Vec2> centres, double size,
                double snap);

} // namespace waywright::exports
