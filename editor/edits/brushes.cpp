#include "edits/brushes.h"

#include <waywright/map/slopes.h>

#include <numbers>

namespace waywright::editor {
namespace {

CellRun rowOf(const CellRange& range, BrushShape shape, int y) {
    if (y < range.top || y >= range.bottom || range.empty())
        return {y, 0, 0};
    const int width = range.right - range.left;
    const double height = range.bottom - range.top;
    const double down = (2 * (y - range.top) + 1) / height - 1;
    // The extra 0.15 makes a round brush of three cells a cross instead of a square.
    const double outside = width * (1 - std::sqrt(1 - down * down)) / 2 + 0.15;
    const int inset =
        shape == BrushShape::Round ? std::min(static_cast<int>(std::lround(outside)), (width - 1) / 2) : 0;
    return {y, range.left + inset, range.right - inset};
}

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

CellRange rangeBetween(Cell one, Cell other) {
    return {std::min(one.x, other.x), std::min(one.y, other.y), std::max(one.x, other.x) + 1,
            std::max(one.y, other.y) + 1};
}

CellRange brushRange(Cell middle, int size) {
    const Cell corner{middle.x - (size - 1) / 2, middle.y - (size - 1) / 2};
    return {corner.x, corner.y, corner.x + size, corner.y + size};
}

std::vector<Cell> cellsAlong(Cell from, Cell to) {
    const std::int64_t columns = std::abs(to.x - from.x);
    const std::int64_t rows = std::abs(to.y - from.y);
    std::vector cells{from};
    for (Cell cell = from; cell != to; cells.push_back(cell))
        // Cross whichever cell border the line between the two centres meets first.
        if ((2 * std::abs(cell.x - from.x) + 1) * rows < (2 * std::abs(cell.y - from.y) + 1) * columns)
            cell.x += to.x > from.x ? 1 : -1;
        else
            cell.y += to.y > from.y ? 1 : -1;
    return cells;
}

void forEachRunIn(const CellRange& range, BrushShape shape, int border, const VisitRun& visit) {
    for (int y = range.top; y < range.bottom; ++y) {
        const CellRun row = rowOf(range, shape, y);
        // Keep the hole `border` cells from the rows above and below, so that a slanted outline has no gaps.
        const CellRun above = rowOf(range, shape, y - border);
        const CellRun below = rowOf(range, shape, y + border);
        const int left = std::max({row.left + border, above.left, below.left});
        const int right = std::min({row.right - border, above.right, below.right});
        if (border > 0 && left < right) {
            visit({y, row.left, left});
            visit({y, right, row.right});
        } else {
            visit(row);
        }
    }
}

void forEachFloodedRun(const CellGrid<TerrainIndex>& grid, Cell seed, const CellSelection* within,
                       const VisitRun& visit) {
    if (!grid.contains(seed))
        return;
    const TerrainIndex wanted = grid.at(seed);
    // Rows are copied when the fill first reaches them, and filled cells are overwritten with `noTerrain`.
    std::vector<std::vector<TerrainIndex>> rows(grid.height());
    const auto rowAt = [&](int y) -> std::vector<TerrainIndex>& {
        if (rows[y].empty()) {
            rows[y].resize(grid.width());
            grid.readRow({0, y}, rows[y]);
            for (int x = 0; within && x < grid.width(); ++x)
                rows[y][x] = within->contains({x, y}) ? rows[y][x] : noTerrain;
        }
        return rows[y];
    };
    for (std::vector<CellRun> open{{seed.y, seed.x, seed.x + 1}}; !open.empty();) {
        const CellRun searched = open.back();
        open.pop_back();
        if (searched.y < 0 || searched.y >= grid.height())
            continue;
        std::vector<TerrainIndex>& row = rowAt(searched.y);
        for (int x = searched.left; x < searched.right; ++x) {
            if (row[x] != wanted)
                continue;
            int left = x;
            while (left > 0 && row[left - 1] == wanted)
                --left;
            while (x < grid.width() && row[x] == wanted)
                ++x;
            std::fill(row.begin() + left, row.begin() + x, noTerrain);
            visit({searched.y, left, x});
            open.push_back({searched.y - 1, left, x});
            open.push_back({searched.y + 1, left, x});
        }
    }
}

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
