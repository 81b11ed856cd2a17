#pragma once

#include "export/job.h"

namespace waywright::exports {

/// Godot welds the vertices within a grid cell, which would close an exact fit or join the two sides of a thin wall.
/// This separates vertices that could share a cell under any grid offset. With `hasHeights` it moves them only
/// vertically.
void separateVertices(std::span<Point> points, float cell, bool hasHeights, const ProgressRange& progress);

} // namespace waywright::exports
