#pragma once

#include "guide_maker.h"
#include "thread_pool.h"

namespace waywright::detail::grid {

/// Decides which agents get new guides and when, so that memory and the work of a step stay bounded.
class Guidance {
public:
    /// How many tiles each agent's guide may have in a crowd of this size.
    static int tilesEach(AgentIndex agents);

    /// Finds each agent's destination and the way there, now.
    void guide(Throng& throng, std::span<const AgentIndex> agents, ThreadPool& pool);
    /// Renews the stalest guides, as far as one step's allowance goes. Returns whose.
    std::vector<AgentIndex> refresh(Throng& throng, ThreadPool& pool);

    /// Renews those that a change has made stale, and spends the next step's allowance for that. Returns whose.
    std::vector<AgentIndex> react(Throng& throng, ThreadPool& pool);

    static void noteCosts(Throng& throng);
    /// Marks the guides that a change to these tiles bears on. `isLasting` is for a change that may have opened a
    /// better way for anyone.
    static void noteGround(Throng& throng, std::size_t ground, std::span<const int> tiles, bool isLasting);
    /// Marks the guides of those that are heading past a soft obstacle that has come or gone.
    static void noteSoftObstacle(Throng& throng, Vec2 obstacle);

private:
    struct Workshop {
        BandSearch search;
        GuideMaker maker;
    };

    /// The tiles that one step may spend on guides that changes have made stale.
    static constexpr int urgentTilesInStep = 2048;

    int urgentTiles_ = urgentTilesInStep;
    int savedTiles_ = 0; ///< Of the allowance for agents that are held up.
    Derived<std::vector<Workshop>> workshops_;
};

} // namespace waywright::detail::grid
