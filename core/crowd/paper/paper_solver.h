#pragma once

#include "density_field.h"
#include "paper_motion.h"
#include "solver.h"

#include <waywright/base/random.h>

namespace waywright::detail {

/// Huang, Wu and Ling's method. Whenever an agent finishes a move, it runs A* through the others' density and round the
/// cells that they stand on or are stepping into, and takes the first cell of that path as its target. Agents are not
/// synchronised: a turn or a diagonal takes longer. A step is the time to walk straight across one cell.
class PaperSolver final : public Solver {
public:
    explicit PaperSolver(const SimState& sim);
    std::unique_ptr<Solver> clone() const override;

    Result<> addAgent(SimState& sim) override;
    void removeAgent(std::size_t agentIndex) override;
    void changeGoal(SimState& sim, std::size_t agentIndex) override;
    void replan(const SimState& sim, std::size_t agentIndex) override;
    void changeCosts(const SimState& sim) override;
    void changeObstacles(SimState& sim) override;
    Result<> changeWorld(SimState& sim) override;

    double defaultStepSeconds(const SimState& sim) const override;
    void beginStep(SimState& sim) override;
    void interpolateStep(SimState& sim, double fraction) const override;
    void endStep(SimState& sim) override;

    std::vector<Location> plannedPath(const SimState& sim, std::size_t agentIndex) const override;
    Location tracedLocation(const SimState& sim, std::size_t agentIndex) const override;
    double density(const SimState& /*sim*/, SurfaceIndex surface, Cell cell) const override;

    Decision explainStep(SimState& sim, std::size_t agentIndex) override;
    SearchTrace traceSearch(SimState& sim, std::size_t agentIndex) override;
    void countMemory(MemoryTally& memory) const override;

private:
    struct SolverAgent {
        const CostGrid* grid = nullptr; ///< Owned by `sim.world`.
        Cell cell;
        Cell target;      ///< The cell that it is stepping into, or its own.
        Cell destination; ///< Its goal, or the reachable cell nearest to that.
        AgentState stateAtDestination = AgentState::Idle;
        std::vector<Cell> path; ///< The planned cells after the target.
        PaperMotion motion;
        double targetDensity = 0;
        int waited = 0;

        /// The pose at each tick of the current step, which beginStep() computes in full.
        std::array<PaperMotion, PaperMotion::ticksPerStep + 1> samples;
        Effort effort;
        bool mayPlan = false;   ///< An agent whose search has failed waits for the next step.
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

    void rebuildFields(const SimState& sim);
    /// Excludes the agent's cells from searches and adds their density, or undoes both.
    void setOccupied(const SolverAgent& agent, bool isOccupied);
    /// The agent's cells must not be marked as occupied, or it would avoid itself.
    void plan(const CrowdSettings& settings, SolverAgent& agent);
    GridSearchOptions searchOptions(const CrowdSettings& settings) const;
    /// Runs until the agent next chooses a cell, and calls `observer` just before that. Returns false if it never does.
    bool runToChoice(SimState& sim, std::size_t agentIndex, std::function<void()> observer);
    std::vector<WeighedMove> describeMoves(const SimState& sim, const SolverAgent& agent);
    void chooseTarget(const CrowdSettings& settings, SolverAgent& agent);
    /// The first move out from under a hard obstacle (breadth first), or the agent's own cell if there is none.
    Cell escapeCell(const SolverAgent& agent) const;
    bool isUnderObstacle(const SolverAgent& agent) const;
    void tick(const CrowdSettings& settings, SolverAgent& agent);
    /// The id of the agent or obstacle that excludes a cell, or empty.
    std::string holderOf(const SimState& sim, Cell cell) const;
    std::string blockerOf(const SimState& sim, const SolverAgent& agent);
    Location locationOf(Cell cell) const { return {surface_, centreOf(cell, cellSize_)}; }

    SurfaceIndex surface_;
    double cellSize_;
    Random random_;
    std::vector<SolverAgent> agents_;
    std::vector<std::uint8_t> excluded_;
    DensityField density_;
    std::vector<Vec2> obstacles_;      ///< The soft obstacles, as added to the density.
    std::vector<std::size_t> covered_; ///< The cells under hard obstacles.
    /// Nobody moved in the last step and nothing has changed since, so every search would end as it did then.
    bool isAtStandstill_ = false;
    Scratch scratch_;
    const SolverAgent* watched_ = nullptr; ///< Set only in a copy that is being explained.
    std::function<void()> observer_;
};

} // namespace waywright::detail
