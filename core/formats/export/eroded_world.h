#pragma once

#include "export/navmesh.h"

namespace waywright::exports {

/// Erodes every surface by the agent's radius, and joins them at the open seams. Fills in the navmesh's `seeds`,
/// `isWelded` and `slits`.
HalfEdgeMesh erodeWorld(const Job& job, Navmesh& navmesh, const ProgressRange& progress);

} // namespace waywright::exports
