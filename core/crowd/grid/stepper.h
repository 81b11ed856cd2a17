#pragma once

#include "grid/deadlock_resolver.h"
#include "grid/flow_field_scheduler.h"
#include "grid/move_scoring.h"
#include "solver.h"

namespace waywright::detail::grid {

/// Runs one step: refreshes flow fields, scores moves, resolves conflicts, and tracks each agent's progress.
class Stepper {
public:
    FlowFieldScheduler scheduler;
    DeadlockResolver resolver;

    /// Leaves each agent in the cell that it is stepping into. Returns the agents that got a new flow field.
    std::vector<AgentIndex> step(CrowdState& crowd, ThreadPool& pool);
    /// The first half of step(): it chooses every agent's move, but applies none.
    std::vector<AgentIndex> chooseMoves(CrowdState& crowd, ThreadPool& pool);
    int moveOf(const CrowdState& crowd, AgentIndex agentIndex) const {
        return scratchFor(crowd).pibt.moveOf(agentIndex);
    }
    /// The agent that blocked this one in the last step, if any.
    AgentIndex blockerOf(const CrowdState& crowd, AgentIndex agentIndex) const;

    /// Appends the agents to the priority order, the longest route first.
    void addToPriorityOrder(CrowdState& crowd, std::span<const AgentIndex> indices);
    void remove(const Renumbering& renumbering);
    /// Call this once agents may differ in priority.
    void usePriorities() { hasPriorities_ = true; }
    /// Drops all that depends on the grid's layout.
    void reset();

private:
    struct Scratch {
        Pibt pibt;
        std::vector<CellIndex> cells;
        std::vector<ScoredMoves> scoredMoves;
    };

    Scratch& scratchFor(const CrowdState& crowd) const;
    /// Returns the agents whose flow fields offer no progress from where they are.
    std::vector<AgentIndex> scoreAll(CrowdState& crowd, ThreadPool& pool) const;
    void resolveDeadlocks(CrowdState& crowd);
    void decide(CrowdState& crowd);
    void applyMoves(CrowdState& crowd, ThreadPool& pool) const;
    void reorder(CrowdState& crowd);

    /// The priority order of agents that have yet to arrive, the longest away first among those of equal priority.
    std::vector<AgentIndex> order_;
    bool hasPriorities_ = false;
    LazyCache<Scratch> scratch_;
};

/// The chunk size of parallel loops. Fewer agents would not repay waking a thread.
inline constexpr std::size_t agentsPerChunk = 1024;

} // namespace waywright::detail::grid
