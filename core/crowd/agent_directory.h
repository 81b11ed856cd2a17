#pragma once

#include "lazy_cache.h"
#include "pooled.h"

#include <waywright/crowd/crowd_agent.h>

#include <span>

namespace waywright::detail {

class Archive;

/// Finds a run's agents by handle and by id. A handle is a slot's number and how often that slot has been taken.
class AgentDirectory {
public:
    std::optional<std::size_t> find(std::span<const CrowdAgent> agents, AgentRef agent) const;
    /// Gives the last of the agents its handle.
    void add(std::span<CrowdAgent> agents);
    /// Call it before the agents at these sorted indices are erased.
    void remove(std::span<const CrowdAgent> agents, std::span<const std::size_t> indices);

    /// The agents must have been transferred.
    void transferWith(Archive& archive, std::span<const CrowdAgent> agents);
    std::size_t bytes() const {
        return slots_.capacity() * sizeof(Slot) + freeSlots_.capacity() * sizeof(std::uint32_t);
    }

private:
    static constexpr std::uint32_t vacant = 0xffffffff;

    struct Slot {
        std::uint32_t generation = 0;
        std::uint32_t index = vacant;
    };

    PooledVector<Slot> slots_;
    PooledVector<std::uint32_t> freeSlots_;
    LazyCache<PooledMap<std::string, std::uint32_t>> slotsById_;
};

} // namespace waywright::detail
