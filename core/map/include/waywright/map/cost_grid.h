#pragma once

#include <waywright/map/slopes.h>

namespace waywright {

/// One surface as a flat raster of costs, for an agent with the given movement modes. A cell costs what lies under its
/// centre, and is blocked if any blocked ground reaches into it, so no move between open cells crosses a thin wall.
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

private:
    int width_ = 0;
    int height_ = 0;
    double cellSize_ = 1;
    double cheapest_ = infinity;
    std::array<double, noTerrain + 1> costs_{};
    std::vector<TerrainIndex> terrains_;
};

} // namespace waywright
