#include "edits/rasters.h"

#include <waywright/map/slopes.h>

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

} // namespace waywright::editor
