#pragma once

#include "grid/flow_field_workshop.h"

namespace waywright::detail::grid {

/// Builds the flow fields that all members of a goal follow. Such a field counts terrain, obstacles and the
/// areas of other groups, but no single agents, so it lasts until the ground changes. It covers the tiles that the
/// members' routes need.
class SharedFields {
public:
    /// Whether the agent's goal is one that has a shared field: many have it, or it is a stop that they return to.
    static bool isFor(const CrowdState& crowd, const SolverAgent& agent);
    /// Whether the agent's goal has a field that is up to date and reaches it.
    static bool serves(const CrowdState& crowd, const SolverAgent& agent);

    /// Builds or extends the fields of these agents' goals, so that they serve as many of the agents as they can.
    void provide(CrowdState& crowd, std::span<const AgentIndex> indices, FlowFieldWorkshop& workshop, ThreadPool& pool);
    /// Rebuilds the stalest fields that the budget allows. Returns the agents that follow them.
    PooledVector<AgentIndex> rebuildStale(CrowdState& crowd, FlowFieldWorkshop& workshop, ThreadPool& pool);
    /// Adds one step's share to the budget.
    void renewBudget() { tilesLeft_ = std::min(tilesLeft_ + tilesPerStep, tilesPerStep); }

    /// Marks each field as stale by `stalenessOf(const Goal&)`. Those that nobody follows are dropped instead.
    static void mark(CrowdState& crowd, FunctionRef<Staleness(const Goal&)> stalenessOf);

    void transferWith(Archive& archive);

private:
    /// For each goal to build for, the cells that its field must reach.
    using Orders = PooledMap<GoalIndex, PooledVector<Cell>>;

    static constexpr int tilesPerStep = 2048;

    /// Takes a stale field's size from the budget. Returns false if nothing was left.
    bool spendOn(const Goal& goal);
    /// Returns the agents that were following the fields that it replaced.
    static PooledVector<AgentIndex> build(CrowdState& crowd, Orders orders, FlowFieldWorkshop& workshop,
                                          ThreadPool& pool);

    int tilesLeft_ = tilesPerStep; ///< A large field leaves a debt, which later steps pay off.
};

} // namespace waywright::detail::grid
