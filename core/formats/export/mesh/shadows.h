#pragma once

#include "export/mesh/margins.h"

#include <waywright/navmesh/seam_joint.h>

#include <functional>

namespace waywright::exports {

/// A wall close behind a slit, such as the river's edge under a deck, is not in the way of an agent that crosses the
/// seam, but its margin would reach round the slit's end. This cuts out what the slits hide from each margin that
/// starts on their surface, and keeps walls that are under a deck off the deck. The slit's own margins cover the rest.
void cutShadows(MarginCover& cover, std::span<const detail::SeamJoint* const> forks, SurfaceIndex surface,
                const std::function<SurfaceIndex(detail::TriangleId)>& surfaceOf, const Erosion& erosion);

} // namespace waywright::exports
