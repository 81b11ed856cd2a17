#pragma once

#include <waywright/base/job_system.h>
#include <waywright/nav/grid_search.h>

namespace waywright {

/// Every solver, the default first.
inline constexpr std::array solverKinds{SolverKind::Grid, SolverKind::Mesh, SolverKind::Paper};

/// The name that JSON and the command line use.
std::string_view nameOf(SolverKind kind);

/// The solver of a run, and its parameters. A move costs a * distance + b * density.
struct CrowdSettings {
    static constexpr double maxWeight = SavedCrowdSettings::maxWeight; ///< The limit of a and b.
    static constexpr double maxReach = SavedCrowdSettings::maxReach;   ///< The limit of r.
    static constexpr double maxDt = 60;

    SolverKind solver = solverKinds.front();
    double a = 1; ///< The distance weight.
    double b = 1; ///< The density weight.
    double r = 3; ///< The density radius: how many cells the density of an agent or soft obstacle reaches.
    GridMoves moves = GridMoves::Eight;
    std::uint64_t seed = 0;
    /// Seconds per step. On the grid, the default is the time that the default agent type takes to cross a cell. On the
    /// mesh it is 0.05.
    std::optional<double> dt;
    /// The maximum number of threads, the caller's included, or 0 for one per core. It never changes the result.
    int threads = 1;
    JobSystem* jobs = nullptr; ///< If set, it does the parallel work, and `threads` is ignored.
    bool startsEmpty = false;  ///< Leaves out the map's agents, spawners and obstacles.

    /// Also resets `dt` if the solver changes, since a step means something different to each solver.
    void useSolver(SolverKind kind);

    /// The same settings, with a thread for each core.
    CrowdSettings onAllCores() const {
        CrowdSettings settings = *this;
        settings.threads = 0;
        return settings;
    }

    /// The settings that the map has saved, with defaults for the rest. A map with portals gets the mesh solver, since
    /// no other takes them.
    static CrowdSettings savedIn(const Map& map);
    /// A seed that is too large for a map keeps its low bits.
    void saveIn(Map& map) const;

    bool operator==(const CrowdSettings&) const = default;
};

} // namespace waywright
