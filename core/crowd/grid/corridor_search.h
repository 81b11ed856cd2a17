#pragma once

#include "grid/crowd_state.h"

namespace waywright::detail::grid {

/// The tiles that one agent's flow field will cover.
struct TileCorridor {
    bool reachesTargets = false;
    Cell nearest; ///< If it does not: the nearest cell to the goal that the agent can reach.
    /// The cell that the field leads to, unless it leads to the targets. It is on the route if that is too long.
    std::optional<Cell> end;
    PooledVector<int> tiles;
};

/// Finds coarse routes over a NavGrid's regions with A*, and widens them into corridors. Each thread needs its own.
/// A result is valid until the next call.
class CorridorSearch {
public:
    struct Breadth {
        int rings = 1;            ///< The tiles to each side of a route.
        std::size_t minTiles = 0; ///< The ground nearest to the targets makes up this many.
    };

    explicit CorridorSearch(const GridLayout& layout) : tileLimit_(layout.tileLimit()), tileSearches_(tileLimit_, 0) {}

    /// The agent must stand on an open cell. If it can reach no target, it is led as near to `goal` as it can get.
    const TileCorridor& find(const CrowdState& crowd, const SolverAgent& agent, const Targets& targets, Cell goal,
                             int maxTiles);
    /// Returns the `kept` tiles, and those round the routes from all of the starts that can reach a target.
    std::span<const int> findForAll(const CrowdState& crowd, const NavGrid& navGrid, const Targets& targets,
                                    std::span<const Cell> starts, std::span<const int> kept, Breadth breadth);

private:
    struct Visit {
        std::uint32_t search = 0;
        bool isClosed = false;
        bool isOnRoute = false;
        float cost = 0;
        RegionId parent = 0;
    };

    Visit& visitOf(RegionId region);
    bool isClosed(RegionId region) { return visitOf(region).search == search_ && visitOf(region).isClosed; }
    void begin(const NavGrid& navGrid, const StampedDensity& density, float densityWeight);
    void addSource(RegionId region);
    /// Directs the rest of the search at these cells, or evenly in all directions if the range is empty.
    void aimAt(const CellRange& aim);
    void sortOpenList();
    float estimateFrom(Cell cell) const;
    /// Closes one more region and returns it, or -1 if none is left.
    RegionId closeNext();
    /// Searches from the agent. Returns the first region that has a target, or -1.
    RegionId explore(const Targets& targets);
    bool hasTarget(RegionId region, const Targets& targets) const;
    /// Whether the targets lie in a small piece of ground that the search has not entered.
    bool areWalledIn(const Targets& targets);
    Cell nearestCell(Cell start, Cell goal) const;
    /// Adds the tiles of `route_`, and of rings round it, to the corridor.
    void widen(std::span<const int> kept, std::size_t rings, std::size_t maxTiles);
    void include(RegionId region);

    const NavGrid* navGrid_ = nullptr;
    const StampedDensity* density_ = nullptr;
    float densityWeight_ = 0;
    CellRange aim_;
    float costPerCell_ = 0; ///< What the heuristic assumes.
    std::size_t closedForAim_ = 0;

    std::size_t tileLimit_;
    std::uint32_t search_ = 0;
    std::vector<TileArray<Visit>> visits_;  ///< For each number that a region has in its tile. Most have the first.
    TileArray<std::uint32_t> tileSearches_; ///< For each tile, the last search that put it in a corridor.
    PooledVector<std::pair<float, RegionId>> open_;
    PooledVector<RegionId> regions_;
    PooledVector<RegionId> route_;
    TileCorridor corridor_;
};

} // namespace waywright::detail::grid
