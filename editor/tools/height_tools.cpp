#include "edits/heights.h"
#include "tools/cell_gesture.h"

#include <waywright/map/height_field.h>

namespace waywright::editor {
namespace {

enum class HeightMode { Raise, Smooth, Level };

/// One stroke of a height brush. `amount` is the step to raise by, or the height to level to.
class HeightStroke : public EditGesture {
public:
    HeightStroke(OpenMap& open, const char* name, HeightMode how, const CellTracker& tracker, double amount)
        : EditGesture(open.document(), name), open_(open), how_(how), tracker_(tracker), amount_(amount) {}

    Result<> update(const Pointer& pointer) override {
        if (!tracker_.follow(pointer))
            return {};
        Map map = transaction.current();
        Surface& surface = map.surfaces.edit(tracker_.surface);
        const int size = open_.toolSettings().heightBrushSize;
        const std::vector<Cell> cells = cellsAlong(tracker_.previous, tracker_.now);
        // A wide brush does not need a dab at every cell of the stroke.
        for (int index = static_cast<int>(cells.size()) - 1; index >= (cells.size() > 1 ? 1 : 0);
             index -= 1 + size / 8) {
            const HeightBrush brush{cells[index], size, tracker_.selectionIn(open_)};
            if (how_ == HeightMode::Raise)
                raiseGround(surface, transaction.before().surfaces[tracker_.surface], brush, amount_);
            else if (how_ == HeightMode::Smooth)
                smoothGround(surface, brush);
            else
                levelGround(surface, brush, amount_);
        }
        return transaction.show(std::move(map));
    }

private:
    OpenMap& open_;
    HeightMode how_;
    CellTracker tracker_;
    double amount_;
};

template <HeightMode How>
std::unique_ptr<Gesture> pressHeight(OpenMap& open, const Pointer& pointer) {
    const auto index = surfaceToEdit(open, pointer.at);
    if (!index)
        return nullptr;
    const CellTracker tracker(open, *index, pointer);
    if (How == HeightMode::Raise) {
        const bool lowers = pointer.secondary || pointer.shift;
        return std::make_unique<HeightStroke>(open, lowers ? "Lower Ground" : "Raise Ground", How, tracker,
                                              (lowers ? -1 : 1) * open.toolSettings().heightStep);
    }
    const Surface& surface = open.map().surfaces[*index];
    return std::make_unique<HeightStroke>(
        open, How == HeightMode::Smooth ? "Smooth Ground" : "Level Ground", How, tracker,
        HeightField(surface, open.map().maxSlope).heightAt(centreOf(tracker.now, surface.cellSize)));
}

void previewHeight(draw::DrawList& list, const OpenMap& open, const Pointer& pointer) {
    previewCells(list, open, pointer, open.toolSettings().heightBrushSize, BrushShape::Round);
}

} // namespace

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

} // namespace waywright::editor
