#pragma once

#include "export/navmesh.h"

namespace waywright::exports {

/// How an engine connects the polys of a file once it has loaded it.
struct Wiring {
    std::vector<std::array<PolyId, 2>> edges;    ///< Open both ways.
    std::vector<std::array<PolyId, 2>> passages; ///< Open from the first to the second, such as links that are on.
    std::vector<std::array<PolyId, 2>> ties;     ///< For each link, on or off, the polys at its ends, or `none`.
};

/// Compares where the engine can go with where the map's own queries can, and reports each difference as a loss.
void prove(Job& job, const Navmesh& navmesh, const Wiring& wiring, const Pace& pace);

} // namespace waywright::exports
