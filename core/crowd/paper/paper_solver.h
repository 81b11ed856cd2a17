#pragma once

#include "density_field.h"
#include "paper_motion.h"
#include "solver.h"

#include <waywright/base/random.h>

namespace waywright::detail {

/// Huang, Wu and Ling's method. Whenever an agent finishes a move, it runs A* through the others' density and round the
/// cells that they stand on or are stepping into, and takes the first cell of that path as its target.
/// Agents do not keep in step: a turn or a diagonal takes longer. A step is the time to walk straight across one cell.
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
    Location tracedLocation(const Scene& scene, std::size_t agent) const override;
    double density(const Scene& /*scene*/, SurfaceIndex surface, Cell cell) const override;

    Decision explainStep(Scene& scene, std::size_t agent) override;
    SearchTrace traceSearch(Scene& scene, std::size_t agent) override;
    void tally(MemoryTally& memory) const override;

private:
    struct Walker {
        const CostGrid* grid = nullptr; ///< Owned by the scene's world.
        Cell cell;
        Cell target;      ///< The cell that it is stepping into, or its own.
        Cell destination; ///< Its goal, or the nearest cell to that which the ground lets it reach.
        AgentState stateAtDestination = AgentState::Idle;
        std::vector<Cell> path; ///< Beyond the target.
        PaperMotion motion;
        double targetDensity = 0;
        int waited = 0;

        /// The step under way, which is worked out whole when it begins.
        std::array<PaperMotion, PaperMotion::ticksPerStep + 1> trail;
        Effort effort;
        bool mayAsk = false;    ///< One that has found no way out waits for the next step.
        bool mayFinish = false; ///< A trace allows one move a step.

        bool isStepping() const { return target != cell; }
        AgentState state() const;
    };

    /// Working memory, which a clone does not inherit.
    struct Scratch {
        Scratch() = default;
        Scratch(const Scratch&) {}
        Scratch& operator=(const Scratch&) = delete;

        GridSearch search;
    };

    /// The bits of `excluded_`.
    static constexpr std::uint8_t byAgent = 1;
    static constexpr std::uint8_t byObstacle = 2;

    void rebuildFields(const Scene& scene);
    /// Excludes the walker's cells and adds their density, or takes both back.
    void hold(const Walker& walker, bool isHeld);
    /// The walker must not be held, so that it does not avoid itself.
    void plan(const CrowdSettings& settings, Walker& walker);
    GridSearchOptions searchOptions(const CrowdSettings& settings) const;
    /// Runs on until the agent next chooses a cell, and calls `witness` just before it does. False if it never does.
    bool runToChoice(Scene& scene, std::size_t agent, std::function<void()> witness);
    std::vector<WeighedMove> weighMoves(const Scene& scene, const Walker& walker);
    void chooseTarget(const CrowdSettings& settings, Walker& walker);
    /// The first move out from under a hard obstacle, or the walker's own cell if there is none.
    Cell wayOut(const Walker& walker) const;
    bool isUnderObstacle(const Walker& walker) const;
    void tick(const CrowdSettings& settings, Walker& walker);
    /// The id of the agent or obstacle that excludes a cell, or empty.
    std::string holderOf(const Scene& scene, Cell cell) const;
    std::string blockerOf(const Scene& scene, const Walker& walker);
    Location locationOf(Cell cell) const { return {surface_, centreOf(cell, cellSize_)}; }

    SurfaceIndex surface_;
    double cellSize_;
    Random random_;
    std::vector<Walker> walkers_;
    std::vector<std::uint8_t> excluded_;
    DensityField density_;
    std::vector<Vec2> obstacles_;      ///< The soft ones, as added to the density.
    std::vector<std::size_t> covered_; ///< The cells under hard ones.
    /// Nobody moved in the last step and nothing has changed since, so every search would end as it did then.
    bool isAtStandstill_ = false;
    Scratch scratch_;
    const Walker* watched_ = nullptr; ///< Only in a copy that is being explained.
    std::function<void()> witness_;
};

} // namespace waywright::detail
