#include "tools/painting.h"

namespace waywright::editor {
namespace {

void paintStroke(TerrainGrid& grid, const PaintGesture::Drag& drag) {
    paintLine(grid, drag.previous, drag.now, drag.brushSize, drag.terrain);
}

/// Plain ground, or failing that the first terrain that the default agent type can use.
TerrainIndex erasedTerrain(const Map& map) {
    if (const auto ground = indexOfId(map.terrains, "ground"))
        return static_cast<TerrainIndex>(*ground);
    for (std::size_t index = 0; index < map.terrains.size(); ++index)
        if (map.terrains[index].cheapest(map.agentTypes.front().modes))
            return static_cast<TerrainIndex>(index);
    return 0;
}

std::unique_ptr<Gesture> pressBrush(OpenMap& open, const Pointer& pointer) {
    return PaintGesture::begin(open, pointer, {"Paint", true, paintStroke}, open.choices().terrain);
}

std::unique_ptr<Gesture> pressEraser(OpenMap& open, const Pointer& pointer) {
    return PaintGesture::begin(open, pointer, {"Erase", true, paintStroke}, erasedTerrain(open.map()));
}

} // namespace

const Tool brushTool{.id = "brush",
                     .name = "Brush",
                     .key = "B",
                     .hint = "Drag to paint. Right-click takes up a terrain.",
                     .press = pressBrush,
                     .preview = previewBrush};

const Tool eraserTool{.id = "eraser",
                      .name = "Eraser",
                      .key = "E",
                      .hint = "Drag to turn cells back into open ground.",
                      .press = pressEraser,
                      .preview = previewBrush};

} // namespace waywright::editor
