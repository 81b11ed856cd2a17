#pragma once

#include "mesh/throng.h"

namespace waywright::detail::walking {

/// Writes the agent's state, and what blocks it, into the scene.
void reportState(Scene& scene, const Walker& walker, std::size_t agent);
/// Writes all that the solver knows of the agent into the scene, but for its effort.
void report(Scene& scene, const Walker& walker, std::size_t agent);

std::string_view idOf(const Scene& scene, Blocker blocker);

/// Words Throng::watched, given the agent as it was before the step.
Decision explainSteering(const Scene& scene, const Throng& before, const Throng& after);

} // namespace waywright::detail::walking
