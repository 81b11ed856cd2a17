#pragma once

#include "grid/joint_plan.h"

namespace waywright::detail::grid {

/// Takes over where PIBT livelocks. It runs joint searches of growing size and budget round a stalled agent, and makes
/// the agent yield while no solution is known.
class DeadlockResolver {
public:
    /// Each level doubles the deadlock's cells and the work allowed.
    static constexpr int maxLevel = 10;
    /// The next search step of an agent whose deadlock has no solution.
    static constexpr std::int64_t never = std::numeric_limits<std::int64_t>::max();

    /// Searches for the stalled agents, given in priority order, as far as one step's budget allows.
    void search(CrowdState& crowd, std::span<const AgentIndex> stalled);
    /// Fixes the next move of each agent that is in a joint plan.
    void forceMoves(CrowdState& crowd, Pibt& pibt);

    static bool isStalled(const CrowdState& crowd, const SolverAgent& agent);
    /// Call this after a change that may have made an unsolvable deadlock solvable.
    void allowRetries() { mayRetry_ = true; }

    void cancelPlanFor(AgentIndex agentIndex);
    void cancelPlanMoving(AgentIndex agentIndex);
    void renumber(const Renumbering& renumbering);
    /// Drops all that depends on the grid's layout.
    void reset();
    /// The joint plan that moves the agent, or null.
    const JointPlan* planMoving(AgentIndex agentIndex) const;

    void transferWith(Archive& archive, const CrowdState& crowd);

private:
    void searchFor(CrowdState& crowd, AgentIndex agentIndex);

    PooledVector<JointPlan> plans_;
    bool mayRetry_ = false;
    std::int64_t workDebt_ = 0; ///< Work done beyond the budget, which later steps must pay off.
    LazyCache<JointSearch> search_;
};

} // namespace waywright::detail::grid
