#pragma once

#include "grid/joint_plan.h"

namespace waywright::detail::grid {

/// Takes over where PIBT livelocks. It runs joint searches of growing size and budget round a stalled agent, and makes
/// the agent yield while no solution is known.
class DeadlockResolver {
public:
    /// Searches for the stalled agents, given in priority order, as far as one step's budget allows.
    void search(CrowdState& crowd, std::span<const AgentIndex> stalled);
    /// Fixes the next move of each agent that is in a joint plan.
    void forceMoves(CrowdState& crowd, Pibt& pibt);

    static bool isStalled(const CrowdState& crowd, const SolverAgent& agent);
    /// Call this after a change that may have made an unsolvable deadlock solvable.
    void allowRetries() { mayRetry_ = true; }

    void cancelPlanFor(AgentIndex agentIndex);
    void renumber(const Renumbering& renumbering);
    /// Drops all that depends on the grid's layout.
    void reset();
    /// The cells that a joint plan will take the agent through.
    std::vector<CellIndex> pathOf(AgentIndex agentIndex) const;

private:
    void searchFor(CrowdState& crowd, AgentIndex agentIndex);

    std::vector<JointPlan> plans_;
    bool mayRetry_ = false;
    std::int64_t workDebt_ = 0; ///< Work done beyond the budget, which later steps must pay off.
    LazyCache<JointSearch> search_;
};

} // namespace waywright::detail::grid
