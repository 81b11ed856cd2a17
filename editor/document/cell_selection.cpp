#include "document/cell_selection.h"

namespace waywright::editor {
namespace {

using Row = std::vector<std::uint8_t>;

/// Calls `visit(first, end)` for each run of consecutive x for which `holds(x)` is true.
template <class Holds, class Visit>
void forEachSpan(int width, Holds holds, Visit visit) {
    for (int x = 0; x < width; ++x)
        if (const int first = x; holds(x)) {
            while (x < width && holds(x))
                ++x;
            visit(first, x);
        }
}

/// Computes the outline and the exact bounds of a selection that lies within `range`.
void trace(CellSelection& selection, const CellRange& range) {
    const int width = range.right - range.left;
    const auto corner = [&](int x, int y) { return Vec2{static_cast<double>(range.left + x), static_cast<double>(y)}; };
    // A clear cell at each end of a row closes the outline there.
    Row above(width + 2);
    Row row(width + 2);
    std::vector<int> edgeTops(width + 1);
    for (int y = range.top; y <= range.bottom; ++y, std::swap(above, row)) {
        std::ranges::fill(row, 0);
        if (y < range.bottom)
            selection.mask.readRow({range.left, y}, std::span(row).subspan(1, width));
        if (row == above)
            continue;
        forEachSpan(
            width, [&](int x) { return row[x + 1] != above[x + 1]; },
            [&](int left, int right) {
                selection.outline.push_back({corner(left, y), corner(right, y)});
            });
        for (int x = 0; x <= width; ++x)
            if (const bool was = above[x] != above[x + 1], is = row[x] != row[x + 1]; is && !was)
                edgeTops[x] = y;
            else if (was && !is)
                selection.outline.push_back({corner(x, edgeTops[x]), corner(x, y)});
    }
    Box box;
    for (const Segment& edge : selection.outline)
        box.add(Box::around(edge.a, edge.b));
    const Cell first = cellAt(box.min, 1);
    const Cell last = cellAt(box.max, 1);
    selection.bounds = {first.x, first.y, last.x, last.y};
}

} // namespace

std::shared_ptr<const CellSelection> CellSelection::make(const Surface& surface, const CellSelection* before, Mode mode,
                                                         const std::function<void(const VisitRun&)>& source) {
    const int width = surface.cells.width();
    const int height = surface.cells.height();
    CellSelection made{surface.id, {width, height}, {width, height, 0, 0}};
    const bool builds = before && before->isOn(surface) && mode != Mode::Replace;
    if (builds && mode != Mode::Intersect)
        std::tie(made.mask, made.bounds) = std::tie(before->mask, before->bounds);
    CellRange& range = made.bounds;
    Row row;
    source([&](CellRun run) {
        run = {run.y, std::max(run.left, 0), std::min(run.right, width)};
        if (run.y < 0 || run.y >= height || run.left >= run.right)
            return;
        row.assign(run.right - run.left, mode == Mode::Subtract ? 0 : 1);
        if (builds && mode == Mode::Intersect)
            before->mask.readRow({run.left, run.y}, row);
        made.mask.writeRow({run.left, run.y}, row);
        range = {std::min(range.left, run.left), std::min(range.top, run.y), std::max(range.right, run.right),
                 std::max(range.bottom, run.y + 1)};
    });
    if (!range.empty())
        trace(made, CellRange(range));
    return made.outline.empty() ? nullptr : std::make_shared<const CellSelection>(std::move(made));
}

bool CellSelection::isOn(const Surface& other) const {
    return other.id == surface && other.cells.width() == mask.width() && other.cells.height() == mask.height();
}

void CellSelection::forEachRun(const VisitRun& visit) const {
    Row row(bounds.right - bounds.left);
    for (int y = bounds.top; y < bounds.bottom; ++y) {
        mask.readRow({bounds.left, y}, row);
        forEachSpan(
            bounds.right - bounds.left, [&](int x) { return row[x] != 0; },
            [&](int left, int right) {
                visit({y, bounds.left + left, bounds.left + right});
            });
    }
}

} // namespace waywright::editor
