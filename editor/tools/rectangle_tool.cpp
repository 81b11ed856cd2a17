#include "tools/painting.h"

namespace waywright::editor {
namespace {

void paintRectangle(TerrainGrid& grid, const PaintGesture::Drag& drag) {
    const auto [left, right] = std::minmax(drag.first.x, drag.now.x);
    const auto [top, bottom] = std::minmax(drag.first.y, drag.now.y);
    paintRange(grid, {left, top, right + 1, bottom + 1}, drag.terrain);
}

std::unique_ptr<Gesture> pressRectangle(OpenMap& open, const Pointer& pointer) {
    return PaintGesture::begin(open, pointer, {"Draw Rectangle", false, paintRectangle}, open.choices().terrain);
}

} // namespace

const Tool rectangleTool{.id = "rectangle",
                         .name = "Rectangle",
                         .key = "P",
                         .hint = "Drag from corner to corner. Esc cancels.",
                         .press = pressRectangle,
                         .preview = previewCell};

} // namespace waywright::editor
