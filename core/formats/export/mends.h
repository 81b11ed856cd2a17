#pragma once

#include "export/navmesh.h"

namespace waywright::exports {

/// Where a slit, or leaving out covered ground, would close a way, as under a deck that lies across a road, adds a
/// link. A format without links gets the covered ground back.
void keepWaysUnderCovers(const Job& job, Navmesh& navmesh, bool hasLinks);

/// Parts the polys of different tiles that share an edge shorter than `shortest`, and adds a link wherever that closes
/// a way.
void linkAcrossShortEdges(const Job& job, Navmesh& navmesh, double shortest);

} // namespace waywright::exports
