#pragma once

#include "mesh/crowd_state.h"

namespace waywright::detail::mesh {

/// Advances the crowd by CrowdState::tick seconds. `scratch` has an entry for each thread.
void runTick(const SimState& sim, CrowdState& crowd, std::span<Scratch> scratch);

// congestion.cpp
/// The density at a point, from the soft obstacles and all agents but `except`.
double densityAt(const SimState& sim, const CrowdState& crowd, const Location& location, std::uint32_t except = none);
/// Finds jams, and tries another route for agents that are heading into one. It also replans for agents that an
/// obstacle blocks or that have long made no progress. It does this twice per simulated second.
void avoidCongestion(const Context& context);

// bottleneck_turns.cpp
/// Reserves each bottleneck for one direction at a time. Agents that must wait are sent clear of those that come out.
void grantTurns(const Context& context);

// yielding.cpp
/// An agent that looks for a yield spot avoids the paths of at most this many others.
inline constexpr std::size_t maxSweptPaths = 8;
/// Makes agents step aside for those that they block, and return once the path is clear.
void updateYielding(const Context& context);
/// Sends an agent that waits for its turn at a bottleneck to stand clear of the oncoming `opposers`.
void waitAside(const Context& context, SolverAgent& agent, std::span<const std::uint32_t> opposers);

// portals.cpp
/// Other agents keep off a portal's exit for this long before an agent comes out.
inline constexpr double exitNoticeSeconds = 0.7;
/// Lets agents into portals, moves them through, and lets them out where there is room.
void updatePortals(const Context& context);

} // namespace waywright::detail::mesh
