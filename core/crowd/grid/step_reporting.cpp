#include "cell_agents.h"
#include "grid/grid_solver.h"

#include <waywright/geometry/portable_math.h>

#include <numbers>

// How the grid solver tells the crowd where its agents are, and where they are going.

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

} // namespace

template <class Visit>
void GridSolver::forEachInList(const SimState& sim, Visit visit) const {
    sim.pool->forEach(indices_.size(), agentsPerChunk, [&](std::size_t first, std::size_t last, std::size_t) {
        for (std::size_t listIndex = first; listIndex < last; ++listIndex) {
            if (constexpr std::size_t ahead = 12; listIndex + ahead < last) {
                const SolverAgent& agent = crowd_.agents[indices_[listIndex + ahead]];
                const CrowdAgent& reported = sim.agents[listIndex + ahead];
                prefetch(&agent);
                prefetch(&agent.enteredDensity);
                prefetch(&reported.location);
                prefetch(&reported.velocity);
                prefetch(&reported.state);
                prefetch(&reported.effort.length);
                prefetch(&reported.blockedBy);
                prefetch(&reported.leavesAtGoal);
            }
            visit(indices_[listIndex]);
        }
    });
}

void GridSolver::interpolateStep(SimState& sim, double fraction) const {
    forEachInList(sim, [&](AgentIndex agentIndex) {
        const SolverAgent& agent = crowd_.agents[agentIndex];
        reportState(sim, agent);
        sim.agents[agent.listIndex].velocity = velocityOf(sim, agent);
        if (!isStepping(agent))
            return;
        const StepPose pose = turnThenMove(facings_[agent.listIndex], unitVectorOf(agent.move), fraction);
        sim.agents[agent.listIndex].heading = pose.heading;
        sim.agents[agent.listIndex].location.at =
            lerp(locationOf(agent.from()).at, locationOf(agent.cell).at, pose.progress);
    });
}

void GridSolver::commitStep(SimState& sim) {
    for (const AgentIndex agentIndex : std::exchange(leavers_, {}))
        if (SolverAgent& agent = crowd_.agents[agentIndex]; !sim.agents[agent.listIndex].leavesAtGoal)
            keepInCrowd(sim, agent);
    isUnderWay_ = false;
    std::atomic<bool> hasLeavers = false;
    std::atomic<bool> hasModeChanges = false;
    forEachInList(sim, [&](AgentIndex agentIndex) {
        SolverAgent& agent = crowd_.agents[agentIndex];
        reportStep(sim, agent);
        if (agent.presence == Presence::Leaves)
            hasLeavers = true;
        if (agent.hasChangedMode)
            hasModeChanges = true;
    });
    hasLeavers_ = hasLeavers;
    if (hasModeChanges)
        reportModeChanges(sim);
}

void GridSolver::followPlannedPath(const SimState& sim, std::size_t listIndex, PathVisitor visit) const {
    const SolverAgent& agent = crowd_.agents[indices_[listIndex]];
    bool wantsMore = visit(sim.agents[listIndex].location) && (!isStepping(agent) || visit(locationOf(agent.cell)));
    Cell last = agent.cell;
    const auto visitCell = [&](Cell cell) {
        if (std::exchange(last, cell) != cell)
            wantsMore = visit(locationOf(cell));
        return wantsMore;
    };
    if (const JointPlan* plan = wantsMore ? stepper_.resolver.planMoving(indices_[listIndex]) : nullptr)
        plan->followPath(indices_[listIndex], visitCell);
    if (wantsMore)
        followFlowField(crowd_, agent, last, visitCell);
}

AgentState GridSolver::stateOf(const SolverAgent& agent) const {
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

Vec2 GridSolver::velocityOf(const SimState& sim, const SolverAgent& agent) const {
    const double speed = cellSize_ / sim.stepSeconds;
    return {directions[agent.move].x * speed, directions[agent.move].y * speed};
}

void GridSolver::reportModeChanges(SimState& sim) {
    PooledVector<AgentIndex> changed =
        crowd_.select(*sim.pool, [](const SolverAgent& agent) { return agent.hasChangedMode; });
    sortBy(changed, [&](AgentIndex agentIndex) { return crowd_.agents[agentIndex].listIndex; });
    for (const AgentIndex agentIndex : changed) {
        SolverAgent& agent = crowd_.agents[agentIndex];
        agent.hasChangedMode = false;
        sim.addEvent(CrowdEventKind::ChangedMode, sim.agents[agent.listIndex].handle);
    }
}

void GridSolver::reportState(SimState& sim, const SolverAgent& agent) const {
    CrowdAgent& reported = sim.agents[agent.listIndex];
    reported.state = stateOf(agent);
    if (isWaitingOrStuck(reported.state) && agent.blocker != noAgent)
        reported.blockedBy = idOf(sim, agent.blocker);
    else if (!reported.blockedBy.empty())
        reported.blockedBy.clear();
}

void GridSolver::reportStep(SimState& sim, SolverAgent& agent) {
    CrowdAgent& reported = sim.agents[agent.listIndex];
    reportState(sim, agent);
    if (agent.presence != Presence::HasLeft)
        agent.presence = !reported.leavesAtGoal ? Presence::Stays
                         : agent.hasArrived()   ? Presence::Leaves
                                                : Presence::WillLeave;
    reported.velocity = velocityOf(sim, agent);
    if (std::exchange(agent.mayChangeMode, false))
        agent.hasChangedMode |= updateMode(sim.world, reported, agent.cell);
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

} // namespace waywright::detail::grid
