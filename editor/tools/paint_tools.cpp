#include "document/spot.h"
#include "edits/stamps.h"
#include "tools/cell_gesture.h"

#include <waywright/map/slopes.h>

namespace waywright::editor {
namespace {

enum class Figure { Stroke, Line, Rectangle, Ellipse, Flood };

Cell stampCorner(const Stamp& stamp, Cell middle) {
    return {middle.x - (stamp.cells.width() - 1) / 2, middle.y - (stamp.cells.height() - 1) / 2};
}

/// Paints cells with the tool settings as they were at the press.
class PaintGesture : public EditGesture {
public:
    PaintGesture(OpenMap& open, const char* name, Figure figure, const CellTracker& tracker, Choices choices)
        : EditGesture(open.document(), name), open_(open), figure_(figure), tracker_(tracker),
          choices_(std::move(choices)) {}

    Result<> update(const Pointer& pointer) override {
        const bool isBox = figure_ == Figure::Rectangle || figure_ == Figure::Ellipse;
        if (!tracker_.follow(pointer, isBox && pointer.shift) ||
            (figure_ == Figure::Flood && std::exchange(hasFlooded_, true)))
            return {};
        Map map = figure_ == Figure::Stroke ? transaction.current() : transaction.before();
        const CellRange box = rangeBetween(tracker_.first, tracker_.now);
        Result<Ink> ink = !choices_.stamp
                              ? Ink{choices_.terrain}
                              : inkOf(map, *choices_.stamp,
                                      isBox ? Cell{box.left, box.top} : stampCorner(*choices_.stamp, tracker_.first));
        if (!ink)
            return ink.error();
        ink->within = tracker_.selectionIn(open_);
        Surface& surface = map.surfaces.edit(tracker_.surface);
        const VisitRun paint = [&](CellRun run) { ink->paint(surface, run); };
        if (isBox)
            forEachRunIn(box, figure_ == Figure::Ellipse ? BrushShape::Round : BrushShape::Square,
                         choices_.outlined ? choices_.brushSize : 0, paint);
        else if (figure_ == Figure::Flood)
            forEachFloodedRun(transaction.before().surfaces[tracker_.surface].cells, tracker_.first, ink->within,
                              paint);
        else
            paintAlong(figure_ == Figure::Stroke ? tracker_.previous : tracker_.first, *ink, paint);
        return transaction.show(std::move(map));
    }

    void finish() override {
        EditGesture::finish();
        const double size = open_.map().surfaces[tracker_.surface].cellSize;
        open_.set(&Choices::lastPainted,
                  open_.posedMap().placed(tracker_.surface).toWorld.apply(centreOf(tracker_.now, size)));
    }

private:
    void paintAlong(Cell from, const Ink& ink, const VisitRun& paint) const {
        CellRange last;
        for (const Cell cell : cellsAlong(from, tracker_.now))
            if (const CellRange range = ink.stamp ? stampUnder(cell, ink) : brushRange(cell, choices_.brushSize);
                std::exchange(last, range) != range)
                forEachRunIn(range, ink.stamp ? BrushShape::Square : choices_.brushShape, 0, paint);
    }

    /// Returns the tile of the stamp that contains a cell. A stroke paints whole tiles side by side.
    static CellRange stampUnder(Cell cell, const Ink& ink) {
        const int width = ink.stamp->cells.width();
        const int height = ink.stamp->cells.height();
        const Cell copy = cellAt({(cell.x - ink.corner.x + 0.5) / width, (cell.y - ink.corner.y + 0.5) / height}, 1);
        const Cell corner{ink.corner.x + copy.x * width, ink.corner.y + copy.y * height};
        return {corner.x, corner.y, corner.x + width, corner.y + height};
    }

    OpenMap& open_;
    Figure figure_;
    CellTracker tracker_;
    Choices choices_;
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
        Choices choices = open_.choices();
        choices.stamp =
            tracker_.first == tracker_.now ? nullptr : std::make_shared<Stamp>(copyCells(map, surface, *cells));
        if (const TerrainIndex seen =
                terrainAt(map, {tracker_.surface, toLocal(open_.posedMap(), tracker_.surface, pressed_)});
            !choices.stamp)
            choices.terrain = seen == noTerrain ? surface.cells.at(tracker_.now) : seen;
        open_.set(choices);
    }

    void draw(draw::DrawList& list, const Pointer&) const override {
        drawCells(list, open_, tracker_.surface, rangeBetween(tracker_.first, tracker_.now), BrushShape::Square);
    }

private:
    OpenMap& open_;
    CellTracker tracker_;
    Vec2 pressed_;
};

std::unique_ptr<Gesture> beginPaint(OpenMap& open, const Pointer& pointer, const char* name, Figure figure,
                                    const Choices& choices) {
    const auto surface = surfaceToEdit(open, pointer.at);
    if (!surface)
        return nullptr;
    CellTracker tracker(open, *surface, pointer);
    if (pointer.secondary)
        return std::make_unique<PickGesture>(open, tracker, pointer.at);
    if (figure == Figure::Stroke && pointer.shift) {
        figure = Figure::Line;
        tracker.first = tracker.cellUnder(choices.lastPainted.value_or(pointer.at));
    }
    return std::make_unique<PaintGesture>(open, name, figure, tracker, choices);
}

template <Figure Kind>
std::unique_ptr<Gesture> pressPaint(OpenMap& open, const Pointer& pointer) {
    constexpr std::array names{"Paint", "Draw Line", "Draw Rectangle", "Draw Ellipse", "Fill"};
    return beginPaint(open, pointer, names[static_cast<std::size_t>(Kind)], Kind, open.choices());
}

std::unique_ptr<Gesture> pressEraser(OpenMap& open, const Pointer& pointer) {
    Choices choices = open.choices();
    choices.terrain = erasedTerrain(open.map());
    choices.stamp = nullptr;
    return beginPaint(open, pointer, "Erase", Figure::Stroke, choices);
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
    previewCells(list, open, pointer, open.choices().brushSize, open.choices().brushShape);
    if (pointer.shift && open.choices().lastPainted && !open.document().editing())
        drawGuide(list, {*open.choices().lastPainted, pointer.at}, false);
}

void previewBrush(draw::DrawList& list, const OpenMap& open, const Pointer& pointer) {
    const auto location = open.pick(pointer.at);
    if (!location)
        return;
    if (open.choices().stamp)
        previewStamp(list, open, *location, *open.choices().stamp);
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
                     .press = pressPaint<Figure::Stroke>,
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
                    .press = pressPaint<Figure::Line>,
                    .preview = previewBrush};
const Tool fillTool{.id = "fill",
                    .name = "Fill",
                    .key = "F",
                    .hint = "Click to fill the connected cells of one terrain.",
                    .press = pressPaint<Figure::Flood>,
                    .preview = previewCell};
const Tool rectangleTool{.id = "rectangle",
                         .name = "Rectangle",
                         .key = "P",
                         .hint = "Drag from corner to corner. Shift makes a square.",
                         .press = pressPaint<Figure::Rectangle>,
                         .preview = previewCell};
const Tool ellipseTool{.id = "ellipse",
                       .name = "Ellipse",
                       .key = "C",
                       .hint = "Drag from corner to corner. Shift makes a circle.",
                       .press = pressPaint<Figure::Ellipse>,
                       .preview = previewCell};

} // namespace waywright::editor
