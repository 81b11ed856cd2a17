#include "arrival_cells.h"
#include "grid/nav_grid_set.h"
#include "grid/stepper.h"

#include <algorithm>
#include <numbers>
#include <numeric>

namespace waywright::detail::grid {
namespace {

/// Returns the agent that ends the step in that cell, or else one that the move would swap with or cross.
AgentIndex rivalFor(const CrowdState& crowd, const Stepper& stepper, AgentIndex agentIndex, int direction) {
    const Cell from = crowd.agents[agentIndex].cell;
    const Cell wanted = neighbour(from, direction);
    AgentIndex crossed = noAgent;
    for (AgentIndex other = 0; other < crowd.size(); ++other) {
        const Cell start = crowd.agents[other].cell;
        const Cell end = neighbour(start, stepper.moveOf(crowd, other));
        if (other != agentIndex && end == wanted)
            return other;
        if (other != agentIndex && start != end && start.x + end.x == from.x + wanted.x &&
            start.y + end.y == from.y + wanted.y)
            crossed = other;
    }
    return crossed;
}

std::string remarkFor(const CrowdState& crowd, const Stepper& stepper, AgentIndex agentIndex) {
    const SolverAgent& agent = crowd.agents[agentIndex];
    if (!stepper.resolver.pathOf(agentIndex).empty())
        return "It is part of a knot, and follows a joint plan to undo it.";
    if (agent.isAtDestination())
        return stepper.moveOf(crowd, agentIndex) == stay ? "It is where it wants to be." : "Another pushes it aside.";
    if (agent.isQueuing)
        return "Another stands as near to its goal as it could get, so it queues.";
    if (agent.seeksVacancy)
        return "Others have arrived at its goal, so it looks for room among them.";
    if (agent.isYielding)
        return "It knows no way past the others, and has stopped pushing.";
    return "Moves that make headway come before waiting, whatever they cost.";
}

/// Explains the move that Stepper::chooseMoves() has just chosen for the agent.
Decision explainMove(const SimState& sim, const CrowdState& crowd, const Stepper& stepper, AgentIndex agentIndex) {
    const SolverAgent& agent = crowd.agents[agentIndex];
    std::array<MoveCosts, 9> breakdown{};
    const ScoredMoves scored = scoreMovesInDetail(crowd, agentIndex, breakdown);
    breakdown[stay].onward = scored.onward[stay];

    std::vector<int> options{stay};
    forEachExit(crowd.navGridOf(agent).exits(agent.index), [&](int direction) { options.push_back(direction); });
    std::ranges::stable_sort(options, {}, [&](int direction) { return scored.scores[direction]; });

    Decision decision{.remark = remarkFor(crowd, stepper, agentIndex)};
    const int chosen = stepper.moveOf(crowd, agentIndex);
    const double a = sim.settings.a;
    for (const int direction : options) {
        const MoveCosts& costs = breakdown[direction];
        const Cell to = neighbour(agent.cell, direction);
        const AgentIndex rival = direction == chosen ? noAgent : rivalFor(crowd, stepper, agentIndex, direction);
        decision.moves.push_back(
            {nameOfMove(agent.cell, to),
             {sim.agents[agentIndex].location.surface, centreOf(to, sim.world.map().world().cellSize)},
             a * costs.distance,
             a * std::max(costs.density, 0.0F),
             a * (costs.traffic + costs.courtesy),
             costs.onward == unreached ? infinity : a * costs.onward,
             rival == noAgent ? "" : sim.agents[rival].id,
             direction == chosen});
    }
    return decision;
}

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

    const double turn = std::atan2(cross(facing, direction), dot(facing, direction));
    const double startFraction = std::max(0.0, std::abs(turn) - angleThreshold) / turnPerStep;
    const double remaining = std::copysign(std::max(0.0, std::abs(turn) - turnPerStep * fractionOfStep), turn);
    return {direction * std::cos(remaining) - perpendicular(direction) * std::sin(remaining),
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

    Result<> addAgent(SimState& sim) override {
        CrowdAgent& crowdAgent = sim.agents.back();
        const Result<Cell> start = findStartCell(sim, crowdAgent);
        if (!start)
            return start.error();
        const Cell cell = *start;
        const CellIndex index = GridLayout::indexOf(cell);
        for (int direction = stay; direction >= 0; --direction)
            if (const AgentIndex other = crowd_.occupancy().occupants[GridLayout::step(index, direction)];
                other != noAgent && (direction == stay || (isUnderWay_ && crowd_.agents[other].move == direction)))
                return takenCellError(crowdAgent, cell, sim.agents[other].id);
        for (const AgentIndex leaver : leavers_)
            if (crowd_.agents[leaver].cell == cell)
                return takenCellError(crowdAgent, cell, sim.agents[leaver].id);
        crowd_.add({.cell = cell,
                    .index = index,
                    .destination = index,
                    .navGridIndex = navGridSet_.navGridFor(crowd_, sim, crowdAgent)});
        facings_.push_back(crowdAgent.heading);
        crowdAgent.location = locationOf(cell);
        return {};
    }

    void removeAgent(std::size_t agentIndex) override { removeAgents(std::array{agentIndex}); }

    void removeAgents(std::span<const std::size_t> indices) override {
        const Renumbering renumbering(crowd_.agents.size(), indices);
        crowd_.remove(renumbering);
        stepper_.remove(renumbering);
        renumbering.applyTo(leavers_);
        eraseAt(facings_, indices);
        stepper_.resolver.allowRetries();
    }

    void changeGoal(SimState& sim, std::size_t agentIndex) override {
        keepInCrowd(sim, static_cast<AgentIndex>(agentIndex));
        if (readGoal(sim, agentIndex) || !crowd_.agents[agentIndex].hasField())
            planFor(sim, agentIndex, Staleness::Lost);
        reportState(sim, agentIndex);
    }

    void start(SimState& sim) override {
        std::vector<AgentIndex> indices(sim.agents.size());
        std::iota(indices.begin(), indices.end(), 0);
        for (const AgentIndex agentIndex : indices) {
            readGoal(sim, agentIndex);
            // Setting all destinations first lets the earliest flow fields avoid the goals of later agents.
            if (SolverAgent& agent = crowd_.agents[agentIndex]; agent.hasGoal())
                crowd_.setDestination(agent, crowd_.layout.indexOrOutside(crowd_.goals[agent.goalIndex].key.cell()));
        }
        stepper_.scheduler.rebuild(crowd_, indices, *sim.pool);
        stepper_.addToPriorityOrder(crowd_, indices);
        for (const AgentIndex agentIndex : indices)
            reportState(sim, agentIndex);
    }

    void replan(const SimState& sim, std::size_t agentIndex) override { planFor(sim, agentIndex, Staleness::Delayed); }

    void changeCosts(const SimState& sim) override {
        const auto before = std::pair(crowd_.densityWeight, crowd_.reach);
        readWeights(sim.settings);
        const bool hasOtherMoves = navGridSet_.updateMoves(crowd_, sim);
        if (hasOtherMoves)
            rereadGoals(sim);
        if (hasOtherMoves || before != std::pair(crowd_.densityWeight, crowd_.reach))
            FlowFieldScheduler::onCostsChanged(crowd_);
        stepper_.resolver.allowRetries();
    }

    void changeObstacles(SimState& sim) override {
        readSoftObstacles(sim);
        if (navGridSet_.updateObstacles(crowd_, sim))
            rebuildAfterChange(sim);
    }

    Result<> changeWorld(SimState& sim) override {
        if (sim.world.map().world().cellSize != cellSize_)
            return Error{.cause = "the world's cell size has changed, so the run must start again"};
        surface_ = sim.world.map().worldIndex();
        if (!navGridSet_.updateWorld(crowd_, sim))
            stepper_.reset();
        readSoftObstacles(sim);
        cancelLostSteps(sim);
        rereadGoals(sim);
        rebuildAfterChange(sim);
        return {};
    }

    double defaultStepSeconds(const SimState& sim) const override {
        return cellSize_ / sim.world.map().agentTypes.front().speed;
    }

    void computeStep(SimState& sim) override {
        assert(!isUnderWay_ && crowd_.agents.size() == sim.agents.size());
        vacateForLeavers(sim);
        for (const AgentIndex agentIndex : stepper_.step(crowd_, *sim.pool))
            ++sim.agents[agentIndex].effort.replans;
        isUnderWay_ = true;
        sim.pool->forEach(sim.agents.size(), agentsPerChunk, [&](std::size_t first, std::size_t last, std::size_t) {
            for (std::size_t agentIndex = first; agentIndex < last; ++agentIndex) {
                reportState(sim, agentIndex);
                CrowdAgent& reported = sim.agents[agentIndex];
                if (!isWaitingOrStuck(reported.state))
                    continue;
                const AgentIndex blocker = stepper_.blockerOf(crowd_, static_cast<AgentIndex>(agentIndex));
                reported.blockedBy = blocker == noAgent ? std::string_view() : sim.agents[blocker].id;
            }
        });
    }

    void interpolateStep(SimState& sim, double fraction) const override {
        for (std::size_t agentIndex = 0; agentIndex < sim.agents.size(); ++agentIndex)
            if (const SolverAgent& agent = crowd_.agents[agentIndex]; isStepping(agent)) {
                const StepPose pose = turnThenMove(facings_[agentIndex], unitVectorOf(agent.move), fraction);
                sim.agents[agentIndex].heading = pose.heading;
                sim.agents[agentIndex].location.at =
                    lerp(locationOf(agent.from()).at, locationOf(agent.cell).at, pose.progress);
            }
    }

    void commitStep(SimState& sim) override {
        for (const AgentIndex agentIndex : leavers_)
            if (!sim.agents[agentIndex].leavesAtGoal)
                keepInCrowd(sim, agentIndex);
        leavers_.clear();
        isUnderWay_ = false;
        sim.pool->forEach(sim.agents.size(), agentsPerChunk, [&](std::size_t first, std::size_t last, std::size_t) {
            for (std::size_t agentIndex = first; agentIndex < last; ++agentIndex) {
                SolverAgent& agent = crowd_.agents[agentIndex];
                CrowdAgent& reported = sim.agents[agentIndex];
                if (agent.presence != Presence::HasLeft)
                    agent.presence = !reported.leavesAtGoal ? Presence::Stays
                                     : agent.hasArrived()   ? Presence::Leaves
                                                            : Presence::WillLeave;
                if (agent.move == stay) {
                    reported.effort.waitingSteps += isWaitingOrStuck(reported.state) ? 1 : 0;
                    continue;
                }
                const double cells = isDiagonal(agent.move) ? std::sqrt(2.0) : 1;
                ++reported.effort.movingSteps;
                reported.effort.length += cells * cellSize_;
                reported.effort.distanceCost += stepCost(crowd_.navGridOf(agent).terrain(), agent.from(), agent.cell);
                reported.effort.densityCost += agent.enteredDensity;
                reported.heading = facings_[agentIndex] = unitVectorOf(agent.move);
                reported.location = locationOf(agent.cell);
                reported.state = stateOf(agent);
            }
        });
    }

    std::vector<Location> plannedPath(const SimState& sim, std::size_t agentIndex) const override {
        const SolverAgent& agent = crowd_.agents[agentIndex];
        std::vector path{sim.agents[agentIndex].location};
        if (isStepping(agent))
            path.push_back(locationOf(agent.cell));
        Cell cell = agent.cell;
        for (const CellIndex index : stepper_.resolver.pathOf(static_cast<AgentIndex>(agentIndex)))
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

    Decision explainStep(SimState& sim, std::size_t agentIndex) override {
        vacateForLeavers(sim);
        stepper_.chooseMoves(crowd_, *sim.pool);
        return explainMove(sim, crowd_, stepper_, static_cast<AgentIndex>(agentIndex));
    }

    void countMemory(MemoryTally& memory) const override {
        memory.add(crowd_.agents, facings_);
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

    void reportState(SimState& sim, std::size_t agentIndex) const {
        CrowdAgent& reported = sim.agents[agentIndex];
        reported.state = stateOf(crowd_.agents[agentIndex]);
        if (!isWaitingOrStuck(reported.state))
            reported.blockedBy.clear();
    }

    void planFor(const SimState& sim, std::size_t agentIndex, Staleness reason) {
        crowd_.agents[agentIndex].hasGivenUp = false;
        crowd_.agents[agentIndex].staleness = reason;
        stepper_.scheduler.rebuild(crowd_, std::array{static_cast<AgentIndex>(agentIndex)}, *sim.pool);
    }

    GoalIndex joinGoal(const SimState& sim, const CrowdAgent& crowdAgent, std::uint16_t navGridIndex) {
        const Cell cell = goalCellOf(sim, crowdAgent);
        const GoalKey key{cell.x,
                          cell.y,
                          navGridIndex,
                          crowdAgent.goal->surface != surface_,
                          crowdAgent.traits.arrivalDistance,
                          crowdAgent.goalArea};
        const GoalIndex goalIndex = crowd_.goals.join(key, [&] { return Targets(arrivalCellsOf(sim, crowdAgent)); });
        if (crowdAgent.behaviour && crowdAgent.behaviour != BehaviourKind::Follow && !crowd_.goals[goalIndex].isStop)
            crowd_.goals.edit(goalIndex).isStop = true;
        return goalIndex;
    }

    /// Reads the agent's goal and priority from `sim`, and returns whether the goal has changed.
    bool readGoal(const SimState& sim, std::size_t agentIndex) {
        SolverAgent& agent = crowd_.agents[agentIndex];
        const CrowdAgent& crowdAgent = sim.agents[agentIndex];
        agent.priority = crowdAgent.traits.priority;
        if (agent.priority != 0)
            stepper_.usePriorities();
        const GoalIndex before =
            std::exchange(agent.goalIndex, crowdAgent.goal ? joinGoal(sim, crowdAgent, agent.navGridIndex) : noGoal);
        if (before != noGoal)
            crowd_.goals.leave(before);
        if (before == agent.goalIndex)
            return false;
        crowd_.settle(agent);
        agent.claim = Claim::Idle;
        agent.hasGivenUp = false;
        agent.bestCell = agent.cell;
        agent.stalledSteps = agent.waitedSteps = agent.detours = agent.searchLevel = 0;
        agent.nextSearchStep = 0;
        stepper_.resolver.cancelPlanFor(static_cast<AgentIndex>(agentIndex));
        stepper_.resolver.allowRetries();
        return true;
    }

    /// Brings every goal and its targets up to date after the ground has changed.
    void rereadGoals(const SimState& sim) {
        crowd_.goals.dropSpare([](const Goal&) { return true; });
        std::map<GoalIndex, bool> hasOtherTargets;
        for (std::size_t agentIndex = 0; agentIndex < sim.agents.size(); ++agentIndex) {
            SolverAgent& agent = crowd_.agents[agentIndex];
            if (readGoal(sim, agentIndex))
                agent.staleness = Staleness::Lost;
            if (!agent.hasGoal())
                continue;
            const auto [entry, isFirst] = hasOtherTargets.try_emplace(agent.goalIndex);
            if (isFirst)
                if (Targets targets(arrivalCellsOf(sim, sim.agents[agentIndex]));
                    targets != crowd_.goals[agent.goalIndex].targets) {
                    entry->second = true;
                    Goal& goal = crowd_.goals.edit(agent.goalIndex);
                    goal.targets = std::move(targets);
                    goal.forgetGround();
                }
            if (entry->second) {
                crowd_.dropFlowField(agent);
                agent.hasGivenUp = false;
                agent.staleness = Staleness::Lost;
            }
        }
    }

    /// An agent that leaves in this step holds its cell no longer, so that it never blocks its goal.
    void vacateForLeavers(const SimState& sim) {
        for (AgentIndex agentIndex = 0; agentIndex < crowd_.size(); ++agentIndex)
            if (SolverAgent& agent = crowd_.agents[agentIndex];
                agent.presence == Presence::Leaves && agent.hasArrived() && sim.agents[agentIndex].leavesAtGoal) {
                crowd_.vacate(agent);
                leavers_.push_back(agentIndex);
            }
    }

    /// Gives an agent that was leaving its cell back.
    void keepInCrowd(SimState& sim, AgentIndex agentIndex) {
        SolverAgent& agent = crowd_.agents[agentIndex];
        if (agent.presence == Presence::HasLeft) {
            undoMoves(sim, crowd_.occupancy().occupants[agent.index]);
            crowd_.resetOccupancy();
        }
        agent.presence = sim.agents[agentIndex].leavesAtGoal ? Presence::WillLeave : Presence::Stays;
    }

    /// Undoes the agent's move, and those of all agents that were following it.
    void undoMoves(SimState& sim, AgentIndex turned) {
        while (turned != noAgent && isStepping(crowd_.agents[turned])) {
            sim.agents[turned].location = locationOf(crowd_.agents[turned].from());
            sim.agents[turned].heading = facings_[turned];
            const AgentIndex follower = crowd_.undoMove(turned);
            reportState(sim, turned);
            turned = follower;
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
            if (isStepping(agent) && !sim.costGridOf(sim.agents[agentIndex]).allowsMove(agent.from(), agent.cell))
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
            sim.agents[agentIndex].effort.replans += crowd_.agents[agentIndex].hasField() ? 1 : 0;
            reportState(sim, agentIndex);
        }
    }

    SurfaceIndex surface_;
    double cellSize_;
    CrowdState crowd_;
    NavGridSet navGridSet_;
    Stepper stepper_;
    std::vector<Vec2> facings_;       ///< The headings at the start of the step.
    std::vector<AgentIndex> leavers_; ///< Those that have given up their cells in this step.
    bool isUnderWay_ = false;
};

} // namespace
} // namespace waywright::detail::grid

std::unique_ptr<waywright::detail::Solver> waywright::detail::makeGridSolver(const SimState& sim) {
    return std::make_unique<grid::GridSolver>(sim);
}
