#pragma once

#include <waywright/base/result.h>
#include <waywright/map/map.h>

namespace waywright {

/// Returns the first error that keeps a map from being baked or saved, such as an unknown or repeated id, a cycle of
/// parents, a concave lot, or a number past <waywright/map/limits.h>. For design faults, see validate().
Result<> checkStructure(const Map& map);

/// An incremental checkStructure(after), for when `before` is known to pass. Edits to cells and shapes, or to an item
/// that keeps its id, take time in proportion to the change. A new id or reference costs one pass over all ids.
Result<> checkChange(const Map& before, const Map& after);

/// Checks a grid size against the limits. Call it before allocating the grid.
Result<> checkGridSize(std::int64_t columns, std::int64_t rows);

} // namespace waywright
