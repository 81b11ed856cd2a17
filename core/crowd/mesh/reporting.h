#pragma once

#include "mesh/throng.h"

namespace waywright::detail::walking {

/// Writes the agent's state, and what blocks it, into the scene.
void reportState(Scene& scene, const Walker& walker, std::size_t agent);
/// Writes all that the solver knows of the agent into the scene, but for its effort.
void report(Scene& scene, const Walker& walker, std::size_t agent);

} // namespace waywright::detail::walking
