#pragma once

#include <waywright/crowd/crowd_agent.h>

#include <span>
#include <vector>

namespace waywright {

/// One agent that is held up, and by what.
struct Wait {
    std::size_t agent = 0;         ///< A position among the agents.
    std::optional<std::size_t> on; ///< Nothing if it waits for an obstacle or a portal.
    bool isInCircle = false;       ///< Its wait comes back round to itself, so none of those on the way can go first.

    bool operator==(const Wait&) const = default;
};

/// Every agent that waits for something known, in order.
std::vector<Wait> findWaits(std::span<const CrowdAgent> agents);

/// The waits that are linked with one agent: first the chain that leads from it, then the others.
std::vector<Wait> jamAround(std::span<const Wait> waits, std::size_t agent);

/// Such as `"a" waits for "b"`.
std::string describe(const Wait& wait, std::span<const CrowdAgent> agents);

} // namespace waywright
