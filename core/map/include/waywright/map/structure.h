#pragma once

#include <waywright/base/result.h>
#include <waywright/map/map.h>

namespace waywright {

/// Finds the first thing that keeps a map from being baked or saved: an unknown or repeated id, a cycle of parents, a
/// concave lot, a number out of range, anything past <waywright/map/limits.h>. An unfinished design passes.
Result<> checkStructure(const Map& map);

/// The verdict of checkStructure(after), given that `before` passes. Painting cells, or adding or editing a shape, or
/// editing a surface, portal or agent that keeps its id, takes time in step with the change, but for one pass over the
/// ids when one is new or newly referred to.
Result<> checkChange(const Map& before, const Map& after);

/// Whether a grid of this size is allowed. Ask before making one.
Result<> checkGridSize(std::int64_t columns, std::int64_t rows);

} // namespace waywright
