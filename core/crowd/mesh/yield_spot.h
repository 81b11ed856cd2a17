#pragma once

#include "mesh/crowd_state.h"

namespace waywright::detail::mesh {

/// The ground that an agent is about to walk over: a polyline with its radius.
struct SweptPath {
    std::vector<Vec2> points;
    double radius = 0;

    double distanceTo(Vec2 point) const;
};

/// The agent's swept path on one surface: along its yield move, or along the section that it is on or about to begin.
/// It has no points if the agent is not going to that surface.
SweptPath sweptPathOf(const SolverAgent& agent, SurfaceIndex surface, bool alongYieldMove);

/// Finds a spot in a straight line from the agent that is clear of the paths, and as near as possible to `wanted`.
std::optional<Vec2> findYieldSpotNearby(const Context& context, const SolverAgent& agent,
                                        std::span<const SweptPath> sweptPaths, Vec2 wanted);

/// Finds the nearest spot, however far, at which `passer` can get by the agent. The first path must be the passer's.
/// The spot lies behind the passer if the agent is in a dead end.
std::optional<Vec2> findYieldSpot(const Context& context, const SolverAgent& agent,
                                  std::span<const SweptPath> sweptPaths, const SolverAgent& passer);

} // namespace waywright::detail::mesh
