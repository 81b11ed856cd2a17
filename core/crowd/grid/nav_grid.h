#pragma once

#include "fresh_walls.h"
#include "grid/grid_layout.h"
#include "grid/lazy_pages.h"

#include <waywright/nav/grid_search.h>

namespace waywright::detail::grid {

/// Identifies a region by its tile and its number within the tile.
using RegionId = std::int32_t;

/// A connected set of open cells within one tile. The regions form a coarse graph with the grid's own connectivity.
struct Region {
    Cell centre; ///< Its cell nearest to its centroid.
    float cost = 0;
    std::span<const RegionId> links;
};

/// The moves and costs that one set of movement modes has on the grid, given the terrain and the hard obstacles. They
/// are worked out a page at a time, when some thread first asks.
class NavGrid {
public:
    static constexpr int maxRegionsPerTile = tileCells / 2;

    struct CellInfo {
        std::uint8_t exits = 0;
        TerrainIndex terrain = noTerrain;
        std::uint8_t region = 0;
        std::uint8_t climbs : 4 = 0;
        bool isCovered : 1 = false;
        bool isNarrow : 1 = false;
    };

    NavGrid(const GridLayout& layout, GridMoves moves, const CostGrid& terrain);

    /// This and setCovered() return the tiles that changed.
    PooledVector<int> setTerrain(const CostGrid& terrain);
    /// Sets the cells under hard obstacles, sorted. An agent can step out of one, but not into one from an open cell.
    PooledVector<int> setCovered(const PooledVector<CellIndex>& covered);
    /// Agents step out of these as they do from under obstacles. No exit is full after this.
    void setFreshWalls(FreshWalls walls);
    /// Sets those of exitsFromCover() behind which there is no room, sorted.
    void setFullExits(const PooledVector<CellIndex>& exits);

    const GridLayout& layout() const { return layout_; }
    const FreshWalls& freshWalls() const { return freshWalls_; }
    /// The open cells that an agent can step into from a covered one, sorted.
    std::span<const CellIndex> exitsFromCover() const { return exitsFromCover_; }
    std::span<const CellIndex> fullExits() const { return fullExits_; }
    const CostGrid& terrain() const { return terrain_; }
    GridMoves moves() const { return moves_; }
    const CellInfo& at(CellIndex index) const {
        const CellPage* page = cells_.find(layout_.pageOf(index));
        return (page ? *page : makeCells(index))[GridLayout::offsetInPage(index)];
    }
    Exits exits(CellIndex index) const { return at(index).exits; }
    float costOf(const CellInfo& cell) const { return costs_[cell.terrain]; }
    float cost(CellIndex index) const { return costOf(at(index)); }
    /// The straight exits that climb a cliff.
    Exits climbs(CellIndex index) const { return at(index).climbs; }
    /// The cost of a climbing step, given its cost on level ground.
    float withClimb(float step) const { return step + static_cast<float>(CostGrid::climbShare) * (climbCost_ - step); }
    float stepCost(CellIndex from, int direction) const;
    float cheapest() const { return cheapest_; }
    bool isOpen(CellIndex index) const { return isOpen(at(index)); }
    /// Whether the cell is under a hard obstacle, or is a fresh wall.
    bool isCovered(CellIndex index) const { return at(index).isCovered; }
    bool isInWall(CellIndex index) const { return at(index).terrain == noTerrain; }
    /// Whether the cell has at most two exits apart from dead ends, so that agents may be unable to pass there.
    bool isNarrow(CellIndex index) const { return at(index).isNarrow; }
    /// The number of steps from a cell to the nearest open one that is not a full exit.
    float stepsToOpen(CellIndex index) const;

    /// The cell must be open.
    RegionId regionOf(Cell cell) const {
        return GridLayout::tileOf(cell) * maxRegionsPerTile + at(GridLayout::indexOf(cell)).region;
    }
    const Region& region(RegionId id) const;
    static int tileOf(RegionId id) { return id / maxRegionsPerTile; }

    /// Estimates the memory of the pages that are made so far.
    std::size_t bytes() const;

    void transferWith(Archive& archive);

private:
    static constexpr int tilesPerPage = pageCells / tileCells;

    using CellPage = std::array<CellInfo, pageCells>;
    struct RegionPage {
        std::array<std::uint16_t, tilesPerPage> firstRegions{}; ///< For each tile, row by row.
        PooledVector<Region> regions;
        PooledVector<RegionId> links;
    };
    class PageMaker;

    static bool isOpen(const CellInfo& cell) { return cell.terrain != noTerrain && !cell.isCovered; }
    void readCosts();
    /// Drops the pages that depend on these tiles. It also removes duplicates from the list.
    void forget(PooledVector<int>& tiles);
    /// These two make the page that the cell is in.
    const CellPage& makeCells(CellIndex index) const;
    const RegionPage& makeRegions(CellIndex index) const;
    void addRegion(RegionPage& page, std::span<const Cell> cells) const;
    void findStepsToOpen();

    GridLayout layout_;
    GridMoves moves_;
    CostGrid terrain_;
    std::array<float, noTerrain + 1> costs_{};
    float cheapest_ = 1;
    float climbCost_ = unreached;
    PooledVector<CellIndex> covered_;
    FreshWalls freshWalls_;
    PooledVector<CellIndex> exitsFromCover_;
    PooledVector<CellIndex> fullExits_;
    PooledHashMap<CellIndex, float> stepsToOpen_; ///< For each covered cell from which an open one can be reached.
    LazyPages<CellPage> cells_;
    LazyPages<RegionPage> regions_;
};

} // namespace waywright::detail::grid
