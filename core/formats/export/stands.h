#pragma once

#include "export/job.h"

#include <waywright/navmesh/tri_mesh.h>

namespace waywright::exports {

/// The same for all triangles of the surface's own mesh that the job's agent can get between.
detail::TriangleId reachRegionOf(const Job& job, SurfaceIndex surface, detail::TriangleId triangle);

/// A place at which the agent fits in each such region that has one.
std::vector<detail::MeshPoint> standsOn(const Job& job, SurfaceIndex surface, const Pace& pace);

} // namespace waywright::exports
