#pragma once

#include "ground.h"

namespace waywright::detail::grid {

/// How little an agent likes each move: the lowest is tried first, and `unreached` rules one out.
using Scores = std::array<float, 9>;

/// What PIBT needs to know of the agents that it moves.
class Movers {
public:
    virtual ~Movers() = default;
    /// `isPushed` when another is about to take its cell.
    virtual Scores scoresOf(AgentIndex agent, bool isPushed) const = 0;
    /// What is left of its way from a cell: 0 at its destination.
    virtual float costOn(AgentIndex agent, Index cell) const = 0;
    virtual Exits exitsOf(AgentIndex agent, Index cell) const = 0;
    virtual const Ground& groundOf(AgentIndex agent) const = 0;
    /// Whether it will back out of a passage to let another by.
    virtual bool maySwap(AgentIndex agent) const = 0;
};

/// Settles one step of all agents by priority inheritance with backtracking (Okumura, Machida, Defago and Tamura): an
/// agent takes its best move, and whoever is in that cell must then make way or refuse. Where two cannot pass, one
/// backs off to a junction and draws the other after it.
class Pibt {
public:
    explicit Pibt(const Lattice& lattice) : lattice_(lattice), takers_(lattice.size(), nobody) {}

    /// All of these must last until the step is settled. `occupants` has an entry for each cell.
    void begin(const Movers& movers, std::span<const Index> cells, std::span<const AgentIndex> occupants);
    /// Fixes a move before any is decided. Fails if it clashes with one fixed earlier.
    bool force(AgentIndex agent, int direction);
    /// Keeps all undecided agents out of a cell, on behalf of one whose move is fixed.
    void reserve(Index cell, AgentIndex agent);
    /// Decides the agent's move, and those of all that it pushes. Fails only if a forced move leaves it nowhere to be.
    bool decide(AgentIndex agent);

    /// `stay` for an agent that was never asked.
    int moveOf(AgentIndex agent) const { return isDecided(agent) ? moves_[agent] : stay; }
    /// Who kept the agent from the move that it liked best, if anyone.
    AgentIndex blockerOf(AgentIndex agent) const { return blockers_[agent]; }

private:
    static constexpr std::uint8_t undecided = 0xff;

    bool isDecided(AgentIndex agent) const { return moves_[agent] != undecided; }
    void take(AgentIndex agent, int direction);
    /// Who would be hit, swapped with or crossed, among those decided.
    AgentIndex clashOf(AgentIndex agent, int direction) const;
    bool choose(AgentIndex agent, AgentIndex pusher, int depth);
    void makeWay(AgentIndex agent, AgentIndex pusher, Scores& scores) const;

    /// Who the agent must lead out of a passage before it can go this way, if anyone.
    AgentIndex swapPartner(AgentIndex agent, int direction) const;
    bool mustSwap(AgentIndex pusher, AgentIndex pushed, Index behind, Index ahead) const;
    bool hasJunction(AgentIndex agent, Index behind, Index ahead) const;
    /// Counts the ways on from `ahead`, and moves both cells along the last of them.
    int followPassage(AgentIndex agent, Index& behind, Index& ahead) const;
    void draw(AgentIndex agent, Index cell);

    Lattice lattice_;
    const Movers* movers_ = nullptr;
    std::span<const Index> cells_;
    std::span<const AgentIndex> occupants_;
    std::vector<AgentIndex> takers_; ///< For each cell, who will be in it.
    std::vector<Index> taken_;
    std::vector<std::uint8_t> moves_;
    std::vector<AgentIndex> blockers_;
};

} // namespace waywright::detail::grid
