#pragma once

#include "mesh/crowd_state.h"

namespace waywright::detail::mesh {

// Agents walk over the seams whose two sides cannot move apart. They take turns through the others, as portals.

/// Welds the seams that the agent may cross. If that walls off ground that it needs, to follow the legs or to stand
/// where it is, the forks that the legs do not cross are left unwelded. Returns null if there is nothing to weld.
std::shared_ptr<const WeldedWorld> weldedWorldFor(const Context& context, const SolverAgent& agent,
                                                  std::size_t agentIndex, std::span<const Leg> legs);

/// Sets the agent's welded world for the rest of its corridor.
void renewWeldedWorld(const Context& context, SolverAgent& agent, std::size_t agentIndex);

/// Transfers an agent that has just moved from `before` to the surface beyond any seam that it has crossed.
void crossSeams(const Context& context, SolverAgent& agent, Vec2 before);

/// Appends a ghost of the agent's body for each surface beyond a nearby seam.
void addGhosts(const CrowdState& crowd, const SolverAgent& agent, const Body& body, std::vector<Body>& ghosts);

} // namespace waywright::detail::mesh
