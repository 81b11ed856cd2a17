#include "document/point_info.h"
#include "edits/brushes.h"
#include "edits/stamps.h"
#include "tools/snapping.h"

#include <waywright/map/height_field.h>
#include <waywright/map/slopes.h>

namespace waywright::editor {
namespace {

/// Tracks the cell under the pointer, on the surface where the gesture began.
class CellTracker {
public:
    CellTracker(const OpenMap& open, SurfaceIndex index, const Pointer& pointer)
        : surface(index), toWorld_(open.posedMap().placed(index).toWorld),
          cellSize_(open.map().surfaces[index].cellSize) {
        const auto& cells = open.map().surfaces[index].cells;
        // Clamp the pointer, or one far off the map would rasterise millions of invisible cells.
        const int margin = 64 + std::max(cells.width(), cells.height());
        reach_ = {-margin, -margin, cells.width() + margin, cells.height() + margin};
        first = previous = now = cellUnder(pointer.at);
    }

    Cell cellUnder(Vec2 point) const {
        const Cell cell = cellAt(toWorld_.unapply(point), cellSize_);
        return {std::clamp(cell.x, reach_.left, reach_.right), std::clamp(cell.y, reach_.top, reach_.bottom)};
    }

    /// Returns true on the first call and when the cell changes. `square` constrains `first` and `now` to a square.
    bool follow(const Pointer& pointer, bool square = false) {
        previous = std::exchange(now, cellUnder(pointer.at));
        if (const int side = std::max(std::abs(now.x - first.x), std::abs(now.y - first.y)); square)
            now = {first.x + (now.x < first.x ? -side : side), first.y + (now.y < first.y ? -side : side)};
        return std::exchange(isNew_, false) || now != previous;
    }

    /// Returns the selected cells if they are on this surface, and otherwise null.
    const CellSelection* selectionIn(const OpenMap& open) const {
        const CellSelection* cells = open.selectedCells();
        return cells && cells->isOn(open.map().surfaces[surface]) ? cells : nullptr;
    }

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

/// Outlines the cells that a brush at the pointer would cover.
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

enum class HeightMode { Raise, Smooth, Level };

/// Begins a stroke of a height brush. `amount` is the step to raise by, or the height to level to.
std::unique_ptr<Gesture> strokeHeights(OpenMap& open, const char* name, HeightMode how, CellTracker tracker,
                                       double amount) {
    return std::make_unique<EditDrag>(open, name, [=, &open](Transaction& transaction, const Pointer& pointer) mutable {
        if (!tracker.follow(pointer))
            return Result<>();
        Map map = transaction.current();
        Surface& surface = map.surfaces.edit(tracker.surface);
        const int size = open.toolSettings().heightBrushSize;
        const std::vector<Cell> cells = cellsAlong(tracker.previous, tracker.now);
        // A wide brush does not need a dab at every cell of the stroke.
        for (int index = static_cast<int>(cells.size()) - 1; index >= (cells.size() > 1 ? 1 : 0);
             index -= 1 + size / 8) {
            const HeightBrush brush{cells[index], size, tracker.selectionIn(open)};
            if (how == HeightMode::Raise)
                raiseGround(surface, transaction.before().surfaces[tracker.surface], brush, amount);
            else if (how == HeightMode::Smooth)
                smoothGround(surface, brush);
            else
                levelGround(surface, brush, amount);
        }
        return transaction.show(std::move(map));
    });
}

template <HeightMode How>
std::unique_ptr<Gesture> pressHeight(OpenMap& open, const Pointer& pointer) {
    const auto index = surfaceToEdit(open, pointer.at);
    if (!index)
        return nullptr;
    const CellTracker tracker(open, *index, pointer);
    if (How == HeightMode::Raise) {
        const bool lowers = pointer.secondary || pointer.shift;
        return strokeHeights(open, lowers ? "Lower Ground" : "Raise Ground", How, tracker,
                             (lowers ? -1 : 1) * open.toolSettings().heightStep);
    }
    const Surface& surface = open.map().surfaces[*index];
    return strokeHeights(open, How == HeightMode::Smooth ? "Smooth Ground" : "Level Ground", How, tracker,
                         HeightField(surface, open.map().maxSlope).heightAt(centreOf(tracker.now, surface.cellSize)));
}

void previewHeight(draw::DrawList& list, const OpenMap& open, const Pointer& pointer) {
    previewCells(list, open, pointer, open.toolSettings().heightBrushSize, BrushShape::Round);
}

void selectCells(OpenMap& open, SurfaceIndex surface, const Pointer& pressed,
                 const std::function<void(const VisitRun&)>& source) {
    using enum CellSelection::Mode;
    const auto mode = pressed.shift && pressed.ctrl ? Intersect
                      : pressed.shift               ? Add
                      : pressed.ctrl                ? Subtract
                                                    : Replace;
    open.set(&ToolSettings::cells,
             CellSelection::make(open.map().surfaces[surface], open.selectedCells(), mode, source));
    open.select({});
}

/// Drags out a rectangle of cells to select.
class RangeSelection : public Gesture {
public:
    RangeSelection(OpenMap& open, SurfaceIndex surface, const Pointer& pressed)
        : open_(open), tracker_(open, surface, pressed), pressed_(pressed) {}

    Result<> update(const Pointer& pointer) override {
        tracker_.follow(pointer);
        isEmpty_ = isEmpty_ && !hasDragged(pointer, pressed_.at) && !pressed_.shift && !pressed_.ctrl;
        return {};
    }

    void finish() override {
        selectCells(open_, tracker_.surface, pressed_, [&](const VisitRun& visit) {
            if (!isEmpty_)
                forEachRunIn(rangeBetween(tracker_.first, tracker_.now), BrushShape::Square, 0, visit);
        });
    }

    void draw(draw::DrawList& list, const Pointer& pointer) const override {
        const CellRange range = rangeBetween(tracker_.first, tracker_.now);
        drawCells(list, open_, tracker_.surface, range, BrushShape::Square);
        list.back().items.emplace_back(draw::Label{
            pointer.at, std::to_string(range.right - range.left) + " × " + std::to_string(range.bottom - range.top),
            24});
    }

private:
    OpenMap& open_;
    CellTracker tracker_;
    Pointer pressed_;
    bool isEmpty_ = true; ///< A plain click only deselects.
};

std::unique_ptr<Gesture> pressRange(OpenMap& open, const Pointer& pointer) {
    const auto surface = surfaceToEdit(open, pointer.at);
    if (pointer.secondary)
        open.set(&ToolSettings::cells, nullptr);
    return surface && !pointer.secondary ? std::make_unique<RangeSelection>(open, *surface, pointer) : nullptr;
}

std::unique_ptr<Gesture> pressWand(OpenMap& open, const Pointer& pointer) {
    if (pointer.secondary)
        open.set(&ToolSettings::cells, nullptr);
    else if (const auto surface = surfaceToEdit(open, pointer.at))
        selectCells(open, *surface, pointer, [&](const VisitRun& visit) {
            forEachFloodedRun(open.map().surfaces[*surface].cells, CellTracker(open, *surface, pointer).now, nullptr,
                              visit);
        });
    return nullptr;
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

const Tool raiseTool{.id = "raise",
                     .name = "Raise Ground",
                     .key = "H",
                     .hint = "Drag to raise the ground. Right-drag or Shift lowers it.",
                     .press = pressHeight<HeightMode::Raise>,
                     .preview = previewHeight};
const Tool smoothTool{.id = "smooth",
                      .name = "Smooth Ground",
                      .key = "Shift+H",
                      .hint = "Drag to and fro to soften slopes.",
                      .press = pressHeight<HeightMode::Smooth>,
                      .preview = previewHeight};
const Tool levelTool{.id = "level",
                     .name = "Level Ground",
                     .key = "J",
                     .hint = "Drag to spread the height at which you press.",
                     .press = pressHeight<HeightMode::Level>,
                     .preview = previewHeight};

const Tool cellSelectTool{.id = "select-cells",
                          .name = "Select Cells",
                          .key = "R",
                          .hint = "Drag a rectangle of cells. Shift adds, Ctrl subtracts, both intersect.",
                          .press = pressRange,
                          .preview = previewCell};
const Tool wandTool{.id = "wand",
                    .name = "Magic Wand",
                    .key = "W",
                    .hint = "Click to select the connected cells of one terrain. Shift adds, Ctrl subtracts.",
                    .press = pressWand,
                    .preview = previewCell};

} // namespace waywright::editor
