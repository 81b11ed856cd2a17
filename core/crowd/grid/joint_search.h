#pragma once

#include "knot.h"
#include "pibt.h"

#include <waywright/base/random.h>

namespace waywright::detail::grid {

/// Where each of some agents is, step by step.
using Formations = std::vector<std::vector<Index>>;

/// A search over the joint moves of a knot's members, after LaCAM (Okumura). It goes depth first, with PIBT to propose
/// each step. Whenever it comes back to a formation it fixes more of the members' moves in advance, until it has tried
/// them all, so it finds a solution if there is one and it has the time. It holds working memory.
class JointSearch final : private Movers {
public:
    struct Outcome {
        Formations formations; ///< From the start to a solution. Empty if none was found.
        bool isImpossible = false;
        std::int64_t work = 0; ///< About one for each move of one member that it tried.
    };

    explicit JointSearch(const Lattice& lattice);

    /// The knot has its targets.
    Outcome solve(const Knot& knot, std::int64_t mostWork);

private:
    struct Node {
        std::uint64_t hash = 0;
        std::uint64_t combination = 0; ///< Of the fixed members' moves: the next to try.
        std::int32_t fixed = 0;        ///< How many members' moves are fixed. More than there are when all is tried.
        std::int32_t lastFrom = -1;    ///< The node that last led here.
    };

    Scores scoresOf(AgentIndex member, bool isPushed) const override;
    float costOn(AgentIndex member, Index cell) const override;
    Exits exitsOf(AgentIndex member, Index cell) const override;
    const Ground& groundOf(AgentIndex member) const override { return knot_->groundOf(member); }
    bool maySwap(AgentIndex member) const override { return knot_->members()[member].mustArrive; }

    std::span<const Index> formationOf(int node) const { return std::span(cells_).subspan(node * size_, size_); }
    std::span<const std::uint16_t> orderOf(int node) const { return std::span(orders_).subspan(node * size_, size_); }
    bool isSolved(int node) const;
    /// Tries the node's next combination, and leaves the formation that it leads to in `next_`.
    bool propose(int node);
    bool forceCombination(int node);
    /// The node for `next_`, which is added if it is new.
    int nodeAfter(int parent);
    int& slotFor(std::uint64_t hash, std::span<const Index> formation);
    Formations shortestKnownWay() const;

    Lattice lattice_;
    Pibt pibt_;
    std::vector<AgentIndex> occupants_;
    std::vector<int> places_; ///< For each cell of the knot, its place there.
    const Knot* knot_ = nullptr;
    std::size_t size_ = 0; ///< Members.
    mutable Random random_;

    std::vector<Node> nodes_;
    std::vector<Index> cells_;
    std::vector<std::uint16_t> orders_; ///< Of priority.
    std::vector<int> table_;            ///< Nodes by hash, with linear probing.
    std::vector<std::pair<int, int>> edges_;
    std::vector<Index> now_;
    std::vector<Index> next_;
};

} // namespace waywright::detail::grid
