#pragma once

#include "grid/joint_search.h"

namespace waywright::detail::grid {

/// A solution from JointSearch. Its agents carry it out in lockstep, while all others are kept out of its cells.
class JointPlan {
public:
    /// Drops needless moves, and the members that are left with none.
    JointPlan(const Deadlock& deadlock, Configurations configurations);

    /// The stalled agent that the plan was made for. It need not be one that moves.
    AgentIndex lead() const { return lead_; }
    const std::vector<AgentIndex>& agents() const { return agents_; }
    bool isOver() const { return done_ + 1 >= script_->configurations.size(); }
    /// Whether the next step is still legal after any changes to the crowd or the grid.
    bool isPossible(const CrowdState& crowd) const;
    bool overlaps(const Deadlock& deadlock) const;
    /// The cells that an agent has yet to pass. Empty if it takes no part.
    std::vector<CellIndex> pathOf(AgentIndex agentIndex) const;

    /// Fixes the agents' next moves.
    void force(Pibt& pibt) const;
    /// Reserves the cells that they will need later, and counts the step as taken.
    void advance(Pibt& pibt);
    /// Returns false if the plan needs an agent that is removed.
    bool renumber(const Renumbering& renumbering);

private:
    struct Use {
        CellIndex cell;
        std::size_t lastStep;
        std::size_t member;
    };
    struct Script {
        Configurations configurations;
        std::vector<Use> uses; ///< The last use of each cell.
    };

    int nextMove(std::size_t member) const;

    AgentIndex lead_;
    std::vector<AgentIndex> agents_;
    std::shared_ptr<const Script> script_;
    std::size_t done_ = 0;
};

} // namespace waywright::detail::grid
