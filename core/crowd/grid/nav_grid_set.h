#pragma once

#include "grid/crowd_state.h"
#include "solver.h"

namespace waywright::detail::grid {

/// Keeps the crowd's NavGrids up to date with the world. Agent types with the same movement modes share one.
class NavGridSet {
public:
    /// Returns the index of the agent's NavGrid, which it builds or repairs if necessary.
    std::uint16_t navGridFor(CrowdState& crowd, const SimState& sim, const CrowdAgent& crowdAgent);

    /// Whether that NavGrid is up to date, and is the agent's.
    bool isFor(std::size_t gridIndex, const SimState& sim, const CrowdAgent& crowdAgent) const;

    /// Builds all NavGrids anew, and drops every flow field.
    void rebuild(CrowdState& crowd, const SimState& sim);
    /// This and updateObstacles() return whether anything changed.
    bool updateMoves(CrowdState& crowd, const SimState& sim);
    bool updateObstacles(CrowdState& crowd, const SimState& sim);
    /// Returns true if the NavGrids were repaired in place, or false if the layout changed and they were rebuilt.
    bool updateWorld(CrowdState& crowd, const SimState& sim);

    void transferWith(Archive& archive, CrowdState& crowd, const SimState& sim);

private:
    struct Source {
        std::vector<std::string> modes;
        bool isCurrent = false;
    };

    static const std::vector<std::string>& modesOf(const SimState& sim, const CrowdAgent& crowdAgent);

    GridMoves moves_ = GridMoves::Eight;
    std::vector<Source> sources_;
    PooledVector<CellIndex> covered_;
};

} // namespace waywright::detail::grid
