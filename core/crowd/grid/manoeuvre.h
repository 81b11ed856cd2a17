#pragma once

#include "joint_search.h"

namespace waywright::detail::grid {

/// The moves that a joint search found, which its agents now carry out in step while the rest keep out of their way.
class Manoeuvre {
public:
    /// Drops the moves that serve no purpose, and the members that are left with none.
    Manoeuvre(const Knot& knot, Formations formations);

    /// The stalled agent that it is for, which need not be one that moves.
    AgentIndex lead() const { return lead_; }
    const std::vector<AgentIndex>& agents() const { return agents_; }
    bool isOver() const { return done_ + 1 >= script_->formations.size(); }
    /// Whether the next step can still be taken, after whatever has changed.
    bool isPossible(const Throng& throng) const;
    bool overlaps(const Knot& knot) const;
    /// The cells that an agent has still to pass. Empty if it takes no part.
    std::vector<Index> wayOf(AgentIndex agent) const;

    /// Fixes the agents' next moves.
    void force(const Throng& throng, Pibt& pibt) const;
    /// Reserves the cells that they will need later, and counts the step as taken.
    void advance(Pibt& pibt);
    /// Renumbers its agents for the removal of one. Fails if it cannot go on without that one.
    bool survivesRemoval(AgentIndex agent);

private:
    struct Use {
        Index cell;
        std::size_t lastStep;
        std::size_t member;
    };
    struct Script {
        Formations formations;
        std::vector<Use> uses; ///< Of each cell.
    };

    int nextMove(const Lattice& lattice, std::size_t member) const;

    AgentIndex lead_;
    std::vector<AgentIndex> agents_;
    std::shared_ptr<const Script> script_;
    std::size_t done_ = 0;
};

} // namespace waywright::detail::grid
