#include "document/point_info.h"
#include "edits/stamps.h"
#include "tools/cell_gesture.h"

#include <waywright/map/slopes.h>

namespace waywright::editor {
namespace {

enum class PaintShape { Stroke, Line, Rectangle, Ellipse, Flood };

Cell stampCorner(const Stamp& stamp, Cell middle) {
    return {middle.x - (stamp.cells.width() - 1) / 2, middle.y - (stamp.cells.height() - 1) / 2};
}

/// Paints cells with the tool settings as they were at the press.
class PaintGesture : public EditGesture {
public:
    PaintGesture(OpenMap& open, const char* name, PaintShape paintShape, const CellTracker& tracker,
                 ToolSettings settings)
        : EditGesture(open.document(), name), open_(open), paintShape_(paintShape), tracker_(tracker),
          toolSettings_(std::move(settings)) {}

    Result<> update(const Pointer& pointer) override {
        const bool isBox = paintShape_ == PaintShape::Rectangle || paintShape_ == PaintShape::Ellipse;
        if (!tracker_.follow(pointer, isBox && pointer.shift) ||
            (paintShape_ == PaintShape::Flood && std::exchange(hasFlooded_, true)))
            return {};
        Map map = paintShape_ == PaintShape::Stroke ? transaction.current() : transaction.before();
        const CellRange box = rangeBetween(tracker_.first, tracker_.now);
        Result<CellPainter> painter =
            !toolSettings_.stamp
                ? CellPainter{toolSettings_.terrain}
                : stampPainter(map, *toolSettings_.stamp,
                               isBox ? Cell{box.left, box.top} : stampCorner(*toolSettings_.stamp, tracker_.first));
        if (!painter)
            return painter.error();
        painter->within = tracker_.selectionIn(open_);
        Surface& surface = map.surfaces.edit(tracker_.surface);
        const VisitRun paint = [&](CellRun run) { painter->paint(surface, run); };
        if (isBox)
            forEachRunIn(box, paintShape_ == PaintShape::Ellipse ? BrushShape::Round : BrushShape::Square,
                         toolSettings_.outlined ? toolSettings_.brushSize : 0, paint);
        else if (paintShape_ == PaintShape::Flood)
            forEachFloodedRun(transaction.before().surfaces[tracker_.surface].cells, tracker_.first, painter->within,
                              paint);
        else
            paintAlong(paintShape_ == PaintShape::Stroke ? tracker_.previous : tracker_.first, *painter, paint);
        return transaction.show(std::move(map));
    }

    void finish() override {
        EditGesture::finish();
        const double size = open_.map().surfaces[tracker_.surface].cellSize;
        open_.set(&ToolSettings::lastPainted,
                  open_.posedMap().placed(tracker_.surface).toWorld.apply(centreOf(tracker_.now, size)));
    }

private:
    void paintAlong(Cell from, const CellPainter& painter, const VisitRun& paint) const {
        CellRange last;
        for (const Cell cell : cellsAlong(from, tracker_.now))
            if (const CellRange range =
                    painter.stamp ? stampUnder(cell, painter) : brushRange(cell, toolSettings_.brushSize);
                std::exchange(last, range) != range)
                forEachRunIn(range, painter.stamp ? BrushShape::Square : toolSettings_.brushShape, 0, paint);
    }

    /// Returns the tile of the stamp that contains a cell. A stroke paints whole tiles side by side.
    static CellRange stampUnder(Cell cell, const CellPainter& painter) {
        const int width = painter.stamp->cells.width();
        const int height = painter.stamp->cells.height();
        const Cell copy =
            cellAt({(cell.x - painter.corner.x + 0.5) / width, (cell.y - painter.corner.y + 0.5) / height}, 1);
        const Cell corner{painter.corner.x + copy.x * width, painter.corner.y + copy.y * height};
        return {corner.x, corner.y, corner.x + width, corner.y + height};
    }

    OpenMap& open_;
    PaintShape paintShape_;
    CellTracker tracker_;
    ToolSettings toolSettings_;
    bool hasFlooded_ = false;
};

/// The eyedropper: a click picks a terrain, and a drag captures a stamp.
class PickGesture : public Gesture {
public:
    PickGesture(OpenMap& open, const CellTracker& tracker, Vec2 pressed)
        : open_(open), tracker_(tracker), pressed_(pressed) {}

    Result<> update(const Pointer& pointer) override {
        tracker_.follow(pointer);
        return {};
    }

    void finish() override {
        const Map& map = open_.map();
        const Surface& surface = map.surfaces[tracker_.surface];
        const auto cells =
            CellSelection::make(surface, nullptr, CellSelection::Mode::Replace, [&](const VisitRun& visit) {
                forEachRunIn(rangeBetween(tracker_.first, tracker_.now), BrushShape::Square, 0, visit);
            });
        if (!cells)
            return;
        ToolSettings settings = open_.toolSettings();
        settings.stamp =
            tracker_.first == tracker_.now ? nullptr : std::make_shared<Stamp>(copyCells(map, surface, *cells));
        if (const TerrainIndex seen =
                terrainAt(map, {tracker_.surface, toLocal(open_.posedMap(), tracker_.surface, pressed_)});
            !settings.stamp)
            settings.terrain = seen == noTerrain ? surface.cells.at(tracker_.now) : seen;
        open_.set(settings);
    }

    void draw(draw::DrawList& list, const Pointer&) const override {
        drawCells(list, open_, tracker_.surface, rangeBetween(tracker_.first, tracker_.now), BrushShape::Square);
    }

private:
    OpenMap& open_;
    CellTracker tracker_;
    Vec2 pressed_;
};

std::unique_ptr<Gesture> beginPaint(OpenMap& open, const Pointer& pointer, const char* name, PaintShape paintShape,
                                    const ToolSettings& settings) {
    const auto surface = surfaceToEdit(open, pointer.at);
    if (!surface)
        return nullptr;
    CellTracker tracker(open, *surface, pointer);
    if (pointer.secondary)
        return std::make_unique<PickGesture>(open, tracker, pointer.at);
    if (paintShape == PaintShape::Stroke && pointer.shift) {
        paintShape = PaintShape::Line;
        tracker.first = tracker.cellUnder(settings.lastPainted.value_or(pointer.at));
    }
    return std::make_unique<PaintGesture>(open, name, paintShape, tracker, settings);
}

template <PaintShape Kind>
std::unique_ptr<Gesture> pressPaint(OpenMap& open, const Pointer& pointer) {
    constexpr std::array names{"Paint", "Draw Line", "Draw Rectangle", "Draw Ellipse", "Fill"};
    return beginPaint(open, pointer, names[static_cast<std::size_t>(Kind)], Kind, open.toolSettings());
}

std::unique_ptr<Gesture> pressEraser(OpenMap& open, const Pointer& pointer) {
    ToolSettings settings = open.toolSettings();
    settings.terrain = erasedTerrain(open.map());
    settings.stamp = nullptr;
    return beginPaint(open, pointer, "Erase", PaintShape::Stroke, settings);
}

void previewStamp(draw::DrawList& list, const OpenMap& open, const Location& location, const Stamp& stamp) {
    const double size = open.map().surfaces[location.surface].cellSize;
    const Cell corner = stampCorner(stamp, cellAt(location.at, size));
    const CellRange range{corner.x, corner.y, corner.x + stamp.cells.width(), corner.y + stamp.cells.height()};
    draw::Raster picture = pictureOf(stamp, 256);
    picture.box = {{range.left * size, range.top * size}, {range.right * size, range.bottom * size}};
    draw::Layer& layer = list.emplace_back(open.posedMap().layerOn(location.surface));
    layer.opacity = 0.8;
    layer.items.emplace_back(std::move(picture));
    drawCells(list, open, location.surface, range, BrushShape::Square);
}

void previewEraser(draw::DrawList& list, const OpenMap& open, const Pointer& pointer) {
    previewCells(list, open, pointer, open.toolSettings().brushSize, open.toolSettings().brushShape);
    if (pointer.shift && open.toolSettings().lastPainted && !open.document().editing())
        drawGuide(list, {*open.toolSettings().lastPainted, pointer.at}, false);
}

void previewBrush(draw::DrawList& list, const OpenMap& open, const Pointer& pointer) {
    const auto location = open.pick(pointer.at);
    if (!location)
        return;
    if (open.toolSettings().stamp)
        previewStamp(list, open, *location, *open.toolSettings().stamp);
    else
        previewEraser(list, open, pointer);
    const char* notice = nullptr;
    const Surface& surface = open.map().surfaces[location->surface];
    if (const CellSelection* cells = open.selectedCells();
        cells && cells->isOn(surface) && !cells->contains(cellAt(location->at, surface.cellSize)))
        notice = "Paint stays in the selection. Esc deselects.";
    else if (std::ranges::any_of(surface.shapes,
                                 [&](const Shape& shape) { return contains(shape.polygon, location->at); }))
        notice = "Paint goes under this shape";
    if (notice)
        drawHint(list, pointer.at, notice);
}

} // namespace

const Tool brushTool{.id = "brush",
                     .name = "Brush",
                     .key = "B",
                     .hint =
                         "Drag to paint. Shift+click draws a line. Right-click takes up a terrain, right-drag a stamp.",
                     .press = pressPaint<PaintShape::Stroke>,
                     .preview = previewBrush};
const Tool eraserTool{.id = "eraser",
                      .name = "Eraser",
                      .key = "E",
                      .hint = "Drag to turn cells back into open ground.",
                      .press = pressEraser,
                      .preview = previewEraser};
const Tool lineTool{.id = "line",
                    .name = "Line",
                    .key = "L",
                    .hint = "Drag from end to end. Esc cancels.",
                    .press = pressPaint<PaintShape::Line>,
                    .preview = previewBrush};
const Tool fillTool{.id = "fill",
                    .name = "Fill",
                    .key = "F",
                    .hint = "Click to fill the connected cells of one terrain.",
                    .press = pressPaint<PaintShape::Flood>,
                    .preview = previewCell};
const Tool rectangleTool{.id = "rectangle",
                         .name = "Rectangle",
                         .key = "P",
                         .hint = "Drag from corner to corner. Shift makes a square.",
                         .press = pressPaint<PaintShape::Rectangle>,
                         .preview = previewCell};
const Tool ellipseTool{.id = "ellipse",
                       .name = "Ellipse",
                       .key = "C",
                       .hint = "Drag from corner to corner. Shift makes a circle.",
                       .press = pressPaint<PaintShape::Ellipse>,
                       .preview = previewCell};

} // namespace waywright::editor
