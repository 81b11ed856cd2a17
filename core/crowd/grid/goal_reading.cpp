#include "grid/goal_reading.h"

#include "arrival_cells.h"

namespace waywright::detail::grid {
namespace {

GoalIndex joinGoal(const SimState& sim, GoalTable& goals, const SolverAgent& agent) {
    const CrowdAgent& listed = sim.agents[agent.listIndex];
    if (!listed.goal)
        return noGoal;
    const Cell cell = goalCellOf(sim, listed);
    const GoalKey key{cell.x,
                      cell.y,
                      agent.navGridIndex,
                      listed.goal->surface != sim.world.map().worldIndex(),
                      listed.traits.arrivalDistance,
                      listed.goalArea};
    const GoalIndex goalIndex = goals.join(key, [&] { return Targets(arrivalCellsOf(sim, listed)); });
    if (listed.behaviour && listed.behaviour != BehaviourKind::Follow && !goals[goalIndex].isStop)
        goals.edit(goalIndex).isStop = true;
    return goalIndex;
}

/// Returns whether they have changed.
bool rereadTargets(const SimState& sim, GoalTable& goals, const SolverAgent& member) {
    Targets targets(arrivalCellsOf(sim, sim.agents[member.listIndex]));
    if (targets == goals[member.goalIndex].targets)
        return false;
    Goal& goal = goals.edit(member.goalIndex);
    goal.targets = std::move(targets);
    goal.forgetGround();
    return true;
}

} // namespace

bool readGoal(const SimState& sim, CrowdState& crowd, Stepper& stepper, AgentIndex agentIndex) {
    SolverAgent& agent = crowd.agents[agentIndex];
    agent.priority = priorityOf(sim.agents[agent.listIndex]);
    if (agent.priority != 0)
        stepper.usePriorities();
    const GoalIndex before = std::exchange(agent.goalIndex, joinGoal(sim, crowd.goals, agent));
    if (before != noGoal)
        crowd.goals.leave(before);
    if (before == agent.goalIndex)
        return false;
    startAfresh(crowd, stepper, agentIndex);
    return true;
}

void startAfresh(CrowdState& crowd, Stepper& stepper, AgentIndex agentIndex) {
    SolverAgent& agent = crowd.agents[agentIndex];
    crowd.settle(agent);
    agent.claim = Claim::Idle;
    agent.hasGivenUp = false;
    agent.bestCell = agent.cell;
    agent.stalledSteps = agent.waitedSteps = agent.detours = agent.searchLevel = 0;
    agent.nextSearchStep = 0;
    stepper.resolver.cancelPlanFor(agentIndex);
    stepper.resolver.allowRetries();
}

void rereadGoals(const SimState& sim, CrowdState& crowd, Stepper& stepper) {
    crowd.goals.dropSpare([](const Goal&) { return true; });
    PooledMap<GoalIndex, bool> hasOtherTargets;
    for (AgentIndex agentIndex = 0; agentIndex < crowd.size(); ++agentIndex) {
        SolverAgent& agent = crowd.agents[agentIndex];
        if (readGoal(sim, crowd, stepper, agentIndex))
            agent.staleness = Staleness::Lost;
        if (!agent.hasGoal())
            continue;
        const auto [entry, isFirst] = hasOtherTargets.try_emplace(agent.goalIndex);
        if (isFirst)
            entry->second = rereadTargets(sim, crowd.goals, agent);
        if (entry->second) {
            crowd.dropFlowField(agent);
            agent.hasGivenUp = false;
            agent.staleness = Staleness::Lost;
        }
    }
    // The goals that agents have just left still describe the old ground.
    crowd.goals.dropSpare([](const Goal&) { return true; });
}

} // namespace waywright::detail::grid
