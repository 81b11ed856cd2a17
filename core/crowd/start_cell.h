#pragma once

#include "solver.h"

namespace waywright::detail {

/// As cellAt(), but the grid's far borders belong to the grid.
Cell cellUnder(const CostGrid& grid, Vec2 point);

/// The world's cell in which an agent starts, or why a solver that runs on that grid cannot take it.
Result<Cell> findStartCell(const Scene& scene, const CrowdAgent& agent);
Error takenCellError(const CrowdAgent& agent, Cell cell, std::string_view holder);

} // namespace waywright::detail
