#include "tools/painting.h"

namespace waywright::editor {
namespace {

/// Spreads across cell sides and not corners, as agents do.
void flood(TerrainGrid& grid, const PaintGesture::Drag& drag) {
    if (!grid.contains(drag.first) || grid.at(drag.first) == drag.terrain)
        return;
    const TerrainIndex replaced = grid.at(drag.first);
    const auto isReplaced = [&](Cell cell) { return grid.contains(cell) && grid.at(cell) == replaced; };
    for (std::vector<Cell> seeds{drag.first}; !seeds.empty();) {
        Cell cell = seeds.back();
        seeds.pop_back();
        if (!isReplaced(cell))
            continue;
        while (isReplaced({cell.x - 1, cell.y}))
            --cell.x;
        for (const int left = cell.x; isReplaced(cell); ++cell.x) {
            grid.set(cell, drag.terrain);
            for (const int y : {cell.y - 1, cell.y + 1})
                if (isReplaced({cell.x, y}) && (cell.x == left || !isReplaced({cell.x - 1, y})))
                    seeds.push_back({cell.x, y});
        }
    }
}

std::unique_ptr<Gesture> pressFill(OpenMap& open, const Pointer& pointer) {
    return PaintGesture::begin(open, pointer, {"Fill", true, flood}, open.choices().terrain);
}

} // namespace

const Tool fillTool{.id = "fill",
                    .name = "Fill",
                    .key = "F",
                    .hint = "Click to fill the connected cells of one terrain.",
                    .press = pressFill,
                    .preview = previewCell};

} // namespace waywright::editor
