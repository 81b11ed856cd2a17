#pragma once

#include "grid/crowd_state.h"
#include "grid/pibt.h"

namespace waywright::detail::grid {

/// The terms of the score of a move in each direction, apart from the cost to go. They are in units of the weight a.
struct MoveCosts {
    std::array<float, 8> distance{}; ///< The cost of the step, by its terrain.
    std::array<float, 8> density{};  ///< The density of the cell entered, less the agent's own, times b / a.
    std::array<float, 8> traffic{};
    std::array<float, 8> courtesy{}; ///< Penalties for turning and for pushing the cell's occupant.
};

/// An agent's preferences for one step.
struct ScoredMoves {
    /// Moves that make progress come first, however dense their cells, so density never stops an agent for good.
    Scores scores{};
    std::array<float, 9> onward{}; ///< The cost to go after each move.
    bool hasProgress = false;
    bool isQueuing = false;
    bool meetsArrived = false; ///< One who has arrived stands between it and a place at its goal.
    /// The agent that blocks this one, if this one will not push.
    AgentIndex deferredTo = noAgent;
};

/// Scores an agent's moves. It reads only the state at the start of the step, so it can run in parallel.
ScoredMoves scoreMoves(const CrowdState& crowd, AgentIndex agentIndex, bool isPushed);
/// Does what scoreMoves() does, and also writes the terms of each score.
ScoredMoves scoreMovesInDetail(const CrowdState& crowd, AgentIndex agentIndex, MoveCosts& terms);

/// Scores the moves by which an agent that has arrived makes room for another member of its goal.
Scores scoreMovingUp(const CrowdState& crowd, const SolverAgent& agent);

/// Prefetches these agents' flow fields for scoreMoves(). A large crowd's fields do not fit in the cache.
void prefetchFor(const CrowdState& crowd, std::span<const SolverAgent> agents);

/// Visits the cells that the agent's flow field leads through after `from`, until `visit` returns false.
void followFlowField(const CrowdState& crowd, const SolverAgent& agent, Cell from, FunctionRef<bool(Cell)> visit);

} // namespace waywright::detail::grid
