#pragma once

#include "export/job.h"

namespace waywright::exports {

/// Godot takes vertices in one cell of a lattice to be the same, which would close an exact fit or join two sides of a
/// thin wall. This moves those that could share a cell apart, wherever the lattice lies: up or down if `hasHeights`,
/// so that the plan stays as it is.
void spaceOut(std::span<Point> points, float cell, bool hasHeights, const Pace& pace);

} // namespace waywright::exports
