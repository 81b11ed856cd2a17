#pragma once

#include "grid/joint_search.h"

namespace waywright::detail::grid {

/// A solution from JointSearch. Its agents carry it out in lockstep, while all others are kept out of its cells.
class JointPlan {
public:
    JointPlan() = default;
    /// Drops needless moves, and the members that are left with none.
    JointPlan(const Deadlock& deadlock, Configurations configurations);

    /// The stalled agent that the plan was made for. It need not be one that moves.
    AgentIndex lead() const { return lead_; }
    const PooledVector<AgentIndex>& agents() const { return agents_; }
    bool isOver() const { return done_ + 1 >= script_->configurations.size(); }
    /// Whether the next step is still legal after any changes to the crowd or the grid.
    bool isPossible(const CrowdState& crowd) const;
    bool overlaps(const Deadlock& deadlock) const;
    bool moves(AgentIndex agentIndex) const { return std::ranges::find(agents_, agentIndex) != agents_.end(); }
    /// Visits the cells that an agent which it moves has yet to pass, until `visit` returns false.
    void followPath(AgentIndex agentIndex, FunctionRef<bool(Cell)> visit) const;

    /// Fixes the agents' next moves.
    void force(Pibt& pibt) const;
    /// Reserves the cells that they will need later, and counts the step as taken.
    void advance(Pibt& pibt);
    /// Returns false if the plan needs an agent that is removed.
    bool renumber(const Renumbering& renumbering);

    void transferWith(Archive& archive, const CrowdState& crowd);

private:
    struct Use {
        CellIndex cell;
        std::size_t lastStep;
        std::size_t member;
    };
    struct Script {
        Configurations configurations;
        PooledVector<Use> uses; ///< The last use of each cell.
    };

    void setScript(Configurations configurations);
    int nextMove(std::size_t member) const;

    AgentIndex lead_ = noAgent;
    PooledVector<AgentIndex> agents_;
    std::shared_ptr<const Script> script_;
    std::size_t done_ = 0;
};

} // namespace waywright::detail::grid
