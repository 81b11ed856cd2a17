#pragma once

#include "density_field.h"
#include "solver.h"

#include <waywright/base/random.h>

namespace waywright::detail {

/// Huang, Wu and Ling's method. After each step, each agent in turn runs A* through the others' density and round the
/// cells that they stand on or are stepping into, and takes the first cell of that path as its target.
class PaperSolver final : public Solver {
public:
    explicit PaperSolver(const Scene& scene);
    std::unique_ptr<Solver> clone() const override;

    Result<> admit(Scene& scene) override;
    void dismiss(std::size_t agent) override;
    void changeGoal(Scene& scene, std::size_t agent) override;
    void replan(const Scene& scene, std::size_t agent) override;
    void changeCosts(const Scene& scene) override;
    void changeObstacles(Scene& scene) override;
    Result<> changeWorld(Scene& scene) override;

    double naturalStepSeconds(const Scene& scene) const override;
    void beginStep(Scene& scene) override;
    void showStep(Scene& scene, double fraction) const override;
    void endStep(Scene& scene) override;

    std::vector<Location> plannedPath(const Scene& scene, std::size_t agent) const override;
    double density(SurfaceIndex surface, Cell cell) const override;

private:
    struct Walker {
        const CostGrid* grid = nullptr; ///< Owned by the scene's world.
        Cell cell;
        Cell target;      ///< The cell that it is stepping into, or its own.
        Cell destination; ///< Its goal, or the nearest cell to that which the ground lets it reach.
        AgentState stateAtDestination = AgentState::Idle;
        std::vector<Cell> path; ///< Beyond the target.
        Vec2 facing{1, 0};      ///< As the step began.
        double targetDensity = 0;
        int waited = 0;

        bool isStepping() const { return target != cell; }
        Vec2 direction() const { return normalized(centreOf(target, 1) - centreOf(cell, 1)); }
        AgentState state() const;
    };

    /// Working memory, which a clone does not inherit.
    struct Scratch {
        Scratch() = default;
        Scratch(const Scratch&) {}
        Scratch& operator=(const Scratch&) = delete;

        GridSearch search;
    };

    void rebuildFields(const Scene& scene);
    /// Excludes the walker's cells and adds their density, or takes both back.
    void hold(const Walker& walker, bool isHeld);
    /// The walker must not be held, so that it does not avoid itself.
    void plan(const CrowdSettings& settings, Walker& walker);
    void chooseTarget(const CrowdSettings& settings, Walker& walker);
    Location locationOf(Cell cell) const { return {surface_, centreOf(cell, cellSize_)}; }

    SurfaceIndex surface_;
    double cellSize_;
    Random random_;
    std::vector<Walker> walkers_;
    std::vector<std::uint8_t> excluded_;
    DensityField density_;
    std::vector<Vec2> obstacles_; ///< As added to the density.
    /// Nobody moved in the last step and nothing has changed since, so every search would end as it did then.
    bool isAtStandstill_ = false;
    Scratch scratch_;
};

} // namespace waywright::detail
