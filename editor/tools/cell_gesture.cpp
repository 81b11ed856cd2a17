#include "tools/cell_gesture.h"

namespace waywright::editor {

CellTracker::CellTracker(const OpenMap& open, SurfaceIndex index, const Pointer& pointer)
    : surface(index), toWorld_(open.posedMap().placed(index).toWorld), cellSize_(open.map().surfaces[index].cellSize) {
    const auto& cells = open.map().surfaces[index].cells;
    // Clamp the pointer, or one far off the map would rasterise millions of invisible cells.
    const int margin = 64 + std::max(cells.width(), cells.height());
    reach_ = {-margin, -margin, cells.width() + margin, cells.height() + margin};
    first = previous = now = cellUnder(pointer.at);
}

Cell CellTracker::cellUnder(Vec2 point) const {
    const Cell cell = cellAt(toWorld_.unapply(point), cellSize_);
    return {std::clamp(cell.x, reach_.left, reach_.right), std::clamp(cell.y, reach_.top, reach_.bottom)};
}

bool CellTracker::follow(const Pointer& pointer, bool square) {
    previous = std::exchange(now, cellUnder(pointer.at));
    if (const int side = std::max(std::abs(now.x - first.x), std::abs(now.y - first.y)); square)
        now = {first.x + (now.x < first.x ? -side : side), first.y + (now.y < first.y ? -side : side)};
    return std::exchange(isNew_, false) || now != previous;
}

const CellSelection* CellTracker::selectionIn(const OpenMap& open) const {
    const CellSelection* cells = open.selectedCells();
    return cells && cells->isOn(open.map().surfaces[surface]) ? cells : nullptr;
}

void drawCells(draw::DrawList& list, const OpenMap& open, SurfaceIndex surface, const CellRange& range,
               BrushShape shape) {
    const double size = open.map().surfaces[surface].cellSize;
    Polygon outline =
        cornersOf({Vec2{1. * range.left, 1. * range.top} * size, Vec2{1. * range.right, 1. * range.bottom} * size});
    if (shape == BrushShape::Round) {
        Polygon left;
        outline.clear();
        forEachRunIn(range, shape, 0, [&](CellRun run) {
            for (const int y : {run.y, run.y + 1}) {
                outline.push_back({run.right * size, y * size});
                left.push_back({run.left * size, y * size});
            }
        });
        outline.insert(outline.end(), left.rbegin(), left.rend());
    }
    drawGuide(list, open.posedMap().placed(surface).toWorld.apply(outline), true);
}

void previewCells(draw::DrawList& list, const OpenMap& open, const Pointer& pointer, int size, BrushShape shape) {
    const auto location = open.pick(pointer.at);
    if (!location)
        return;
    const Cell cell = cellAt(location->at, open.map().surfaces[location->surface].cellSize);
    drawCells(list, open, location->surface, brushRange(cell, size), shape);
}

void previewCell(draw::DrawList& list, const OpenMap& open, const Pointer& pointer) {
    previewCells(list, open, pointer, 1, BrushShape::Square);
}

} // namespace waywright::editor
