#pragma once

#include "export/navmesh.h"

namespace waywright::exports {

/// The point of a poly nearest to `near`, moved a little off the mesh's edge so that an engine ties a link to no other.
LinkEnd linkEndIn(const Job& job, const PolyMesh& mesh, PolyId poly, Vec2 near);

/// Adds a link for each portal between points, and a row of them for each span that is not welded.
void addPortalLinks(const Job& job, Navmesh& navmesh, const Pace& pace);

} // namespace waywright::exports
