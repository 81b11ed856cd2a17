#pragma once

#include "export/mesh/margins.h"

#include <waywright/navmesh/seam_joint.h>

#include <functional>

namespace waywright::exports {

/// A wall close behind a slit, such as a river's edge under a deck, does not block an agent that crosses the seam, but
/// its margin would reach around the slit's end. This removes the part of each of the surface's margins that a slit
/// hides, and keeps the margins of walls under a deck off that deck. The slit's own margins cover the rest.
void cutShadows(MarginSet& marginSet, std::span<const detail::SeamJoint* const> slitJoints, SurfaceIndex surface,
                const std::function<SurfaceIndex(detail::TriangleId)>& surfaceOf, const Erosion& erosion);

} // namespace waywright::exports
