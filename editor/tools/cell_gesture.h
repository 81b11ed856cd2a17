#pragma once

#include "edits/brushes.h"
#include "tools/snapping.h"

namespace waywright::editor {

/// Tracks the cell under the pointer, on the surface where the gesture began.
class CellTracker {
public:
    CellTracker(const OpenMap& open, SurfaceIndex index, const Pointer& pointer);

    Cell cellUnder(Vec2 point) const;
    /// Returns true on the first call and when the cell changes. `square` constrains `first` and `now` to a square.
    bool follow(const Pointer& pointer, bool square = false);
    /// Returns the selected cells if they are on this surface, and otherwise null.
    const CellSelection* selectionIn(const OpenMap& open) const;

    SurfaceIndex surface;
    Cell first;
    Cell previous;
    Cell now;

private:
    Transform toWorld_;
    double cellSize_;
    CellRange reach_;
    bool isNew_ = true;
};

/// Outlines a range of a surface's cells.
void drawCells(draw::DrawList& list, const OpenMap& open, SurfaceIndex surface, const CellRange& range,
               BrushShape shape);
/// Outlines the cells that a brush at the pointer would cover.
void previewCells(draw::DrawList& list, const OpenMap& open, const Pointer& pointer, int size, BrushShape shape);
void previewCell(draw::DrawList& list, const OpenMap& open, const Pointer& pointer);

} // namespace waywright::editor
