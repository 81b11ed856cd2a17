#pragma once

#include "solver.h"

namespace waywright::detail {

/// Discs that walk the navigation mesh, across surfaces and through portals.
std::unique_ptr<Solver> makeMeshSolver(const Scene& scene);

} // namespace waywright::detail
