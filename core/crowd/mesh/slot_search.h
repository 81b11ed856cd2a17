#pragma once

#include "pooled.h"

#include <waywright/base/random.h>

#include <span>
#include <vector>

namespace waywright::detail::mesh {

/// For each slot, those that an agent can go on to.
using SlotLinks = PooledVector<PooledVector<std::uint32_t>>;
/// The slot that each agent is on, or `offSlots`.
using Configuration = PooledVector<std::uint32_t>;
inline constexpr std::uint32_t offSlots = 0xffffffff;

struct SlotTask {
    const SlotLinks* links = nullptr; ///< They go both ways.
    std::uint32_t start = 0;
    std::uint32_t target = offSlots; ///< With none, the agent may end anywhere.
    bool leaves = false;             ///< It is out of everyone's way once it has reached its target.
};

/// Finds steps that bring every agent to its target at once, by a search over joint moves (Okumura's LaCAM). In a step
/// no two agents share a slot, and none go round in a ring or swap. Given enough `maxSteps` it finds such steps
/// whenever they exist. The result starts with the agents' starts, and is empty if it found none.
PooledVector<Configuration> searchSlots(std::span<const SlotTask> tasks, std::size_t maxSteps, Random random);

} // namespace waywright::detail::mesh
