#pragma once

#include "export/mesh/relief.h"

namespace waywright::exports {

/// When an engine cannot tell which of two overlapping surfaces a point is on.
struct CoverRules {
    /// Flat surfaces nearer than this in height are confused. It is infinite in 2D.
    double leastGap = 0;
    /// By surface: 1 or more to take part. A higher standing covers a lower; of equals, Relief::outranks() decides.
    std::vector<int> standings;
    /// Takes the place of `leastGap`, if it is more, between surfaces of one sheet. A seam's vertices have one height
    /// for both sides, which draws the ground under a deck up to it.
    double leastGapInWeldedMesh = 0;
    /// By surface: a number that it shares with the rest of its sheet.
    std::vector<std::uint32_t> weldedMeshes;
};

/// Cuts out and labels the ground that another surface covers, such as the bank under the end of a bridge.
void markCovered(HalfEdgeMesh& mesh, const Relief& relief, const CoverRules& rules, double snap, const Pace& pace);

/// Cuts a square of this size out of the chosen surfaces round each point. Returns whether that changed the mesh.
bool punchHoles(HalfEdgeMesh& mesh, const std::vector<bool>& surfaces, std::span<const Vec2> centres, double size,
                double snap);

} // namespace waywright::exports
