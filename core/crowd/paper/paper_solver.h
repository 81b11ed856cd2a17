#pragma once

#include "density_field.h"
#include "fresh_walls.h"
#include "lazy_cache.h"
#include "paper_motion.h"
#include "solver.h"

#include <waywright/base/random.h>

namespace waywright::detail {

/// The paper solver's state for one agent.
struct PaperAgent {
    const CostGrid* grid = nullptr; ///< Owned by the solver's world.
    Cell cell;
    Cell target;      ///< The cell that it is stepping into, or its own.
    Cell destination; ///< Its goal, or the reachable cell nearest to that.
    AgentState stateAtDestination = AgentState::Idle;
    /// The cells that its destination is chosen from, row by row. Null if that is one point, or out of reach.
    std::shared_ptr<const PooledVector<Cell>> arrivalCells;
    PooledVector<Cell> path;                      ///< The planned cells after the target.
    std::shared_ptr<const FreshWalls> freshWalls; ///< Set while it is in a wall.
    bool isSteppingOut = false;                   ///< Its target is in a wall from which there is a way out.
    bool hasChangedMode = false;                  ///< The game has yet to be told of that.
    PaperMotion motion;
    double targetDensity = 0;
    int waited = 0;

    /// The pose at each tick of the current step, which computeStep() computes in full.
    std::array<PaperMotion, PaperMotion::ticksPerStep + 1> samples;
    Effort effort;
    bool mayPlan = false;   ///< An agent whose search has failed waits for the next step.
    bool mayFinish = false; ///< A trace allows one move a step.

    bool isStepping() const { return target != cell; }
    bool isAtDestination() const { return cell == destination && !isSteppingOut; }
    bool mayMove(Cell from, Cell to) const {
        return grid->allowsMove(from, to) || (freshWalls && freshWalls->allowsMove(from, to));
    }

    AgentState state() const {
        if (isStepping())
            return AgentState::Moving;
        if (isAtDestination())
            return motion.at == centreOf(cell, 1) ? stateAtDestination : AgentState::Moving;
        if (waited == 0)
            return AgentState::Moving;
        return waited < stuckAfterSteps ? AgentState::Waiting : AgentState::Stuck;
    }
};

/// Huang, Wu and Ling's method. Whenever an agent finishes a move, it runs A* through the others' density and round the
/// cells that they stand on or are stepping into, and takes the first cell of that path as its target. Agents are not
/// synchronised: a turn or a diagonal takes longer. A step is the time to walk straight across one cell.
class PaperSolver final : public Solver {
public:
    explicit PaperSolver(const SimState& sim);
    std::unique_ptr<Solver> clone() const override { return std::make_unique<PaperSolver>(*this); }

    Result<> addAgent(SimState& sim, Admission admission) override;
    Result<> teleport(SimState& sim, std::size_t agentIndex, const Location& location) override;
    void removeAgent(std::size_t agentIndex) override;
    void changeGoal(SimState& sim, std::size_t agentIndex) override;
    void replan(const SimState& sim, std::size_t agentIndex) override;
    void changeCosts(const SimState& sim) override;
    void changeObstacles(SimState& sim) override { changeCosts(sim); }

    void changeWorld(SimState& sim) override;
    double defaultStepSeconds(const SimState& sim) const override;
    void computeStep(SimState& sim) override;
    void interpolateStep(SimState& sim, double fraction) const override;
    void commitStep(SimState& sim) override;
    void followPlannedPath(const SimState& sim, std::size_t agentIndex, PathVisitor visit) const override;
    Location tracedLocation(const SimState& sim, std::size_t agentIndex) const override;
    double density(const SimState& sim, SurfaceIndex surface, Cell cell) const override;
    Decision explainStep(SimState& sim, std::size_t agentIndex) override;
    SearchTrace traceSearch(SimState& sim, std::size_t agentIndex) override;
    void countMemory(MemoryTally& memory) const override;
    void transferState(Archive& archive, SimState& sim) override;
    std::uint32_t stateVersion() const override { return 1; }

private:
    struct Scratch {
        GridSearch search;
        std::vector<Cell> path;
        std::vector<std::size_t> order;
    };

    /// The bits of `excluded_`.
    static constexpr std::uint8_t byAgent = 1;
    static constexpr std::uint8_t byObstacle = 2;

    /// Gives each agent its grid in the edited world, and the way out of any wall that was placed on it.
    void changeGrids(const SimState& sim);
    void rebuildFields(const SimState& sim);

    /// Excludes the agent's cells from searches and adds their density, or undoes both.
    void setOccupied(const PaperAgent& agent, bool isOccupied);

    /// The agent's cells must not be marked as occupied.
    void putOn(Cell cell, PaperAgent& agent, CrowdAgent& reported);
    void chooseDestination(const SimState& sim, const CrowdAgent& reported, PaperAgent& agent) const;

    /// Makes the nearest of the agent's arrival cells its destination. Returns false if there is no way to one.
    bool aimAtArrivalCell(const CrowdSettings& settings, PaperAgent& agent, bool avoidsOthers) const;

    /// The agent's cells must not be marked as occupied, or it would avoid itself.
    void plan(const CrowdSettings& settings, PaperAgent& agent);
    GridSearchOptions searchOptions(const CrowdSettings& settings) const;

    /// Runs until the agent next chooses a cell, and calls `observer` just before that. Returns false if it never does.
    bool runToChoice(SimState& sim, std::size_t agentIndex, std::function<void()> observer);
    std::vector<WeighedMove> describeMoves(const SimState& sim, const PaperAgent& agent);
    void chooseTarget(const SimState& sim, std::size_t agentIndex);

    /// The first move out of a wall or from under a hard obstacle (breadth first), or the agent's own cell if there is
    /// none.
    Cell escapeCell(const PaperAgent& agent, bool avoidsOthers) const;
    bool mustEscape(const PaperAgent& agent) const;
    void tick(const SimState& sim, std::size_t agentIndex);

    /// Returns the id of one other than `except` that stands on the cell or is stepping into it. Otherwise null.
    const std::string* agentOn(const SimState& sim, Cell cell, const PaperAgent* except) const;

    /// The id of the agent or obstacle that excludes a cell, or empty.
    std::string_view holderOf(const SimState& sim, Cell cell) const;
    std::string_view blockerOf(const SimState& sim, const PaperAgent& agent);

    /// Its mean velocity over the current or last step.
    Vec2 velocityOf(const SimState& sim, const PaperAgent& agent) const;
    Scratch& scratch() const {
        return scratch_.get([] { return Scratch(); });
    }
    Location locationOf(Cell cell) const { return {surface_, centreOf(cell, cellSize_)}; }

    World world_; ///< It keeps the agents' grids alive until the solver has read an edit.
    SurfaceIndex surface_;
    double cellSize_;
    Random random_;
    std::vector<PaperAgent> agents_;
    std::vector<std::uint8_t> excluded_;
    DensityField density_;
    std::vector<Vec2> obstacles_;       ///< The soft obstacles, as added to the density.
    PooledVector<std::size_t> covered_; ///< The cells under hard obstacles.
    /// Nobody moved in the last step and nothing has changed since, so every search would end as it did then.
    bool isAtStandstill_ = false;
    LazyCache<Scratch> scratch_;
    const PaperAgent* watched_ = nullptr; ///< Set only in a copy that is being explained.
    std::function<void()> observer_;
};

} // namespace waywright::detail
