#pragma once

#include "export/proof.h"

namespace waywright::exports {

/// The edges that a program joins if it takes points in one cell of a lattice to be the same. It pairs the first two
/// edges between the same cells, within each region and then between regions, as Godot does.
std::vector<std::array<PolyId, 2>> weldByCells(const PolyMesh& mesh, std::span<const Region> regions,
                                               std::span<const Point> points, float cell);

} // namespace waywright::exports
