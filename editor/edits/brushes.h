#pragma once

#include "document/cell_selection.h"
#include "document/tool_settings.h"

namespace waywright::editor {

// The rasterised cells may lie outside the grid, unless the function takes one.

/// Returns the smallest range that contains both cells.
CellRange rangeBetween(Cell one, Cell other);
/// Returns a square of `size` by `size` cells, centred on a cell.
CellRange brushRange(Cell middle, int size);
/// Rasterises a 4-connected line. Each cell shares a side with the last, so that agents can walk along it.
std::vector<Cell> cellsAlong(Cell from, Cell to);
/// Rasterises a rectangle or its inscribed ellipse. A `border` above 0 gives only an outline of that many cells.
void forEachRunIn(const CellRange& range, BrushShape shape, int border, const VisitRun& visit);
/// Runs a 4-connected scanline flood fill over the seed's terrain. It stays inside `within`, unless that is null.
void forEachFloodedRun(const CellGrid<TerrainIndex>& grid, Cell seed, const CellSelection* within,
                       const VisitRun& visit);

/// One dab of a round brush with a soft edge. `size` is its diameter in cells.
struct HeightBrush {
    Cell middle;
    int size = 1;
    const CellSelection* within = nullptr;
};

/// Raises the ground by up to `step` above its height in `atStart`, so that passes of one stroke do not add up.
void raiseGround(Surface& surface, const Surface& atStart, const HeightBrush& brush, double step);
void smoothGround(Surface& surface, const HeightBrush& brush);
void levelGround(Surface& surface, const HeightBrush& brush, double height);

} // namespace waywright::editor
