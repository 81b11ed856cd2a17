#pragma once

#include "grid/grid_layout.h"

namespace waywright::detail::grid {

/// The indices that agents have after some are removed, or after they are put in another order.
class Renumbering {
public:
    /// Takes the new index of each agent.
    explicit Renumbering(PooledVector<AgentIndex> indices) : indices_(std::move(indices)) {}
    /// The agents that are not removed keep their order.
    Renumbering(std::size_t count, std::span<const std::size_t> removed) : indices_(count) {
        for (const std::size_t index : removed)
            indices_[index] = noAgent;
        AgentIndex next = 0;
        for (AgentIndex& index : indices_)
            index = index == noAgent ? noAgent : next++;
    }

    /// Returns `noAgent` for one that is removed.
    AgentIndex operator()(AgentIndex before) const { return before == noAgent ? noAgent : indices_[before]; }

    /// Drops the removed agents from a list of indices, and renumbers the rest.
    void applyTo(PooledVector<AgentIndex>& list) const {
        for (AgentIndex& index : list)
            index = indices_[index];
        std::erase(list, noAgent);
    }

private:
    PooledVector<AgentIndex> indices_;
};

} // namespace waywright::detail::grid
