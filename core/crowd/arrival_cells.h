#pragma once

#include "solver.h"

namespace waywright::detail {

/// The open world cells on which an agent with a goal has arrived, row by row: those whose centres are in its goal
/// area, or else its goal's cell, and all from which the way to one of them is within its arrival distance. Empty if
/// its goal is in a wall or on another surface.
PooledVector<Cell> arrivalCellsOf(const SimState& sim, const CrowdAgent& agent);

/// What a flood does after it has visited a cell.
enum class FloodStep { Spread, Skip, Stop };

/// Visits the cells that can be reached from the sources, by rising length of the way in cells.
void floodByLength(const CostGrid& grid, GridMoves moves, std::span<const Cell> sources,
                   FunctionRef<FloodStep(Cell, double length)> visit);

inline bool isBeforeInRows(Cell one, Cell other) {
    return std::pair(one.y, one.x) < std::pair(other.y, other.x);
}

} // namespace waywright::detail
