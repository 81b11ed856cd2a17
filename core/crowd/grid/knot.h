#pragma once

#include "throng.h"

#include <unordered_map>

namespace waywright::detail::grid {

/// The agents round one that has stalled, and the cells nearest to it, as a small problem of their own.
class Knot {
public:
    struct Member {
        AgentIndex agent = nobody;
        Index start = Lattice::outside;
        Index target = Lattice::outside;
        bool mustArrive = false; ///< If not, it would only rather be at its target.
    };

    /// Takes the nearest cells until it has `mostCells`, or `mostMembers` agents. The stalled one is the first member.
    Knot(const Throng& throng, AgentIndex stalled, std::size_t mostCells, std::size_t mostMembers);

    /// Gives each member its target and its distances. The stalled agent must reach its destination, or the cell of the
    /// knot that is furthest on its way. The others must reach their destinations if those are in the knot.
    void setTargets();

    const Throng& throng() const { return throng_; }
    const std::vector<Member>& members() const { return members_; }
    const std::vector<Index>& cells() const { return cells_; }
    bool contains(Index cell) const { return places_.contains(cell); }
    /// No member could leave it, so what cannot be done in it cannot be done.
    bool isClosed() const { return isClosed_; }

    const Ground& groundOf(AgentIndex member) const {
        return throng_.groundOf(throng_.walkers[members_[member].agent]);
    }
    /// `place` is a position in cells().
    Exits exitsOf(AgentIndex member, int place) const { return groundOf(member).exits(cells_[place]) & inward_[place]; }
    float stepsToTarget(AgentIndex member, int place) const { return steps_[member][place]; }

private:
    std::vector<float> stepsFrom(AgentIndex member, Index cell) const;
    Index furthestOnWay(const std::vector<float>& steps) const;

    const Throng& throng_;
    std::vector<Member> members_;
    std::vector<Index> cells_;
    std::unordered_map<Index, int> places_;
    std::vector<std::array<int, 8>> besides_; ///< The places next to each.
    std::vector<Exits> inward_;               ///< For each place, the directions that stay in the knot.
    std::vector<std::vector<float>> steps_;
    bool isClosed_ = true;
};

} // namespace waywright::detail::grid
