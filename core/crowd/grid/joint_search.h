#pragma once

#include "grid/deadlock.h"
#include "pibt.h"

#include <waywright/base/random.h>

namespace waywright::detail::grid {

/// A sequence of configurations, one per step. A configuration holds the cell of each member.
using Configurations = PooledVector<PooledVector<CellIndex>>;

/// Searches the joint moves of a deadlock's members, after LaCAM (Okumura). It goes depth first, and PIBT proposes each
/// step. Whenever it returns to a configuration it fixes more of the members' moves in advance, until it has tried them
/// all. So it finds a solution if one exists and the budget allows.
class JointSearch final : private PibtAgents {
public:
    struct Outcome {
        Configurations configurations; ///< From the start to a solution. Empty if none was found.
        bool isImpossible = false;
        std::int64_t work = 0; ///< About one unit for each move of one member that was tried.
    };

    explicit JointSearch(const GridLayout& layout);

    /// Deadlock::setTargets() must have been called.
    Outcome solve(const Deadlock& deadlock, std::int64_t maxWork);

private:
    struct Node {
        std::uint64_t hash = 0;
        std::uint64_t combination = 0; ///< The next combination of the fixed members' moves to try.
        std::int32_t fixed = 0;     ///< How many members' moves are fixed. It exceeds their number once all is tried.
        std::int32_t lastFrom = -1; ///< The node that last led here.
    };

    Scores scoresOf(AgentIndex member, AgentIndex instigator) const override;
    float costToGo(AgentIndex member, CellIndex cell) const override;
    Exits exitsOf(AgentIndex member, CellIndex cell) const override;
    const NavGrid& navGridOf(AgentIndex member) const override { return deadlock_->navGridOf(member); }
    bool maySwap(AgentIndex member) const override { return deadlock_->members()[member].mustArrive; }

    std::span<const CellIndex> configurationOf(int node) const {
        return std::span(cells_).subspan(node * size_, size_);
    }
    std::span<const std::uint16_t> orderOf(int node) const { return std::span(orders_).subspan(node * size_, size_); }
    bool isSolved(int node) const;
    /// Tries the node's next combination, and writes the resulting configuration to `next_`.
    bool propose(int node);
    bool forceCombination(int node);
    /// Returns the node for `next_`, which is added if it is new.
    int nodeAfter(int parent);
    int& slotFor(std::uint64_t hash, std::span<const CellIndex> configuration);
    Configurations shortestKnownPath() const;

    Pibt pibt_;
    CellArray<AgentIndex> occupants_;
    CellArray<int> localIndices_; ///< For each cell of the deadlock, its index in Deadlock::cells().
    const Deadlock* deadlock_ = nullptr;
    std::size_t size_ = 0; ///< The number of members.
    mutable Random random_;

    PooledVector<Node> nodes_;
    PooledVector<CellIndex> cells_;
    PooledVector<std::uint16_t> orders_; ///< Each node's priority order.
    PooledVector<int> table_;            ///< Nodes by hash, with linear probing.
    PooledVector<std::pair<int, int>> edges_;
    PooledVector<CellIndex> now_;
    PooledVector<CellIndex> next_;
};

} // namespace waywright::detail::grid
