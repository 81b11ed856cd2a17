#include "bake_input.h"
#include "cliffs.h"
#include "noding.h"
#include "overlay.h"

namespace waywright::detail {
namespace {

/// The shapes and cuts that overlap a window, with a lookup of the topmost area type at a point.
class CoveringPolygons {
public:
    CoveringPolygons(const BakeInput& input, const Box& window) : input_(input), cells_(input.map, input.surface) {
        for (const std::uint32_t index : input.shapes.overlapping(window)) {
            const Shape& shape = input.surface.shapes[index];
            polygons_.push_back({&shape.polygon, input.areaTypeFor(shape.terrain)});
        }
        for (const Cut& cut : input.cuts)
            if (cut.bounds.overlaps(window))
                polygons_.push_back({&cut.polygon, blocked});
        index_ = BoxIndex(window, polygons_.size());
        for (std::uint32_t index = 0; index < polygons_.size(); ++index)
            index_.set(index, Box::around(*polygons_[index].polygon));
    }

    bool empty() const { return polygons_.empty() && input_.surface.outline.empty(); }

    template <class Visit>
    void forEachEdge(Visit visit) const {
        const auto visitAll = [&](const Polygon& polygon) {
            for (std::size_t index = 0; index < polygon.size(); ++index)
                visit(edgeOf(polygon, index));
        };
        visitAll(input_.surface.outline);
        for (const Entry& entry : polygons_)
            visitAll(*entry.polygon);
    }

    AreaType areaTypeAt(Vec2 point) const {
        const Surface& surface = input_.surface;
        const Cell cell = cellAt(point, surface.cellSize);
        if (!surface.cells.contains(cell) || (!surface.outline.empty() && !contains(surface.outline, point)))
            return blocked;
        std::optional<std::uint32_t> top;
        index_.forEachAt(point, [&](std::uint32_t index) {
            if (index > top && contains(*polygons_[index].polygon, point))
                top = index;
        });
        return top ? polygons_[*top].areaType : input_.areaTypeFor(cells_.at(cell));
    }

private:
    struct Entry {
        const Polygon* polygon;
        AreaType areaType;
    };

    const BakeInput& input_;
    SlopedCells cells_;
    std::vector<Entry> polygons_;
    BoxIndex index_;
};

/// Clips a segment so that its cut ends lie exactly on the window's edge.
std::optional<Segment> clipToWindow(const Segment& segment, const Box& window, double snap) {
    const auto fractions = clip(segment, window);
    if (!fractions)
        return std::nullopt;
    Segment inside{fractions->first == 0 ? segment.a : segment.at(fractions->first),
                   fractions->second == 1 ? segment.b : segment.at(fractions->second)};
    for (Vec2* end : {&inside.a, &inside.b})
        for (const auto axis : {&Vec2::x, &Vec2::y})
            for (const double edge : {window.min.*axis, window.max.*axis})
                if (std::abs(end->*axis - edge) <= snap)
                    end->*axis = edge;
    return Segment{window.clamp(inside.a), window.clamp(inside.b)};
}

} // namespace

Outline traceGround(const BakeInput& input, const Box& window) {
    const Surface& surface = input.surface;
    const Cell first = cellAt(window.min, surface.cellSize);
    const Cell last = cellAt(window.max, surface.cellSize);
    const CellRange range{std::max(first.x - 1, 0), std::max(first.y - 1, 0),
                          std::min(last.x + 2, surface.cells.width()), std::min(last.y + 2, surface.cells.height())};
    Outline cells = traceCells(input, range);
    const Cliffs cliffs(input);
    const std::vector<Segment> cliffLines = cliffs.linesIn(range);
    const CoveringPolygons polygons(input, window);
    const Box grid = surface.gridBounds();
    if (polygons.empty() && cliffLines.empty() && window.contains(grid.min) && window.contains(grid.max))
        return cells;

    Noder noder(window, input.snap());
    const auto add = [&](const Segment& segment, bool isNoded) {
        if (const auto inside = clipToWindow(segment, window, input.snap()))
            noder.add(*inside, isNoded);
    };
    for (const Border& border : cells.borders)
        add({cells.points[border.tail], cells.points[border.head]}, true);
    // A shape may open ground over blocked cells, up to the grid's edge.
    const Polygon gridCorners = cornersOf(grid);
    for (std::size_t side = 0; side < gridCorners.size(); ++side)
        add(edgeOf(gridCorners, side), false);
    polygons.forEachEdge([&](const Segment& edge) { add(edge, false); });
    for (const Segment& line : cliffLines)
        add(line, false);

    const std::vector<Noder::Link> links = noder.finish();
    Outline outline = overlay(
        window, noder.points(), links, [&](Vec2 point) { return cliffs.areaTypeAt(polygons.areaTypeAt(point), point); },
        [&](const Segment& line) { return cliffs.blocks(line); });
    straighten(outline, input.tolerance());
    return outline;
}

} // namespace waywright::detail
