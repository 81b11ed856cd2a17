#pragma once

#include "export/job.h"

namespace waywright::exports {

/// Identifies the connected region of the surface's own mesh that holds the triangle, for the agent's radius.
detail::TriangleId reachRegionOf(const Job& job, SurfaceIndex surface, detail::TriangleId triangle);

/// Finds a seed, a point at which the agent fits, in each connected region that has one. Erosion keeps seeds free.
std::vector<detail::MeshPoint> findSeeds(const Job& job, SurfaceIndex surface, const ProgressRange& progress);

} // namespace waywright::exports
