#pragma once

#include "mesh/throng.h"

namespace waywright::detail::walking {

/// Whether the agent has yet to enter a portal that the run has locked.
bool needsLockedPortal(const Scene& scene, const Walker& walker);

/// Moves the agent from the world `before` into the scene's. Returns whether its itinerary still holds.
bool carryOver(const Context& context, Walker& walker, const World& before);

} // namespace waywright::detail::walking
