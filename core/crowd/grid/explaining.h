#pragma once

#include "grid/stepper.h"
#include "solver.h"

namespace waywright::detail::grid {

/// Comes after Stepper::chooseMoves().
Decision explainMove(const Scene& scene, const Throng& throng, const Stepper& stepper, AgentIndex agent);

} // namespace waywright::detail::grid
