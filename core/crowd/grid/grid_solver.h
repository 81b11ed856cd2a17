#pragma once

#include "solver.h"

namespace waywright::detail {

/// Moves agents cell by cell along density-aware guides, settles each step with PIBT, and searches over joint moves
/// where that stalls. See docs/grid-solver.md.
std::unique_ptr<Solver> makeGridSolver(const Scene& scene);

} // namespace waywright::detail
