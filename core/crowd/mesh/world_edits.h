#pragma once

#include "mesh/throng.h"

namespace waywright::detail::walking {

/// Whether the agent has yet to enter a portal that the run has locked.
bool needsLockedPortal(const Scene& scene, const Walker& walker);

/// Whether it has yet to walk over a seam that is no longer open to it.
bool needsShutSeam(const Walker& walker);

/// Moves the agent from the world `before` into the scene's. Returns whether its itinerary still holds.
bool carryOver(const Context& context, Walker& walker, const World& before);

} // namespace waywright::detail::walking
