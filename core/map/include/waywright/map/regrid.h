#pragma once

#include <waywright/base/result.h>
#include <waywright/map/map.h>

#include <functional>

namespace waywright {

/// The grid of a range of cells, which may reach past them. New cells are of `fill`.
CellGrid<TerrainIndex> withRange(const CellGrid<TerrainIndex>& cells, const CellRange& range, TerrainIndex fill);

/// Moves all that is on a surface, but not its cells. `shiftAt` is given the middle of each thing.
void shiftContents(Map& map, SurfaceIndex index, const std::function<Vec2(Vec2)>& shiftAt);

/// Makes a range of a surface's cells, which may reach past them, its whole grid. All that is on the surface keeps its
/// place on the ground. New cells are of `fill`, at the height of the nearest old one.
Result<> regrid(Map& map, SurfaceIndex surface, const CellRange& range, TerrainIndex fill);

} // namespace waywright
