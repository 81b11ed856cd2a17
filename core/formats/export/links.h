#pragma once

#include "export/navmesh.h"

namespace waywright::exports {

/// The poly's nearest point to `near`, moved slightly in from the border so that an engine attaches it to this poly.
LinkEnd linkEndIn(const Job& job, const PolyMesh& mesh, PolyId poly, Vec2 near);

/// Adds an off-mesh link for each portal between points, and a row of links along each span that is not welded.
void addPortalLinks(const Job& job, Navmesh& navmesh, const ProgressRange& progress);

/// Adds a repair link wherever a slit or omitted covered ground would break a path, as on a road that runs under a
/// deck. For a format without links, it restores the covered ground instead.
void keepPathsUnderCovers(const Job& job, Navmesh& navmesh, bool hasLinks);

/// Disconnects polys of different tiles whose shared edge is shorter than `shortest`, and adds a repair link wherever
/// that breaks a path.
void linkAcrossShortEdges(const Job& job, Navmesh& navmesh, double shortest);

} // namespace waywright::exports
