#pragma once

#include "grid/shared_fields.h"

namespace waywright::detail::grid {

/// Decides which agents get new flow fields and when, so that memory and the work per step stay bounded.
class FlowFieldScheduler {
public:
    /// Each detour doubles the delay that calls for the next, up to this many times.
    static constexpr int maxDetours = 20;

    FlowFieldWorkshop workshop;

    /// Finds the destinations of these agents and gives them flow fields now, whatever the budget. One that is
    /// marked as delayed gets a field of its own even if its goal has a shared one.
    void rebuild(CrowdState& crowd, std::span<const AgentIndex> indices, ThreadPool& pool);
    /// Starts a step: rebuilds the stalest flow fields that its budget allows. Returns their agents.
    PooledVector<AgentIndex> refresh(CrowdState& crowd, ThreadPool& pool);

    /// Rebuilds stale flow fields, most urgent first, out of the next refresh()'s budget. Returns their agents.
    PooledVector<AgentIndex> rebuildStale(CrowdState& crowd, ThreadPool& pool);

    /// Marks the flow field of an agent that has been held up for long enough to try a detour.
    static void onDelayed(const CrowdState& crowd, SolverAgent& agent);
    static void onCostsChanged(CrowdState& crowd);
    /// Marks the flow fields that a change to these tiles affects. `isLasting` is for a change that may have opened a
    /// better route for any agent.
    static void onTilesChanged(CrowdState& crowd, std::size_t gridIndex, std::span<const int> tiles, bool isLasting);
    /// Marks the flow fields of agents that are heading past a soft obstacle that has appeared or gone.
    static void onSoftObstacleChanged(CrowdState& crowd, Vec2 obstacle);

    void transferWith(Archive& archive);

private:
    void buildOwnFields(CrowdState& crowd, std::span<const AgentIndex> indices, ThreadPool& pool);

    /// The tiles that one step may spend on flow fields that changes have made stale.
    static constexpr int urgentTilesPerStep = 2048;

    int urgentTiles_ = urgentTilesPerStep;
    int delayedTiles_ = 0; ///< The budget left for agents that are delayed.
    SharedFields sharedFields_;
};

} // namespace waywright::detail::grid
