#pragma once

#include <waywright/crowd/crowd_agent.h>

#include <span>
#include <vector>

namespace waywright {

/// An edge of the wait-for graph: an agent that is blocked, and what blocks it.
struct Wait {
    std::size_t agent = 0;         ///< An index into the agents.
    std::optional<std::size_t> on; ///< The blocking agent. Unset for an obstacle or a portal.
    bool isInCircle = false;       ///< The agent is part of a cycle of waits, which is a deadlock.

    bool operator==(const Wait&) const = default;
};

/// Returns a Wait for each agent that has a known blocker, in the agents' order.
std::vector<Wait> findWaits(std::span<const CrowdAgent> agents);

/// Returns the waits that are connected to one agent: first the chain that it waits on, then those that wait behind.
std::vector<Wait> jamAround(std::span<const Wait> waits, std::size_t agent);

/// Returns text such as `"a" waits for "b"`.
std::string describe(const Wait& wait, std::span<const CrowdAgent> agents);

} // namespace waywright
