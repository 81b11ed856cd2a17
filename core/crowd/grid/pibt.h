#pragma once

#include "grid/nav_grid.h"
#include "grid/paged_array.h"

namespace waywright::detail::grid {

/// A score for each direction. The lowest is tried first, and `unreached` forbids a move.
using Scores = std::array<float, 9>;

/// What PIBT needs to know about the agents that it moves.
class PibtAgents {
public:
    virtual ~PibtAgents() = default;
    /// `instigator` is the agent that began the chain of pushes. If that is another, the agent is losing its cell.
    virtual Scores scoresOf(AgentIndex agent, AgentIndex instigator) const = 0;
    /// The agent's remaining cost from a cell. It is 0 at its destination.
    virtual float costToGo(AgentIndex agent, CellIndex cell) const = 0;
    virtual Exits exitsOf(AgentIndex agent, CellIndex cell) const = 0;
    virtual const NavGrid& navGridOf(AgentIndex agent) const = 0;
    /// Whether the agent will back out of a passage to let another pass.
    virtual bool maySwap(AgentIndex agent) const = 0;
};

/// Plans one step for all agents by priority inheritance with backtracking (PIBT; Okumura, Machida, Defago and Tamura).
/// An agent takes its best move, and the occupant of that cell must then move on or refuse. Where two cannot pass they
/// swap: one backs off to a junction and pulls the other after it.
class Pibt {
public:
    explicit Pibt(const GridLayout& layout) : layout_(layout), reservations_(layout) {}

    /// Starts a step. The arguments must stay valid until it is planned.
    void begin(const PibtAgents& pibtAgents, std::span<const CellIndex> cells, const CellArray<AgentIndex>& occupants);
    /// Fixes an undecided agent's move. Returns false if it conflicts with a move that is already decided.
    bool force(AgentIndex agent, int direction);
    /// Keeps all undecided agents out of a cell, on behalf of one whose move is fixed.
    void reserve(CellIndex cell, AgentIndex agent);
    /// Decides the agent's move, and those of all that it pushes. Fails only if a forced move leaves it nowhere to be.
    bool decide(AgentIndex agent) { return decideWithin(agent, 0, std::numeric_limits<CellIndex>::max()); }
    /// Does the same, but touches only the rows between these indices. Threads can call it for rows that do not
    /// overlap.
    bool decideWithin(AgentIndex agent, CellIndex first, CellIndex end);

    /// Prefetches what deciding for an agent on this cell will read.
    void prefetchAround(CellIndex cell, const NavGrid& navGrid) const;

    /// Returns `stay` for an undecided agent.
    int moveOf(AgentIndex agent) const { return isDecided(agent) ? moves_[agent] : stay; }
    /// The agent that kept this one from its best move, if any.
    AgentIndex blockerOf(AgentIndex agent) const { return blockers_[agent]; }

private:
    static constexpr std::uint8_t undecided = 0xff;

    struct Reservation {
        std::uint32_t round = 0; ///< It holds only in this round, so that nothing needs clearing.
        AgentIndex agent = noAgent;
    };
    /// A chain of pushes.
    struct Chain {
        AgentIndex instigator;
        CellIndex first; ///< With `end`, the range of cells whose occupants it may push.
        CellIndex end;
    };

    AgentIndex reserverOf(CellIndex cell) const {
        return reservations_[cell].round == round_ ? reservations_[cell].agent : noAgent;
    }
    bool isDecided(AgentIndex agent) const { return moves_[agent] != undecided; }
    AgentIndex occupantOf(CellIndex cell) const { return (*occupants_)[cell]; }
    void assign(AgentIndex agent, int direction);
    /// Returns a decided agent that the move would collide with, swap with or cross, if any.
    AgentIndex conflictOf(AgentIndex agent, int direction) const;
    bool choose(AgentIndex agent, AgentIndex pusher, int depth, const Chain& chain);
    void penaliseBlockingMoves(AgentIndex agent, AgentIndex pusher, Scores& scores) const;

    /// Returns the agent that this one must lead out of a passage before it can go in this direction, if any.
    AgentIndex swapPartner(AgentIndex agent, int direction) const;
    bool mustSwap(AgentIndex pusher, AgentIndex pushed, CellIndex behind, CellIndex ahead) const;
    bool hasJunction(AgentIndex agent, CellIndex behind, CellIndex ahead) const;
    /// Counts the exits from `ahead` other than back. If there is just one, it advances both cells along it.
    int followPassage(AgentIndex agent, CellIndex& behind, CellIndex& ahead) const;
    void pull(AgentIndex agent, CellIndex cell);

    GridLayout layout_;
    const PibtAgents* agents_ = nullptr;
    std::span<const CellIndex> cells_;
    const CellArray<AgentIndex>* occupants_ = nullptr;
    CellArray<Reservation> reservations_; ///< For each cell, the agent that will be in it.
    std::uint32_t round_ = 0;
    PooledVector<std::uint8_t> moves_;
    PooledVector<AgentIndex> blockers_;
};

} // namespace waywright::detail::grid
