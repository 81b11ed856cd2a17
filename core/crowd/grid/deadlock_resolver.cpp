#include "grid/deadlock_resolver.h"

namespace waywright::detail::grid {
namespace {

constexpr int stepsToStall = 12;
/// While its neighbours make progress, a stalled agent is taken to be in a slow queue, for up to this many steps.
constexpr int longStallSteps = 256;
constexpr std::int64_t workPerStep = 20000;
/// An agent whose search fails at this level stops pushing.
constexpr int yieldingLevel = 3;

Deadlock deadlockAt(const CrowdState& crowd, AgentIndex agentIndex, int level) {
    return {crowd, agentIndex, std::size_t{24} << level, std::size_t{24} << std::min(level, 3)};
}

bool isFlowing(const CrowdState& crowd, const Deadlock& deadlock) {
    return std::ranges::any_of(deadlock.members(), [&](const Deadlock::Member& member) {
        return crowd.agents[member.agentIndex].stepsSinceBest < stepsToStall / 2;
    });
}

} // namespace

bool DeadlockResolver::isStalled(const CrowdState& crowd, const SolverAgent& agent) {
    return agent.stalledSteps >= stepsToStall && crowd.step >= agent.nextSearchStep && !agent.isAdvancing &&
           !agent.isAtDestination() && !agent.isQueuing && agent.hasField();
}

void DeadlockResolver::search(CrowdState& crowd, std::span<const AgentIndex> stalled) {
    constexpr std::size_t maxAgentsPerStep = 8;
    if (std::exchange(mayRetry_, false))
        for (SolverAgent& agent : crowd.agents)
            if (agent.nextSearchStep == never)
                agent.nextSearchStep = crowd.step + (std::int64_t{2} << agent.searchLevel);
    workDebt_ = std::max<std::int64_t>(workDebt_ - workPerStep, 0);
    for (const AgentIndex agentIndex : stalled.first(std::min(stalled.size(), maxAgentsPerStep))) {
        if (workDebt_ >= workPerStep)
            return;
        SolverAgent& agent = crowd.agents[agentIndex];
        agent.nextSearchStep = crowd.step + stepsToStall;
        // A deadlock starts from the occupant of a cell, and a damaged save can leave an agent without one.
        if (crowd.occupancy().occupants[agent.index] != agentIndex)
            continue;
        if (agent.stalledSteps >> agent.searchLevel >= longStallSteps ||
            !isFlowing(crowd, deadlockAt(crowd, agentIndex, 0)))
            searchFor(crowd, agentIndex);
    }
}

void DeadlockResolver::searchFor(CrowdState& crowd, AgentIndex agentIndex) {
    SolverAgent& agent = crowd.agents[agentIndex];
    JointSearch& search = search_.get([&] { return JointSearch(crowd.layout); });
    for (;;) {
        const int level = agent.searchLevel;
        Deadlock deadlock = deadlockAt(crowd, agentIndex, level);
        workDebt_ += std::ssize(deadlock.cells());
        if (std::ranges::any_of(plans_, [&](const JointPlan& other) { return other.overlaps(deadlock); }))
            return;
        deadlock.setTargets();
        JointSearch::Outcome outcome = search.solve(deadlock, std::int64_t{8000} << level);
        workDebt_ += outcome.work + std::ssize(deadlock.cells()) * std::ssize(deadlock.members()) / 8;
        agent.searchLevel = static_cast<std::uint8_t>(std::min(level + 1, maxLevel));
        if (!outcome.configurations.empty()) {
            plans_.emplace_back(deadlock, std::move(outcome.configurations));
            agent.isYielding = false;
            agent.stalledSteps = 0;
            return;
        }
        if (outcome.isImpossible && deadlock.isClosed()) {
            agent.isYielding = true;
            agent.searchLevel = static_cast<std::uint8_t>(level);
            agent.nextSearchStep = never;
            return;
        }
        if (workDebt_ >= workPerStep || level == maxLevel) {
            agent.isYielding = level >= yieldingLevel;
            agent.nextSearchStep = crowd.step + (std::int64_t{2} << level);
            return;
        }
    }
}

void DeadlockResolver::forceMoves(CrowdState& crowd, Pibt& pibt) {
    std::erase_if(plans_, [&](const JointPlan& plan) {
        if (!plan.isOver())
            return !plan.isPossible(crowd);
        // An agent with no goal stays where it was moved to, since going back could restore the deadlock.
        for (const AgentIndex agentIndex : plan.agents())
            if (SolverAgent& agent = crowd.agents[agentIndex]; !agent.hasGoal())
                crowd.settle(agent);
        return true;
    });
    for (const JointPlan& plan : plans_) {
        plan.force(pibt);
        for (const AgentIndex agentIndex : plan.agents())
            crowd.agents[agentIndex].stalledSteps = 0;
    }
    for (JointPlan& plan : plans_)
        plan.advance(pibt);
}

void DeadlockResolver::cancelPlanFor(AgentIndex agentIndex) {
    std::erase_if(plans_, [&](const JointPlan& plan) { return plan.lead() == agentIndex; });
}

void DeadlockResolver::cancelPlanMoving(AgentIndex agentIndex) {
    std::erase_if(plans_, [&](const JointPlan& plan) { return plan.moves(agentIndex); });
}

void DeadlockResolver::renumber(const Renumbering& renumbering) {
    PooledVector<JointPlan> kept;
    for (JointPlan& plan : plans_)
        if (plan.renumber(renumbering))
            kept.push_back(std::move(plan));
    plans_ = std::move(kept);
}

void DeadlockResolver::reset() {
    plans_.clear();
    search_.reset();
}

const JointPlan* DeadlockResolver::planMoving(AgentIndex agentIndex) const {
    const auto found = std::ranges::find_if(plans_, [&](const JointPlan& plan) { return plan.moves(agentIndex); });
    return found == plans_.end() ? nullptr : &*found;
}

} // namespace waywright::detail::grid
