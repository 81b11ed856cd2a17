#pragma once

#include "solver.h"
#include "throng.h"

namespace waywright::detail::grid {

/// Keeps the throng's grounds in step with the scene. Agent types with the same movement modes share one.
class Grounds {
public:
    /// Which ground the agent walks on. Makes it if it is new.
    std::uint16_t groundFor(Throng& throng, const Scene& scene, const CrowdAgent& agent);
    const CostGrid& costGridOf(const Walker& walker) const { return *sources_[walker.ground].grid; }

    /// Starts afresh, with all guides lost.
    void rebuild(Throng& throng, const Scene& scene);
    /// These return whether anything changed.
    bool takeMoves(Throng& throng, const Scene& scene);
    bool takeObstacles(Throng& throng, const Scene& scene);
    /// Returns whether the grounds could be mended. If not, the lattice may be new too.
    bool takeWorld(Throng& throng, const Scene& scene);

private:
    struct Source {
        std::vector<std::string> modes;
        const CostGrid* grid = nullptr; ///< Owned by the scene's world.
    };

    GridMoves moves_ = GridMoves::Eight;
    std::vector<Source> sources_;
    std::vector<Index> covered_;
};

} // namespace waywright::detail::grid
