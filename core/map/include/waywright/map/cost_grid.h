#pragma once

#include <waywright/map/slopes.h>

#include <functional>

namespace waywright {

/// One surface rasterised into a grid of costs for grid A*, for an agent with the given movement modes. A cell takes
/// the cost under its centre. It is blocked if any obstacle overlaps it, so that no move between open cells crosses a
/// thin wall. Cliffs lie on the edges between cells. It shares the surface's tiles wherever no shape or slope changes
/// them, so a copy is cheap.
class CostGrid {
public:
    CostGrid(const Map& map, SurfaceIndex surface, std::span<const std::string> modes);
    /// Takes the cost of each of Map::terrains, which is infinity for a wall.
    CostGrid(const Map& map, SurfaceIndex surface, std::span<const double> terrainCosts);

    int width() const { return width_; }
    int height() const { return height_; }
    double cellSize() const { return cellSize_; }

    bool contains(Cell cell) const { return cell.x >= 0 && cell.y >= 0 && cell.x < width_ && cell.y < height_; }
    /// Returns the row-major index of a cell, which must be in the grid.
    std::size_t indexOf(Cell cell) const { return static_cast<std::size_t>(cell.y) * width_ + cell.x; }
    std::size_t cellCount() const { return static_cast<std::size_t>(width_) * height_; }

    /// Returns `noTerrain` if the cell is blocked or outside the grid.
    TerrainIndex terrain(Cell cell) const { return isOpen(cell) ? terrains_.at(cell) : noTerrain; }
    bool isOpen(Cell cell) const { return cost(cell) < infinity; }
    /// The cost per unit of length, or infinity if the cell is blocked or outside the grid.
    double cost(Cell cell) const { return contains(cell) ? costs_[terrains_.at(cell)] : infinity; }
    double costOf(TerrainIndex terrain) const { return costs_[terrain]; }
    /// The lowest cost per unit of length in the grid, which keeps an A* heuristic admissible.
    double cheapest() const { return cheapest_; }

    bool hasCliffs() const { return !cliffs_.empty(); }
    /// A bit mask of the cell's sides that are cliffs, in the order of `sideSteps`.
    unsigned cliffsOf(Cell cell) const { return hasCliffs() && contains(cell) ? cliffs_.at(cell) : 0; }
    /// Whether a move to one of the eight neighbours crosses a cliff or, on a diagonal, passes the end of one.
    bool meetsCliff(Cell from, Cell to) const;
    /// Whether the agent may stay on a cell or move to a neighbour. Diagonal moves cannot cut corners or climb.
    bool allowsMove(Cell from, Cell to) const;
    /// The terrain that applies to the middle `climbShare` of a move across a cliff, or `noTerrain` if it cannot climb.
    TerrainIndex climbTerrain() const { return climbTerrain_; }
    double climbCost() const { return costs_[climbTerrain_]; }
    static constexpr double climbShare = 2 * SlopedCells::climbDepth;

    /// Calls `visit(Cell)` for each cell whose terrain, cost or cliffs differ. The grids must have the same size.
    void forEachDifference(const CostGrid& other, const std::function<void(Cell)>& visit) const;

    /// Blocks the cell at the foot of each cliff that the agent cannot climb, for exports that cannot block edges.
    void blockFeetOfCliffs(const HeightField& heights);

private:
    int width_ = 0;
    int height_ = 0;
    double cellSize_ = 1;
    double cheapest_ = infinity;
    std::array<double, noTerrain + 1> costs_{};
    CellGrid<TerrainIndex> terrains_; ///< A blocked cell has `noTerrain`, or any other terrain of infinite cost.
    CellGrid<std::uint8_t> cliffs_;
    TerrainIndex climbTerrain_ = noTerrain;
};

} // namespace waywright
