#pragma once

#include <waywright/base/result.h>
#include <waywright/map/map.h>

#include <functional>

namespace waywright {

/// Crops or extends a grid to `range`. New cells get the terrain `fill`.
CellGrid<TerrainIndex> withRange(const CellGrid<TerrainIndex>& cells, const CellRange& range, TerrainIndex fill);

/// Moves everything on a surface except its cells. `shiftAt` gets the centre of each item and returns its offset.
void shiftContents(Map& map, SurfaceIndex index, const std::function<Vec2(Vec2)>& shiftAt);

/// Crops or extends a surface's grid to `range`. Everything on the surface keeps its place on the ground. New cells get
/// the terrain `fill` and the height of the nearest old cell.
Result<> regrid(Map& map, SurfaceIndex surface, const CellRange& range, TerrainIndex fill);

} // namespace waywright
