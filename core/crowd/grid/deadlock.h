#pragma once

#include "grid/crowd_state.h"

namespace waywright::detail::grid {

/// A stalled agent with the nearest cells and agents, cut out as a small multi-agent pathfinding (MAPF) problem.
class Deadlock {
public:
    struct Member {
        AgentIndex agentIndex = noAgent;
        CellIndex start = GridLayout::outside;
        CellIndex target = GridLayout::outside;
        bool mustArrive = false; ///< If false, the member may end anywhere.
    };

    /// Flood-fills from the stalled agent, which is the first member, up to `maxCells` cells or `maxMembers` agents.
    Deadlock(const CrowdState& crowd, AgentIndex stalled, std::size_t maxCells, std::size_t maxMembers);

    /// Gives each member its target and its distances. The stalled agent must reach its destination, or else the cell
    /// that is furthest along its path. The others must reach their destinations if those are among the cells.
    void setTargets();

    const CrowdState& crowd() const { return crowd_; }
    const PooledVector<Member>& members() const { return members_; }
    const PooledVector<CellIndex>& cells() const { return cells_; }
    bool contains(CellIndex cell) const { return localIndices_.contains(cell); }
    /// Whether no member can leave the cells. If so, a problem with no solution here has none on the whole grid.
    bool isClosed() const { return isClosed_; }

    const NavGrid& navGridOf(AgentIndex member) const {
        return crowd_.navGridOf(crowd_.agents[members_[member].agentIndex]);
    }
    /// `local` is an index into cells().
    Exits exitsOf(AgentIndex member, int local) const {
        return navGridOf(member).exits(cells_[local]) & inward_[local];
    }
    float stepsToTarget(AgentIndex member, int local) const { return steps_[member][local]; }

private:
    PooledVector<float> stepsFrom(AgentIndex member, CellIndex cell) const;
    CellIndex furthestOnPath(const PooledVector<float>& steps) const;

    const CrowdState& crowd_;
    PooledVector<Member> members_;
    PooledVector<CellIndex> cells_;
    PooledHashMap<CellIndex, int> localIndices_;
    PooledVector<std::array<int, 8>> neighbours_; ///< For each cell, the local indices of its neighbours.
    PooledVector<Exits> inward_;                  ///< For each cell, the directions that stay in the deadlock.
    PooledVector<PooledVector<float>> steps_;
    bool isClosed_ = true;
};

} // namespace waywright::detail::grid
