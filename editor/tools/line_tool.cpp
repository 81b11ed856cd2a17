#include "tools/painting.h"

namespace waywright::editor {
namespace {

void paintStraight(TerrainGrid& grid, const PaintGesture::Drag& drag) {
    paintLine(grid, drag.first, drag.now, drag.brushSize, drag.terrain);
}

std::unique_ptr<Gesture> pressLine(OpenMap& open, const Pointer& pointer) {
    return PaintGesture::begin(open, pointer, {"Draw Line", false, paintStraight}, open.choices().terrain);
}

} // namespace

const Tool lineTool{.id = "line",
                    .name = "Line",
                    .key = "L",
                    .hint = "Drag from end to end. Esc cancels.",
                    .press = pressLine,
                    .preview = previewBrush};

} // namespace waywright::editor
