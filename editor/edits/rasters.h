#pragma once

#include "document/choices.h"

namespace waywright::editor {

// The cells that figures cover, as runs. They may reach past any grid, unless a function is given one.

/// The smallest range that holds both cells.
CellRange rangeBetween(Cell one, Cell other);
/// A square of this many cells across, round a cell.
CellRange brushRange(Cell middle, int size);
/// Each cell shares a side with the last, so that a line of open ground can be walked.
std::vector<Cell> cellsAlong(Cell from, Cell to);
/// A rectangle, or the ellipse in it. With a `border` above 0, only that many cells in from its edge.
void forEachRunIn(const CellRange& range, BrushShape shape, int border, const VisitRun& visit);
/// The cells of the seed's terrain that it reaches across cell sides, as agents do, without leaving `within`.
void forEachFloodedRun(const CellGrid<TerrainIndex>& grid, Cell seed, const CellSelection* within,
                       const VisitRun& visit);

} // namespace waywright::editor
