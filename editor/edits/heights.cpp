#include "edits/heights.h"

#include "edits/rasters.h"

#include <numbers>

namespace waywright::editor {
namespace {

float heightOf(const Surface& surface, Cell cell) {
    return surface.heights.empty() ? 0 : surface.heights.at(cell);
}

/// Sets each height under the brush to `change(cell, strength)`. The strength is 1 in the middle and 0 at the rim.
template <class Reshape>
void applyBrush(Surface& surface, const HeightBrush& brush, Reshape change) {
    const CellRange range = brushRange(brush.middle, brush.size);
    const Vec2 middle{(range.left + range.right) / 2.0, (range.top + range.bottom) / 2.0};
    forEachRunIn(range, BrushShape::Round, 0, [&](CellRun run) {
        for (Cell cell{run.left, run.y}; cell.x < run.right; ++cell.x) {
            if (!surface.cells.contains(cell) || (brush.within && !brush.within->contains(cell)))
                continue;
            const double away = std::min(1.0, 2 * distance(centreOf(cell, 1), middle) / (brush.size + 1));
            const double exact = change(cell, (1 + std::cos(away * std::numbers::pi)) / 2);
            const auto height = static_cast<float>(std::round(exact * 1000) / 1000);
            if (height == heightOf(surface, cell))
                continue;
            if (surface.heights.empty())
                surface.heights = {surface.cells.width(), surface.cells.height()};
            surface.heights.set(cell, height);
        }
    });
}

} // namespace

void raiseGround(Surface& surface, const Surface& atStart, const HeightBrush& brush, double step) {
    applyBrush(surface, brush, [&](Cell cell, double strength) {
        const double wanted = heightOf(atStart, cell) + step * strength;
        const double now = heightOf(surface, cell);
        return step > 0 ? std::max(now, wanted) : std::min(now, wanted);
    });
}

void smoothGround(Surface& surface, const HeightBrush& brush) {
    const Surface before = surface;
    applyBrush(surface, brush, [&](Cell cell, double strength) {
        double sum = 0;
        for (const int down : {-1, 0, 1})
            for (const int across : {-1, 0, 1}) {
                const Cell next{cell.x + across, cell.y + down};
                sum += heightOf(before, before.cells.contains(next) ? next : cell);
            }
        return std::lerp(static_cast<double>(heightOf(before, cell)), sum / 9, strength);
    });
}

void levelGround(Surface& surface, const HeightBrush& brush, double height) {
    applyBrush(surface, brush, [&](Cell cell, double strength) {
        return std::lerp(static_cast<double>(heightOf(surface, cell)), height, std::min(1.0, 3 * strength));
    });
}

} // namespace waywright::editor
