#pragma once

#include "edits/rasters.h"
#include "tools/aiming.h"

namespace waywright::editor {

/// Follows the pointer over the cells of the surface on which it was pressed.
class CellTracker {
public:
    CellTracker(const OpenMap& open, SurfaceIndex index, const Pointer& pointer);

    Cell cellUnder(Vec2 point) const;
    /// Returns whether the pointer is in another cell, or new. With `square`, it keeps as far across as down.
    bool follow(const Pointer& pointer, bool square = false);
    /// The selected cells, if they are on this surface.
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

/// Shows the cells of a range of a surface.
void drawCells(draw::DrawList& list, const OpenMap& open, SurfaceIndex surface, const CellRange& range,
               BrushShape shape);
/// Shows a brush under the pointer.
void previewCells(draw::DrawList& list, const OpenMap& open, const Pointer& pointer, int size, BrushShape shape);
void previewCell(draw::DrawList& list, const OpenMap& open, const Pointer& pointer);

} // namespace waywright::editor
