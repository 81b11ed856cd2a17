#include "grid/goal_reading.h"
#include "grid/move_explanation.h"
#include "grid/nav_grid_set.h"

#include <waywright/geometry/portable_math.h>

#include <algorithm>
#include <numbers>

namespace waywright::detail::grid {
namespace {

Vec2 unitVectorOf(int direction) {
    const double scale = isDiagonal(direction) ? std::sqrt(0.5) : 1;
    return {directions[direction].x * scale, directions[direction].y * scale};
}

/// An agent's pose during a step from one cell to the next.
struct StepPose {
    Vec2 heading;
    double progress = 0; ///< From 0 to 1.
};

/// The agent turns from `facing` at a full circle per step. Within 45 degrees of `direction` it starts to move, still
/// turning, and it reaches its target as the step ends. Both are unit vectors.
StepPose turnThenMove(Vec2 facing, Vec2 direction, double fractionOfStep) {
    constexpr double turnPerStep = 2 * std::numbers::pi;
    // This is the smallest turn on the grid, so a gentle bend needs no pause.
    constexpr double angleThreshold = std::numbers::pi / 4;

    const double turn = arcTangent(cross(facing, direction), dot(facing, direction));
    const double startFraction = std::max(0.0, std::abs(turn) - angleThreshold) / turnPerStep;
    const double remaining = std::copysign(std::max(0.0, std::abs(turn) - turnPerStep * fractionOfStep), turn);
    return {direction * cosine(remaining) - perpendicular(direction) * sine(remaining),
            std::max(0.0, (fractionOfStep - startFraction) / (1 - startFraction))};
}

/// The grid solver moves agents cell by cell along density-aware flow fields, resolves each step's conflicts with PIBT,
/// and searches over joint moves where that stalls. See docs/architecture.md.
class GridSolver final : public Solver {
public:
    explicit GridSolver(const SimState& sim)
        : surface_(sim.world.map().worldIndex()), cellSize_(sim.world.map().world().cellSize) {
        crowd_.seed = Random(sim.settings.seed).next();
        navGridSet_.rebuild(crowd_, sim);
        readWeights(sim.settings);
        readSoftObstacles(sim);
    }

    std::unique_ptr<Solver> clone() const override { return std::make_unique<GridSolver>(*this); }

    Result<> addAgent(SimState& sim, Admission /*admission*/) override {
        CrowdAgent& crowdAgent = sim.agents.back();
        const Result<Cell> start = findStartCell(sim, crowdAgent);
        if (!start)
            return start.error();
        const Cell cell = *start;
        const CellIndex index = GridLayout::indexOf(cell);
        for (int direction = stay; direction >= 0; --direction)
            if (const AgentIndex other = crowd_.occupancy().occupants[GridLayout::step(index, direction)];
                other != noAgent && (direction == stay || (isUnderWay_ && crowd_.agents[other].move == direction)))
                return takenCellError(crowdAgent, cell, idOf(sim, other));
        for (const AgentIndex leaver : leavers_)
            if (crowd_.agents[leaver].cell == cell)
                return takenCellError(crowdAgent, cell, idOf(sim, leaver));
        indices_.push_back(crowd_.size());
        crowd_.add({.cell = cell,
                    .index = index,
                    .destination = index,
                    .listIndex = crowd_.size(),
                    .navGridIndex = navGridSet_.navGridFor(crowd_, sim, crowdAgent)});
        facings_.push_back(crowdAgent.heading);
        crowdAgent.location = locationOf(cell);
        return {};
    }

    void removeAgent(std::size_t listIndex) override { removeAgents(std::array{listIndex}); }

    void removeAgents(std::span<const std::size_t> listIndices) override {
        std::vector<std::size_t> removed;
        removed.reserve(listIndices.size());
        for (const std::size_t listIndex : listIndices)
            removed.push_back(indices_[listIndex]);
        const Renumbering renumbering(crowd_.agents.size(), removed);
        crowd_.remove(renumbering);
        renumber(renumbering);
        for (AgentIndex listIndex = 0; listIndex < crowd_.size(); ++listIndex)
            crowd_.agents[indices_[listIndex]].listIndex = listIndex;
        eraseAt(facings_, listIndices);
        stepper_.resolver.allowRetries();
    }

    void changeGoal(SimState& sim, std::size_t listIndex) override {
        const AgentIndex agentIndex = indices_[listIndex];
        SolverAgent& agent = crowd_.agents[agentIndex];
        keepInCrowd(sim, agent);
        if (readGoal(sim, crowd_, stepper_, agentIndex) || !agent.hasField())
            planFor(sim, agentIndex, Staleness::Lost);
        reportState(sim, agent);
    }

    void start(SimState& sim) override {
        for (const AgentIndex agentIndex : indices_) {
            readGoal(sim, crowd_, stepper_, agentIndex);
            // Setting all destinations first lets the earliest flow fields avoid the goals of later agents.
            if (SolverAgent& agent = crowd_.agents[agentIndex]; agent.hasGoal())
                crowd_.setDestination(agent, crowd_.layout.indexOrOutside(crowd_.goals[agent.goalIndex].key.cell()));
        }
        stepper_.scheduler.rebuild(crowd_, indices_, *sim.pool);
        stepper_.addToPriorityOrder(crowd_, indices_);
        for (const SolverAgent& agent : crowd_.agents)
            reportState(sim, agent);
    }

    void replan(const SimState& sim, std::size_t listIndex) override {
        planFor(sim, indices_[listIndex], Staleness::Delayed);
    }

    void changeCosts(const SimState& sim) override {
        const auto before = std::pair(crowd_.densityWeight, crowd_.reach);
        readWeights(sim.settings);
        const bool hasOtherMoves = navGridSet_.updateMoves(crowd_, sim);
        if (hasOtherMoves)
            rereadGoals(sim, crowd_, stepper_);
        if (hasOtherMoves || before != std::pair(crowd_.densityWeight, crowd_.reach))
            FlowFieldScheduler::onCostsChanged(crowd_);
        stepper_.resolver.allowRetries();
    }

    void changeObstacles(SimState& sim) override {
        readSoftObstacles(sim);
        if (navGridSet_.updateObstacles(crowd_, sim))
            rebuildAfterChange(sim);
    }

    void changeWorld(SimState& sim) override {
        surface_ = sim.world.map().worldIndex();
        if (!navGridSet_.updateWorld(crowd_, sim))
            stepper_.reset();
        readSoftObstacles(sim);
        cancelLostSteps(sim);
        rereadGoals(sim, crowd_, stepper_);
        rebuildAfterChange(sim);
    }

    double defaultStepSeconds(const SimState& sim) const override {
        return cellSize_ / sim.world.map().agentTypes.front().speed;
    }

    void computeStep(SimState& sim) override {
        assert(!isUnderWay_ && crowd_.agents.size() == sim.agents.size());
        beginStep(sim);
        for (const AgentIndex agentIndex : stepper_.step(crowd_, *sim.pool))
            ++sim.agents[crowd_.agents[agentIndex].listIndex].effort.replans;
        isUnderWay_ = true;
    }

    void interpolateStep(SimState& sim, double fraction) const override {
        forEachInList(sim, [&](AgentIndex agentIndex) {
            const SolverAgent& agent = crowd_.agents[agentIndex];
            reportState(sim, agent);
            if (!isStepping(agent))
                return;
            const StepPose pose = turnThenMove(facings_[agent.listIndex], unitVectorOf(agent.move), fraction);
            sim.agents[agent.listIndex].heading = pose.heading;
            sim.agents[agent.listIndex].location.at =
                lerp(locationOf(agent.from()).at, locationOf(agent.cell).at, pose.progress);
        });
    }

    void commitStep(SimState& sim) override {
        for (const AgentIndex agentIndex : std::exchange(leavers_, {}))
            if (SolverAgent& agent = crowd_.agents[agentIndex]; !sim.agents[agent.listIndex].leavesAtGoal)
                keepInCrowd(sim, agent);
        isUnderWay_ = false;
        std::atomic<bool> hasLeavers = false;
        forEachInList(sim, [&](AgentIndex agentIndex) {
            reportStep(sim, crowd_.agents[agentIndex]);
            if (crowd_.agents[agentIndex].presence == Presence::Leaves)
                hasLeavers = true;
        });
        hasLeavers_ = hasLeavers;
    }

    Result<> teleport(SimState& /*sim*/, std::size_t /*agent*/, const Location& /*location*/) override {
        return Error{.cause = "this solver cannot teleport an agent"};
    }
    void transferState(Archive& /*archive*/, SimState& /*sim*/) override {}
    std::uint32_t stateVersion() const override { return 0; }

    void followPlannedPath(const SimState& sim, std::size_t listIndex, PathVisitor visit) const override {
        for (const Location& point : plannedPath(sim, listIndex))
            if (!visit(point))
                return;
    }

    std::vector<Location> plannedPath(const SimState& sim, std::size_t listIndex) const {
        const SolverAgent& agent = crowd_.agents[indices_[listIndex]];
        std::vector path{sim.agents[listIndex].location};
        if (isStepping(agent))
            path.push_back(locationOf(agent.cell));
        Cell cell = agent.cell;
        for (const CellIndex index : stepper_.resolver.pathOf(indices_[listIndex]))
            if (const Cell next = GridLayout::cellOf(index); std::exchange(cell, next) != next)
                path.push_back(locationOf(cell));
        for (const Cell next : followFlowField(crowd_, agent, cell))
            path.push_back(locationOf(next));
        return path;
    }

    double density(const SimState& /*sim*/, SurfaceIndex surface, Cell cell) const override {
        return surface == surface_ && crowd_.layout.contains(cell)
                   ? crowd_.occupancy().density.at(GridLayout::indexOf(cell))
                   : 0;
    }

    Decision explainStep(SimState& sim, std::size_t listIndex) override {
        beginStep(sim);
        stepper_.chooseMoves(crowd_, *sim.pool);
        return explainMove(sim, crowd_, stepper_, indices_[listIndex]);
    }

    void countMemory(MemoryTally& memory) const override {
        memory.add(crowd_.agents, indices_, facings_);
        memory.own += crowd_.agents.size() * sizeof(AgentIndex);
        crowd_.goals.countMemory(memory);
        for (const auto& navGrid : crowd_.navGrids)
            if (navGrid)
                memory.shared.emplace_back(navGrid.get(), navGrid->bytes());
        for (const SolverAgent& agent : crowd_.agents)
            if (agent.flowField)
                memory.shared.emplace_back(agent.flowField.get(), agent.flowField->bytes() + 4 * MemoryTally::overhead);
    }

private:
    Location locationOf(Cell cell) const { return {surface_, centreOf(cell, cellSize_)}; }
    bool isStepping(const SolverAgent& agent) const { return isUnderWay_ && agent.move != stay; }

    const std::string& idOf(const SimState& sim, AgentIndex agentIndex) const {
        return sim.agents[crowd_.agents[agentIndex].listIndex].id;
    }

    /// Calls `visit(AgentIndex)` in parallel, in the order of `sim.agents`, which are the larger to fetch.
    template <class Visit>
    void forEachInList(const SimState& sim, Visit visit) const {
        sim.pool->forEach(indices_.size(), agentsPerChunk, [&](std::size_t first, std::size_t last, std::size_t) {
            for (std::size_t listIndex = first; listIndex < last; ++listIndex) {
                if (constexpr std::size_t ahead = 12; listIndex + ahead < last) {
                    const SolverAgent& agent = crowd_.agents[indices_[listIndex + ahead]];
                    const CrowdAgent& reported = sim.agents[listIndex + ahead];
                    prefetch(&agent);
                    prefetch(&agent.enteredDensity);
                    prefetch(&reported.location);
                    prefetch(&reported.state);
                    prefetch(&reported.effort.length);
                    prefetch(&reported.blockedBy);
                    prefetch(&reported.leavesAtGoal);
                }
                visit(indices_[listIndex]);
            }
        });
    }

    AgentState stateOf(const SolverAgent& agent) const {
        if (!agent.hasGoal())
            return AgentState::Idle;
        if (isStepping(agent))
            return AgentState::Moving;
        if (agent.claim == Claim::Nearest && (agent.isAtDestination() || (agent.isQueuing && agent.waitedSteps > 0)))
            return AgentState::CutOff;
        if (agent.isAtDestination())
            return AgentState::Arrived;
        if (agent.waitedSteps == 0)
            return AgentState::Moving;
        return agent.waitedSteps < stuckAfterSteps ? AgentState::Waiting : AgentState::Stuck;
    }

    void reportState(SimState& sim, const SolverAgent& agent) const {
        CrowdAgent& reported = sim.agents[agent.listIndex];
        reported.state = stateOf(agent);
        if (isWaitingOrStuck(reported.state) && agent.blocker != noAgent)
            reported.blockedBy = idOf(sim, agent.blocker);
        else if (!reported.blockedBy.empty())
            reported.blockedBy.clear();
    }

    /// Writes what the agent has done in the step that has just ended.
    void reportStep(SimState& sim, SolverAgent& agent) {
        CrowdAgent& reported = sim.agents[agent.listIndex];
        reportState(sim, agent);
        if (agent.presence != Presence::HasLeft)
            agent.presence = !reported.leavesAtGoal ? Presence::Stays
                             : agent.hasArrived()   ? Presence::Leaves
                                                    : Presence::WillLeave;
        if (agent.move == stay) {
            reported.effort.waitingSteps += isWaitingOrStuck(reported.state) ? 1 : 0;
            return;
        }
        const double cells = isDiagonal(agent.move) ? std::sqrt(2.0) : 1;
        ++reported.effort.movingSteps;
        reported.effort.length += cells * cellSize_;
        reported.effort.distanceCost += agent.moveCost;
        reported.effort.densityCost += agent.enteredDensity;
        reported.heading = facings_[agent.listIndex] = unitVectorOf(agent.move);
        reported.location = locationOf(agent.cell);
    }

    void planFor(const SimState& sim, AgentIndex agentIndex, Staleness reason) {
        crowd_.agents[agentIndex].hasGivenUp = false;
        crowd_.agents[agentIndex].staleness = reason;
        stepper_.scheduler.rebuild(crowd_, std::array{agentIndex}, *sim.pool);
    }

    void renumber(const Renumbering& renumbering) {
        stepper_.renumber(renumbering);
        renumbering.applyTo(indices_);
        renumbering.applyTo(leavers_);
    }

    /// Does all that comes before the moves are chosen.
    void beginStep(const SimState& sim) {
        constexpr int stepsBetweenSorts = 16;
        if (crowd_.agents.size() > maxUnbandedAgents && crowd_.step % stepsBetweenSorts == 0)
            renumber(crowd_.sortByPlace(*sim.pool));
        // An agent that leaves in this step holds its cell no longer, so that it never blocks its goal.
        if (hasLeavers_)
            leavers_ = crowd_.select(*sim.pool, [&](const SolverAgent& agent) {
                return agent.presence == Presence::Leaves && agent.hasArrived() &&
                       sim.agents[agent.listIndex].leavesAtGoal;
            });
        for (const AgentIndex agentIndex : leavers_)
            crowd_.vacate(crowd_.agents[agentIndex]);
    }

    /// Gives an agent that was leaving its cell back.
    void keepInCrowd(SimState& sim, SolverAgent& agent) {
        if (agent.presence == Presence::HasLeft) {
            undoMoves(sim, crowd_.occupancy().occupants[agent.index]);
            crowd_.resetOccupancy();
        }
        agent.presence = sim.agents[agent.listIndex].leavesAtGoal ? Presence::WillLeave : Presence::Stays;
    }

    /// Undoes the agent's move, and those of all agents that were following it.
    void undoMoves(SimState& sim, AgentIndex turned) {
        while (turned != noAgent && isStepping(crowd_.agents[turned])) {
            const SolverAgent& agent = crowd_.agents[turned];
            sim.agents[agent.listIndex].location = locationOf(agent.from());
            sim.agents[agent.listIndex].heading = facings_[agent.listIndex];
            turned = crowd_.undoMove(turned);
        }
    }

    void readWeights(const CrowdSettings& settings) {
        crowd_.densityWeight = static_cast<float>(std::min(settings.b / settings.a, 1e9));
        if (std::exchange(crowd_.reach, settings.r) != settings.r)
            crowd_.resetOccupancy();
    }

    void readSoftObstacles(const SimState& sim) {
        std::vector<Vec2> obstacles;
        for (const CrowdObstacle& obstacle : sim.obstacles)
            if (!obstacle.isHard() && obstacle.location.surface == surface_)
                obstacles.push_back(obstacle.location.at / cellSize_);
        for (const Vec2 changed : crowd_.setSoftObstacles(std::move(obstacles)))
            FlowFieldScheduler::onSoftObstacleChanged(crowd_, changed);
    }

    /// Undoes the moves that an edit has made illegal.
    void cancelLostSteps(SimState& sim) {
        for (AgentIndex agentIndex = 0; agentIndex < crowd_.size(); ++agentIndex) {
            const SolverAgent& agent = crowd_.agents[agentIndex];
            if (isStepping(agent) && !sim.costGridOf(sim.agents[agent.listIndex]).allowsMove(agent.from(), agent.cell))
                undoMoves(sim, agentIndex);
        }
    }

    /// Rebuilds the most urgent flow fields at once, so that a paused run shows the change.
    void rebuildAfterChange(SimState& sim) {
        stepper_.resolver.allowRetries();
        for (SolverAgent& agent : crowd_.agents)
            if (!crowd_.navGridOf(agent).isOpen(agent.index))
                agent.staleness = Staleness::Lost;
        for (const AgentIndex agentIndex : stepper_.scheduler.rebuildStale(crowd_, *sim.pool)) {
            const SolverAgent& agent = crowd_.agents[agentIndex];
            sim.agents[agent.listIndex].effort.replans += agent.hasField() ? 1 : 0;
            reportState(sim, agent);
        }
    }

    SurfaceIndex surface_;
    double cellSize_;
    CrowdState crowd_;
    NavGridSet navGridSet_;
    Stepper stepper_;
    std::vector<AgentIndex> indices_; ///< For each of `sim.agents`, its index in `crowd_`.
    std::vector<Vec2> facings_;       ///< For each of `sim.agents`, its heading at the start of the step.
    std::vector<AgentIndex> leavers_; ///< Those that have given up their cells in this step.
    bool hasLeavers_ = false;         ///< Some agent had arrived to leave when the last step ended.
    bool isUnderWay_ = false;
};

} // namespace
} // namespace waywright::detail::grid

std::unique_ptr<waywright::detail::Solver> waywright::detail::makeGridSolver(const SimState& sim) {
    return std::make_unique<grid::GridSolver>(sim);
}
