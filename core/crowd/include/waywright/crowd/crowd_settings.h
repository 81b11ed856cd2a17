#pragma once

#include <waywright/nav/grid_search.h>

namespace waywright {

/// Every solver, the default first.
inline constexpr std::array solverKinds{SolverKind::Grid, SolverKind::Mesh, SolverKind::Paper};

/// The name that JSON and the command line use.
std::string_view nameOf(SolverKind kind);

struct CrowdSettings {
    static constexpr double maxWeight = SavedCrowdSettings::maxWeight; ///< Of a and b.
    static constexpr double maxReach = SavedCrowdSettings::maxReach;   ///< Of r.
    static constexpr double maxDt = 60;

    SolverKind solver = solverKinds.front();
    double a = 1; ///< The weight of distance.
    double b = 1; ///< The weight of density.
    double r = 3; ///< How many cells a soft obstacle's density reaches.
    GridMoves moves = GridMoves::Eight;
    std::uint64_t seed = 0;
    /// Seconds a step. On the grid, the default is the time that the default agent type takes to cross a cell;
    /// on the mesh it is 0.05.
    std::optional<double> dt;
    /// The most threads to use, or 0 for one a core. It never changes the result.
    int threads = 0;

    /// Also forgets `dt` if the solver changes, since a step means something else to each.
    void useSolver(SolverKind kind);

    /// The defaults, but for what the map has saved.
    static CrowdSettings savedIn(const Map& map);
    /// A seed that is too large for a map keeps its low bits.
    void saveIn(Map& map) const;

    bool operator==(const CrowdSettings&) const = default;
};

} // namespace waywright
