#include "tools/painting.h"

#include <utility>

namespace waywright::editor {
namespace {

CellRange brushRange(Cell middle, int size) {
    const Cell corner{middle.x - (size - 1) / 2, middle.y - (size - 1) / 2};
    return {corner.x, corner.y, corner.x + size, corner.y + size};
}

void previewRange(draw::DrawList& list, const OpenMap& open, const Pointer& pointer, int size) {
    const auto location = open.stage().pick(pointer.at);
    if (!location)
        return;
    const Surface& surface = open.map().surfaces[location->surface];
    const double cellSize = surface.cellSize;
    const CellRange range = brushRange(cellAt(location->at, cellSize), size);
    const Box box{{range.left * cellSize, range.top * cellSize}, {range.right * cellSize, range.bottom * cellSize}};
    auto& items = list.emplace_back(open.stage().layerOn(location->surface)).items;
    items.emplace_back(draw::Area{draw::colors::sky.withOpacity(0.35), {draw::colors::blue, 1.5}, cornersOf(box)});
    if (std::ranges::any_of(surface.shapes, [&](const Shape& shape) { return contains(shape.polygon, location->at); }))
        items.emplace_back(draw::Label{location->at, "Paint goes under this shape", 24});
}

SurfaceIndex surfaceUnder(const OpenMap& open, const Pointer& pointer) {
    const auto location = open.stage().pick(pointer.at);
    return location ? location->surface : open.map().worldIndex();
}

} // namespace

void paintRange(TerrainGrid& grid, const CellRange& range, TerrainIndex terrain) {
    for (int y = std::max(range.top, 0); y < std::min(range.bottom, grid.height()); ++y)
        for (int x = std::max(range.left, 0); x < std::min(range.right, grid.width()); ++x)
            grid.set({x, y}, terrain);
}

void paintLine(TerrainGrid& grid, Cell from, Cell to, int brushSize, TerrainIndex terrain) {
    const std::int64_t columns = std::abs(to.x - from.x);
    const std::int64_t rows = std::abs(to.y - from.y);
    Cell cell = from;
    paintRange(grid, brushRange(cell, brushSize), terrain);
    while (cell != to) {
        // Cross whichever cell border the line between the two centres meets first.
        if ((2 * std::abs(cell.x - from.x) + 1) * rows < (2 * std::abs(cell.y - from.y) + 1) * columns)
            cell.x += to.x > from.x ? 1 : -1;
        else
            cell.y += to.y > from.y ? 1 : -1;
        paintRange(grid, brushRange(cell, brushSize), terrain);
    }
}

std::unique_ptr<Gesture> PaintGesture::begin(OpenMap& open, const Pointer& pointer, const Style& style,
                                             TerrainIndex terrain) {
    if (!pointer.secondary)
        return std::make_unique<PaintGesture>(open, pointer, style, terrain);
    if (const auto location = open.stage().pick(pointer.at)) {
        const Surface& surface = open.map().surfaces[location->surface];
        if (const Cell cell = cellAt(location->at, surface.cellSize); surface.cells.contains(cell))
            open.set(&Choices::terrain, surface.cells.at(cell));
    }
    return nullptr;
}

PaintGesture::PaintGesture(OpenMap& open, const Pointer& pointer, const Style& style, TerrainIndex terrain)
    : EditGesture(open.document(), style.name), style_(style), surface_(surfaceUnder(open, pointer)),
      toWorld_(open.stage().placed(surface_).toWorld) {
    const Cell cell = cellUnder(pointer);
    drag_ = {cell, cell, cell, open.choices().brushSize, terrain};
}

Result<> PaintGesture::update(const Pointer& pointer) {
    drag_.previous = std::exchange(drag_.now, cellUnder(pointer));
    if (std::exchange(painted_, true) && drag_.now == drag_.previous)
        return {};
    Map map = style_.accumulates ? transaction.current() : transaction.before();
    style_.paint(map.surfaces.edit(surface_).cells, drag_);
    return transaction.show(std::move(map));
}

Cell PaintGesture::cellUnder(const Pointer& pointer) const {
    return cellAt(toWorld_.unapply(pointer.at), transaction.before().surfaces[surface_].cellSize);
}

void previewBrush(draw::DrawList& list, const OpenMap& open, const Pointer& pointer) {
    previewRange(list, open, pointer, open.choices().brushSize);
}

void previewCell(draw::DrawList& list, const OpenMap& open, const Pointer& pointer) {
    previewRange(list, open, pointer, 1);
}

} // namespace waywright::editor
