#pragma once

#include "export/navmesh.h"

#include <waywright/map/cost_grid.h>

namespace waywright::exports {

/// The connections that an engine makes between the polys when it loads a file.
struct EngineGraph {
    std::vector<std::array<PolyId, 2>> edges;     ///< Shared edges, which are open in both directions.
    std::vector<std::array<PolyId, 2>> arcs;      ///< One-way connections, such as each direction of an enabled link.
    std::vector<std::array<PolyId, 2>> linkPolys; ///< The polys to which each link's ends attach, or `none`.
};

/// Compares where the engine can go with where the map's own queries can, and reports each difference as a loss.
void verifyConnectivity(Job& job, const ErodedMesh& navmesh, const EngineGraph& graph, const ProgressRange& progress);

/// Compares the connectivity of a grid's open cells with the map's, and reports each difference as a loss.
void verifyGrid(Job& job, const CostGrid& grid);

/// The pairs of polys that an engine joins if it welds the vertices within each grid cell of size `cell`. Like Godot,
/// it pairs the first two edges with the same ends, first within each region and then between regions.
std::vector<std::array<PolyId, 2>> weldByCells(const PolyMesh& mesh, std::span<const Region> regions,
                                               std::span<const Point> points, float cell);

} // namespace waywright::exports
