#pragma once

#include "export/navmesh.h"

namespace waywright::exports {

/// Where the centre of the job's agent may be on every surface, joined at the open seams. Fills in the navmesh's
/// `stands`, `isWelded` and `slits`.
HalfEdgeMesh erodeWorld(const Job& job, Navmesh& navmesh, const Pace& pace);

} // namespace waywright::exports
