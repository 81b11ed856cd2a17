#pragma once

#include "pibt.h"
#include "throng.h"

namespace waywright::detail::grid {

/// One move as an agent weighed it. Costs are in units of a.
struct MoveCosts {
    float distance = 0; ///< Of the step, by its terrain.
    float density = 0;  ///< Of the cell entered, less the agent's own, times b / a.
    float traffic = 0;
    float onward = 0;  ///< From the cell entered, by the agent's guide.
    float manners = 0; ///< For turning, and for disturbing whoever is in the cell.
};

struct Weighing {
    /// Moves that make headway come first, however dense their cells, so density never holds an agent back for good.
    Scores scores{};
    std::array<float, 9> onward{}; ///< The guide's cost after each move.
    bool hasHeadway = false;
    bool isQueuing = false;
    /// Who is in the way of an agent that will not push.
    AgentIndex deferredTo = nobody;
};

/// Scores an agent's moves from the state at the start of a step alone.
Weighing weigh(const Throng& throng, AgentIndex agent, bool isPushed);
/// The same, and also gives the parts of each score.
Weighing weighAloud(const Throng& throng, AgentIndex agent, std::array<MoveCosts, 9>& parts);

/// A great crowd's guides and grids do not fit in the cache. This loads what many agents need side by side, where
/// weigh() would wait for each in turn.
void prefetchFor(const Throng& throng, std::span<const Walker> walkers);

/// The cells that the agent's guide leads through after `from`, if nobody gets in its way.
std::vector<Cell> wayOn(const Throng& throng, const Walker& walker, Cell from);

} // namespace waywright::detail::grid
