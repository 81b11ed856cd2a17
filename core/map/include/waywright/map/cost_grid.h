#pragma once

#include <waywright/map/slopes.h>

namespace waywright {

/// One surface as a flat raster of costs, for an agent with the given movement modes. A cell costs what lies under its
/// centre, and is blocked if any blocked ground reaches into it, so no move between open cells crosses a thin wall.
/// Cliffs lie between its cells.
class CostGrid {
public:
    CostGrid(const Map& map, SurfaceIndex surface, std::span<const std::string> modes);

    int width() const { return width_; }
    int height() const { return height_; }
    double cellSize() const { return cellSize_; }

    bool contains(Cell cell) const { return cell.x >= 0 && cell.y >= 0 && cell.x < width_ && cell.y < height_; }
    /// Where a cell of the grid stands in a list that runs row by row.
    std::size_t indexOf(Cell cell) const { return static_cast<std::size_t>(cell.y) * width_ + cell.x; }
    std::size_t cellCount() const { return terrains_.size(); }

    /// `noTerrain` if the cell is blocked or outside.
    TerrainIndex terrain(Cell cell) const { return contains(cell) ? terrains_[indexOf(cell)] : noTerrain; }
    bool isOpen(Cell cell) const { return terrain(cell) != noTerrain; }
    /// Per unit of length. Infinity if the cell is blocked or outside.
    double cost(Cell cell) const { return costs_[terrain(cell)]; }
    /// The least cost of any cell.
    double cheapest() const { return cheapest_; }

    bool hasCliffs() const { return !cliffs_.empty(); }
    /// The set of a cell's sides that are cliffs, in the order of `sideSteps`.
    unsigned cliffsOf(Cell cell) const { return hasCliffs() && contains(cell) ? cliffs_[indexOf(cell)] : 0; }
    /// Whether a move to one of the eight neighbours crosses a cliff or, on a diagonal, passes the end of one.
    bool meetsCliff(Cell from, Cell to) const;
    /// Whether the agent may stay on a cell or move to a neighbour. It cuts no corner, and climbs only straight on.
    bool allowsMove(Cell from, Cell to) const;
    /// The terrain of the middle `climbShare` of a move across a cliff; `noTerrain` if the agent cannot climb.
    TerrainIndex climbTerrain() const { return climbTerrain_; }
    double climbCost() const { return costs_[climbTerrain_]; }
    static constexpr double climbShare = 2 * SlopedCells::climbDepth;

    /// For a format that has only cells: blocks the one at the foot of each cliff that the agent cannot climb.
    void blockFeetOfCliffs(const HeightField& heights);

private:
    int width_ = 0;
    int height_ = 0;
    double cellSize_ = 1;
    double cheapest_ = infinity;
    std::array<double, noTerrain + 1> costs_{};
    std::vector<TerrainIndex> terrains_;
    std::vector<std::uint8_t> cliffs_;
    TerrainIndex climbTerrain_ = noTerrain;
};

} // namespace waywright
