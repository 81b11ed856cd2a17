#include "tools/cell_gesture.h"

namespace waywright::editor {
namespace {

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
