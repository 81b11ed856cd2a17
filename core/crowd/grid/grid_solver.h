#pragma once

#include "grid/goal_reading.h"
#include "grid/nav_grid_set.h"

namespace waywright::detail::grid {

/// The grid solver moves agents cell by cell along density-aware flow fields, resolves each step's conflicts with PIBT,
/// and searches over joint moves where that stalls. See docs/architecture.md.
class GridSolver final : public Solver {
public:
    explicit GridSolver(const SimState& sim);
    std::unique_ptr<Solver> clone() const override { return std::make_unique<GridSolver>(*this); }

    Result<> addAgent(SimState& sim, Admission admission) override;
    void removeAgent(std::size_t listIndex) override { removeAgents(std::array{listIndex}); }

    void removeAgents(std::span<const std::size_t> listIndices) override;
    void changeGoal(SimState& sim, std::size_t listIndex) override;
    Result<> teleport(SimState& sim, std::size_t listIndex, const Location& location) override;
    void start(SimState& sim) override;
    void replan(const SimState& sim, std::size_t listIndex) override;
    void changeCosts(const SimState& sim) override;
    void changeObstacles(SimState& sim) override;
    void changeWorld(SimState& sim) override;
    double defaultStepSeconds(const SimState& sim) const override;
    void computeStep(SimState& sim) override;
    void interpolateStep(SimState& sim, double fraction) const override;
    void commitStep(SimState& sim) override;
    void followPlannedPath(const SimState& sim, std::size_t listIndex, PathVisitor visit) const override;
    double density(const SimState& sim, SurfaceIndex surface, Cell cell) const override;
    Decision explainStep(SimState& sim, std::size_t listIndex) override;
    void countMemory(MemoryTally& memory) const override;
    void transferState(Archive& archive, SimState& sim) override;
    std::uint32_t stateVersion() const override { return 1; }

private:
    Location locationOf(Cell cell) const { return {surface_, centreOf(cell, cellSize_)}; }
    bool isStepping(const SolverAgent& agent) const { return isUnderWay_ && agent.move != stay; }

    const std::string& idOf(const SimState& sim, AgentIndex agentIndex) const;

    /// Returns the id of one other than `except` that stands on the cell, or may yet need it back. Otherwise null.
    const std::string* holderOf(const SimState& sim, Cell cell, AgentIndex except) const;

    /// Calls `visit(AgentIndex)` in parallel, in the order of `sim.agents`, which are the larger to fetch.
    template <class Visit>
    void forEachInList(const SimState& sim, Visit visit) const;

    AgentState stateOf(const SolverAgent& agent) const;

    /// Its mean velocity over the current or last step.
    Vec2 velocityOf(const SimState& sim, const SolverAgent& agent) const;
    void reportModeChanges(SimState& sim);
    void reportState(SimState& sim, const SolverAgent& agent) const;

    /// Writes what the agent has done in the step that has just ended.
    void reportStep(SimState& sim, SolverAgent& agent);
    void planFor(const SimState& sim, AgentIndex agentIndex, Staleness reason);
    void renumber(const Renumbering& renumbering);

    /// Does all that comes before the moves are chosen.
    void beginStep(const SimState& sim);

    /// Gives an agent that was leaving its cell back.
    void keepInCrowd(SimState& sim, SolverAgent& agent);

    /// Undoes the agent's move, and those of all agents that were following it.
    void undoMoves(SimState& sim, AgentIndex turned);
    void readWeights(const CrowdSettings& settings);
    void readSoftObstacles(const SimState& sim);

    /// Undoes the moves that an edit has made illegal.
    void cancelLostSteps(SimState& sim);

    /// Rebuilds the most urgent flow fields at once, so that a paused run shows the change.
    void rebuildAfterChange(SimState& sim);

    SurfaceIndex surface_;
    double cellSize_;
    CrowdState crowd_;
    NavGridSet navGridSet_;
    Stepper stepper_;
    PooledVector<AgentIndex> indices_; ///< For each of `sim.agents`, its index in `crowd_`.
    std::vector<Vec2> facings_;        ///< For each of `sim.agents`, its heading at the start of the step.
    PooledVector<AgentIndex> leavers_; ///< Those that have given up their cells in this step.
    bool hasLeavers_ = false;          ///< Some agent had arrived to leave when the last step ended.
    bool isUnderWay_ = false;
};

} // namespace waywright::detail::grid
