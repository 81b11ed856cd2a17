#pragma once

#include "mesh/throng.h"

namespace waywright::detail::walking {

// Agents walk over the seams whose ends cannot move apart. They take the others as portals, in turns.

/// The seams that the agent may cross, welded. If that walls off ground which it needs to follow the legs, or to stand
/// where it is, then of the seams past which ground goes on only those that the legs cross. Null if there are none.
std::shared_ptr<const WeldedWorld> weldedWorldFor(const Context& context, const Walker& walker, std::size_t agent,
                                                  std::span<const Leg> legs);

/// The same for the rest of the agent's itinerary.
void renewWeldedWorld(const Context& context, Walker& walker, std::size_t agent);

/// Puts an agent that has just moved from `before` onto the surface that it has walked onto, if it has.
void crossSeams(const Context& context, Walker& walker, Vec2 before);

/// Adds the agent's body as it is seen from each surface beyond a seam nearby.
void addImages(const Throng& throng, const Walker& walker, const Body& body, std::vector<Body>& images);

} // namespace waywright::detail::walking
