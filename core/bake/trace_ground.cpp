#include "bake_input.h"
#include "cliffs.h"
#include "noding.h"
#include "overlay.h"

namespace waywright::detail {
namespace {

/// The polygons drawn over the grid within a window, and what lies on top at any point of it.
class Patches {
public:
    Patches(const BakeInput& source, const Box& window) : source_(source), cells_(source.map, source.surface) {
        for (const std::uint32_t index : source.shapes.overlapping(window)) {
            const Shape& shape = source.surface.shapes[index];
            patches_.push_back({&shape.polygon, source.areaTypeFor(shape.terrain)});
        }
        for (const Cut& cut : source.cuts)
            if (cut.bounds.overlaps(window))
                patches_.push_back({&cut.polygon, blocked});
        index_ = BoxIndex(window, patches_.size());
        for (std::uint32_t index = 0; index < patches_.size(); ++index)
            index_.set(index, Box::around(*patches_[index].polygon));
    }

    bool empty() const { return patches_.empty() && source_.surface.outline.empty(); }

    template <class Visit>
    void forEachEdge(Visit visit) const {
        const auto visitAll = [&](const Polygon& polygon) {
            for (std::size_t index = 0; index < polygon.size(); ++index)
                visit(edgeOf(polygon, index));
        };
        visitAll(source_.surface.outline);
        for (const Patch& patch : patches_)
            visitAll(*patch.polygon);
    }

    AreaType areaTypeAt(Vec2 point) const {
        const Surface& surface = source_.surface;
        const Cell cell = cellAt(point, surface.cellSize);
        if (!surface.cells.contains(cell) || (!surface.outline.empty() && !contains(surface.outline, point)))
            return blocked;
        std::optional<std::uint32_t> top;
        index_.forEachAt(point, [&](std::uint32_t index) {
            if (index > top && contains(*patches_[index].polygon, point))
                top = index;
        });
        return top ? patches_[*top].areaType : source_.areaTypeFor(cells_.at(cell));
    }

private:
    struct Patch {
        const Polygon* polygon;
        AreaType areaType;
    };

    const BakeInput& source_;
    SlopedCells cells_;
    std::vector<Patch> patches_;
    BoxIndex index_;
};

/// The ends that are cut off land exactly on the window's edge.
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

Outline traceGround(const BakeInput& source, const Box& window) {
    const Surface& surface = source.surface;
    const Cell first = cellAt(window.min, surface.cellSize);
    const Cell last = cellAt(window.max, surface.cellSize);
    const CellRange range{std::max(first.x - 1, 0), std::max(first.y - 1, 0),
                          std::min(last.x + 2, surface.cells.width()), std::min(last.y + 2, surface.cells.height())};
    Outline cells = traceCells(source, range);
    const Cliffs cliffs(source);
    const std::vector<Segment> cliffLines = cliffs.linesIn(range);
    const Patches patches(source, window);
    const Box grid = surface.gridBounds();
    if (patches.empty() && cliffLines.empty() && window.contains(grid.min) && window.contains(grid.max))
        return cells;

    Noder noder(window, source.snap());
    const auto add = [&](const Segment& segment, bool tidy) {
        if (const auto inside = clipToWindow(segment, window, source.snap()))
            noder.add(*inside, tidy);
    };
    for (const Border& border : cells.borders)
        add({cells.points[border.tail], cells.points[border.head]}, true);
    // A shape may open ground over blocked cells, up to the grid's edge.
    const Polygon gridCorners = cornersOf(grid);
    for (std::size_t side = 0; side < gridCorners.size(); ++side)
        add(edgeOf(gridCorners, side), false);
    patches.forEachEdge([&](const Segment& edge) { add(edge, false); });
    for (const Segment& line : cliffLines)
        add(line, false);

    const std::vector<Noder::Link> links = noder.finish();
    Outline outline = overlay(
        window, noder.points(), links, [&](Vec2 point) { return cliffs.over(patches.areaTypeAt(point), point); },
        [&](const Segment& line) { return cliffs.blocks(line); });
    straighten(outline, source.tolerance());
    return outline;
}

} // namespace waywright::detail
