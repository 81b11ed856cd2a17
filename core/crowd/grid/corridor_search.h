#pragma once

#include "grid/crowd_state.h"

namespace waywright::detail::grid {

/// The tiles that a flow field will cover.
struct TileCorridor {
    Cell destination; ///< The goal, or the nearest cell to it that the agent can reach.
    Cell end;         ///< The destination, or a cell on the route if reaching it takes too many tiles.
    std::vector<int> tiles;
};

/// Finds a coarse route over a NavGrid's regions with A*, and widens it into a corridor. Each thread needs its own.
class CorridorSearch {
public:
    explicit CorridorSearch(const GridLayout& layout) : tileLimit_(layout.tileLimit()), tileSearches_(tileLimit_, 0) {}

    /// The agent must stand on an open cell. The result is valid until the next call.
    const TileCorridor& find(const CrowdState& crowd, const SolverAgent& agent, Cell goal, int maxTiles);

private:
    struct Visit {
        std::uint32_t search = 0;
        bool isClosed = false;
        float cost = 0;
        RegionId parent = 0;
    };

    Visit& visitOf(RegionId region);
    /// Runs A*, and returns whether it reached the goal's region. If not, it has closed every reachable region.
    bool explore(const CrowdState& crowd, const SolverAgent& agent, Cell goal);
    Cell nearestCell(const NavGrid& navGrid, Cell start, Cell goal) const;
    void widen(const NavGrid& navGrid, int maxTiles);
    void include(RegionId region);

    std::size_t tileLimit_;
    std::uint32_t search_ = 0;
    std::vector<TileArray<Visit>> visits_;  ///< For each number that a region has in its tile. Most have the first.
    TileArray<std::uint32_t> tileSearches_; ///< For each tile, the last search that put it in a corridor.
    std::vector<std::pair<float, RegionId>> open_;
    std::vector<RegionId> regions_;
    std::vector<RegionId> route_;
    TileCorridor corridor_;
};

} // namespace waywright::detail::grid
