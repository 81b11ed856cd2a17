#pragma once

#include "grid/bands.h"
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
    PooledVector<AgentIndex> step(CrowdState& crowd, ThreadPool& pool);
    /// The first half of step(): it chooses every agent's move, but applies none.
    PooledVector<AgentIndex> chooseMoves(CrowdState& crowd, ThreadPool& pool);
    int moveOf(const CrowdState& crowd, AgentIndex agentIndex) const {
        return scratchFor(crowd).pibt.moveOf(agentIndex);
    }

    /// Appends the agents to the priority order, the longest route first.
    void addToPriorityOrder(CrowdState& crowd, std::span<const AgentIndex> indices);
    void renumber(const Renumbering& renumbering);
    /// Call this once agents may differ in priority.
    void usePriorities() { hasPriorities_ = true; }
    /// Drops all that depends on the grid's layout.
    void reset();

    void transferWith(Archive& archive, CrowdState& crowd);

private:
    /// What the parts of a step that run on one thread need to know of an agent. It saves them reading the rest.
    struct Standing {
        bool isUnderWay : 1 = false;
        bool isNew : 1 = false;        ///< It is under way, but not yet in the priority order.
        bool isLost : 1 = false;       ///< Its flow field offers no progress from where it is.
        bool meetsArrived : 1 = false; ///< Its goal needs a gathering.
        bool isAtRim : 1 = false;      ///< Its way to a vacancy leads through those who have arrived.
        bool isHeldUp : 1 = false;     ///< It queues or has stalled.
    };
    struct Scratch {
        Pibt pibt;
        PooledVector<CellIndex> cells;
        std::vector<ScoredMoves> scoredMoves;
        std::vector<Standing> standings;
        PooledVector<AgentIndex> everyone;
        std::vector<AgentIndex> sorting;
        Bands bands;
    };

    Scratch& scratchFor(const CrowdState& crowd) const;
    /// Returns the agents that needed new flow fields.
    PooledVector<AgentIndex> scoreAll(CrowdState& crowd, ThreadPool& pool);
    void reorder(CrowdState& crowd);
    void resolveDeadlocks(CrowdState& crowd);
    /// Those who are stepping out of walls decide first.
    void decide(CrowdState& crowd, std::span<const AgentIndex> steppingOut, ThreadPool& pool);
    void applyMoves(CrowdState& crowd, ThreadPool& pool) const;

    /// The priority order of agents that have yet to arrive, the longest away first among those of equal priority.
    PooledVector<AgentIndex> order_;
    bool hasPriorities_ = false;
    LazyCache<Scratch> scratch_;
};

} // namespace waywright::detail::grid
