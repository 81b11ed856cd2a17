#pragma once

#include <waywright/crowd/crowd_agent.h>

#include <span>

namespace waywright {

/// The caller's arrays, for Crowd::readAgents(). Each gets an item for each agent, as far as it has room, so leave
/// empty those that you do not need.
struct AgentArrays {
    std::span<AgentHandle> handles;
    std::span<Vec3> positions;    ///< They move through portals too.
    std::span<Vec3> velocities;   ///< Level, and relative to the surface, so one that stands on a ferry has none.
    std::span<Vec3> headings;     ///< Level unit vectors.
    std::span<const char*> modes; ///< Movement modes, such as "swim". They are valid until the crowd next changes.
    std::span<AgentState> states;
    /// The next corners of the paths: `cornersPerAgent` places for each agent, of which `cornerCounts` are filled.
    std::span<Vec3> corners;
    std::span<std::uint32_t> cornerCounts;
    std::size_t cornersPerAgent = 0;
};

} // namespace waywright
