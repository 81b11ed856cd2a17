#pragma once

#include "solver.h"

#include <waywright/map/limits.h>

// What the grid solver and the paper solver both do with an agent that stands on a cell.

namespace waywright::detail {

/// Returns the id of the agent that has taken a cell, or null.
using CellHolders = FunctionRef<const std::string*(Cell)>;

/// Returns the cell for the last of `sim.agents`. One that is forced in gets the nearest that is not taken.
Result<Cell> findCellToJoin(const SimState& sim, Admission admission, CellHolders holderOf);
/// Returns the cell that an agent is teleported to. `holderOf` must not count the agent itself.
Result<Cell> findCellToLand(const SimState& sim, std::size_t agent, const Location& location, CellHolders holderOf);

/// Gives the agent the movement mode of a cell, and returns whether that is a change. In a wall, it keeps its mode.
bool updateMode(const World& world, CrowdAgent& agent, Cell cell);

/// What a move adds to an agent's effort. A step out of a wall, which has no cost of its own, counts 1.
inline double effortOfMove(const CostGrid& grid, Cell from, Cell to) {
    const double cost = stepCost(grid, from, to);
    return cost < infinity ? cost : 1;
}

/// Whether the cell is in the largest grid that a map can have. An agent's cell is, even after its map has shrunk.
inline bool isPossibleCell(Cell cell) {
    return CellRange{0, 0, limits::gridSide, limits::gridSide}.contains(cell);
}

} // namespace waywright::detail
