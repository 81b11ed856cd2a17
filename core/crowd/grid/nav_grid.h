#pragma once

#include "grid/grid_layout.h"

#include <waywright/nav/grid_search.h>

#include <unordered_map>

namespace waywright::detail::grid {

/// Identifies a region by its tile and its number within the tile.
using RegionId = std::int32_t;

/// A connected set of open cells within one tile. The regions form a coarse graph with the grid's own connectivity.
struct Region {
    Cell centre; ///< Its cell nearest to its centroid.
    float cost = 0;
    std::vector<RegionId> links;
};

/// The moves and costs that one set of movement modes has on the grid, given the terrain and the hard obstacles.
class NavGrid {
public:
    static constexpr int maxRegionsPerTile = tileCells / 2;

    NavGrid(const GridLayout& layout, GridMoves moves);

    /// This and setCovered() repair only the tiles that changed, and return them.
    std::vector<int> setTerrain(const CostGrid& grid);
    /// Sets the cells under hard obstacles, sorted. An agent can step out of one, but not into one from an open cell.
    std::vector<int> setCovered(const std::vector<CellIndex>& covered);

    Exits exits(CellIndex index) const { return cells_[index].exits; }
    const void* addressOf(CellIndex index) const { return &cells_[index]; }
    float cost(CellIndex index) const { return costs_[cells_[index].terrain]; }
    /// The straight exits that climb a cliff.
    Exits climbs(CellIndex index) const { return cliffsAt(index) & exits(index); }
    /// The cost of a climbing step, given its cost on level ground.
    float withClimb(float step) const { return step + static_cast<float>(CostGrid::climbShare) * (climbCost_ - step); }
    float cheapest() const { return cheapest_; }
    bool isOpen(CellIndex index) const { return cells_[index].terrain != noTerrain && !cells_[index].isCovered; }
    bool isCovered(CellIndex index) const { return cells_[index].isCovered; }
    /// Whether the cell has at most two exits apart from dead ends, so that agents may be unable to pass there.
    bool isNarrow(CellIndex index) const { return cells_[index].isNarrow; }
    /// The number of steps from a cell to the nearest open one.
    float stepsToOpen(CellIndex index) const;

    /// The cell must be open.
    RegionId regionOf(Cell cell) const {
        return layout_.tileOf(cell) * maxRegionsPerTile + cells_[layout_.indexOf(cell)].region;
    }
    const Region& region(RegionId id) const { return regions_[tileOf(id)][id % maxRegionsPerTile]; }
    static int tileOf(RegionId id) { return id / maxRegionsPerTile; }

    std::size_t bytes() const {
        return cells_.capacity() * sizeof(CellInfo) + cliffs_.capacity() + regions_.capacity() * 2 * sizeof(Region) +
               regions_.capacity() * sizeof(std::vector<Region>);
    }

private:
    struct CellInfo {
        std::uint8_t exits = 0;
        TerrainIndex terrain = noTerrain;
        std::uint8_t region = 0;
        bool isCovered : 1 = false;
        bool isNarrow : 1 = false;
    };

    /// Recomputes exits, regions and links in and around the tiles. It also removes duplicates from the list.
    void repair(std::vector<int>& tiles);
    Exits cliffsAt(CellIndex index) const { return cliffs_.empty() ? 0 : cliffs_[index]; }
    Exits findExits(CellIndex index) const;
    bool findIsNarrow(CellIndex index) const;
    void findRegions(int tile);
    void findLinks(int tile);
    void findStepsToOpen();

    GridLayout layout_;
    GridMoves moves_;
    std::vector<CellInfo> cells_;
    std::array<float, noTerrain + 1> costs_{};
    float cheapest_ = 1;
    /// For each cell, the straight directions that cross a cliff. Empty until the grid has had a cliff.
    std::vector<std::uint8_t> cliffs_;
    float climbCost_ = unreached;
    std::vector<std::vector<Region>> regions_; ///< For each tile.
    std::vector<CellIndex> covered_;
    std::unordered_map<CellIndex, float> stepsToOpen_; ///< For each covered cell from which an open one can be reached.
};

} // namespace waywright::detail::grid
