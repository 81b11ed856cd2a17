#include "bake_input.h"
#include "noding.h"

#include <waywright/base/sort.h>

namespace waywright::detail {
namespace {

/// Traces the borders between cells of different area types. Cells outside the range count as blocked.
Outline traceCells(const BakeInput& input, const CellRange& range) {
    Outline outline;
    if (range.empty())
        return outline;
    std::array<AreaType, 256> areaTypes{};
    for (std::size_t terrain = 0; terrain < input.map.terrains.size(); ++terrain)
        areaTypes[terrain] = input.areaTypeFor(static_cast<TerrainIndex>(terrain));

    const SlopedCells cells(input.map, input.surface);
    const double size = input.surface.cellSize;
    const auto width = static_cast<std::size_t>(range.right - range.left);
    std::vector<AreaType> above(width + 2, blocked);
    std::vector<AreaType> below(width + 2, blocked);
    std::vector<VertexId> runDown(width + 1, none);
    for (int y = range.top; y <= range.bottom; ++y) {
        above.swap(below);
        const std::span row = std::span(below).subspan(1, width);
        if (y < range.bottom) {
            cells.readRow({range.left, y}, row);
            std::ranges::transform(row, row.begin(), [&](TerrainIndex terrain) { return areaTypes[terrain]; });
        } else {
            std::ranges::fill(row, blocked);
        }
        VertexId runRight = none;
        for (std::size_t x = 0; x <= width; ++x) {
            const AreaType northWest = above[x];
            const AreaType northEast = above[x + 1];
            const AreaType southWest = below[x];
            const AreaType southEast = below[x + 1];
            if ((northWest == northEast && southWest == southEast) ||
                (northWest == southWest && northEast == southEast))
                continue;
            const auto corner = static_cast<VertexId>(outline.points.size());
            outline.points.push_back({(range.left + static_cast<double>(x)) * size, y * size});
            if (northWest != southWest)
                outline.borders.push_back(Border::between(runRight, corner, northWest, southWest));
            if (northWest != northEast)
                outline.borders.push_back(Border::between(runDown[x], corner, northEast, northWest));
            runRight = runDown[x] = corner;
        }
    }
    return outline;
}

Box stripOf(Cell cell, unsigned side, double cellSize) {
    const auto across = [&](int line, int step) {
        const double depth = SlopedCells::climbDepth;
        return std::pair((line + (step > 0 ? 1 - depth : 0)) * cellSize, (line + (step < 0 ? depth : 1)) * cellSize);
    };
    const auto [left, right] = across(cell.x, sideSteps[side].x);
    const auto [top, bottom] = across(cell.y, sideSteps[side].y);
    return {{left, top}, {right, bottom}};
}

/// A surface's cliffs for one set of usable terrains: walls, or strips of slope terrain if the agent can climb. They
/// apply on top of the shapes, wherever those leave walkable ground.
class Cliffs {
public:
    explicit Cliffs(const BakeInput& input)
        : input_(input), cells_(input.map, input.surface), climb_(input.areaTypeFor(cells_.slope())) {}

    /// Returns the cliff edges in the range, or the outlines of their strips. Some may separate nothing.
    std::vector<Segment> linesIn(const CellRange& range) const {
        std::vector<Segment> lines;
        const double size = input_.surface.cellSize;
        const auto addStrip = [&](Cell cell, unsigned side) {
            if ((cells_.climbsOf(cell) >> side & 1U) == 0 || !mayHaveGround(cell))
                return;
            const Polygon corners = cornersOf(stripOf(cell, side, size));
            for (std::size_t index = 0; index < corners.size(); ++index)
                lines.push_back(edgeOf(corners, index));
        };
        cells_.heights().forEachCliff(range, [&](Cell cell, unsigned side) {
            if (climb_ != blocked) {
                addStrip(cell, side);
                addStrip(acrossSide(cell, side), side + 2);
            } else if (mayHaveGround(cell) && mayHaveGround(acrossSide(cell, side))) {
                lines.push_back(edgeOfCell(cell, side, size));
            }
        });
        return lines;
    }

    /// Returns the area type at a point, given the type that it would have without cliffs.
    AreaType areaTypeAt(AreaType ground, Vec2 point) const {
        if (ground == blocked || climb_ == blocked)
            return ground;
        const Cell cell = cells_.heights().cellUnder(point);
        const unsigned climbs = cells_.climbsOf(cell);
        for (unsigned side = 0; side < sideSteps.size(); ++side)
            if ((climbs >> side & 1U) != 0 && stripOf(cell, side, input_.surface.cellSize).contains(point))
                return climb_;
        return ground;
    }

    /// Whether the line lies along an impassable cliff. Noding splits those at every corner of a cell.
    bool blocks(const Segment& line) const {
        if (climb_ != blocked || input_.surface.heights.empty())
            return false;
        const Cell cell = cells_.heights().cellUnder(line.at(0.5));
        const unsigned cliffs = cells_.heights().cliffsOf(cell);
        for (unsigned side = 0; side < sideSteps.size(); ++side) {
            // Noding may have bent it toward a corner that touches it.
            const Segment edge = edgeOfCell(cell, side, input_.surface.cellSize);
            const Box along = Box::around(edge.a, edge.b).grown(2 * input_.snap());
            if ((cliffs >> side & 1U) != 0 && along.contains(line.a) && along.contains(line.b))
                return true;
        }
        return false;
    }

private:
    /// Whether the cell may contain ground that a cliff affects. This skips most cells of a hillside.
    bool mayHaveGround(Cell cell) const {
        const auto matters = [&](TerrainIndex terrain) {
            return input_.areaTypeFor(terrain) != blocked && input_.areaTypeFor(terrain) != climb_;
        };
        if (matters(cells_.at(cell)))
            return true;
        const double size = input_.surface.cellSize;
        const Box box = Box::around(centreOf(cell, size), centreOf(cell, size)).grown(size / 2);
        return std::ranges::any_of(input_.shapes.overlapping(box),
                                   [&](std::uint32_t shape) { return matters(input_.surface.shapes[shape].terrain); });
    }

    const BakeInput& input_;
    SlopedCells cells_;
    AreaType climb_; ///< `blocked` if the agent cannot climb.
};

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

/// A point at which a segment leaves the window.
struct WindowExit {
    Vec2 at;
    Segment segment;
    bool isOfPolygon; ///< Other segments are pieces of lines that may run on.
};

Box boundsOfSlivers(std::vector<WindowExit>& exits, double snap) {
    // Along any side of the window, this sum grows as the distance does.
    const auto keyOf = [](const WindowExit& exit) { return exit.at.x + exit.at.y; };
    sortBy(exits, keyOf);
    Box slivers;
    for (auto one = exits.begin(); one != exits.end(); ++one)
        for (auto other = one + 1; other != exits.end() && keyOf(*other) - keyOf(*one) <= 8 * snap; ++other) {
            const double gap = distance(one->at, other->at);
            const Vec2 first = one->segment.b - one->segment.a;
            const Vec2 second = other->segment.b - other->segment.a;
            const double spread = std::abs(cross(first, second)) / std::min(length(first), length(second));
            if (gap > 8 * snap || gap + spread < snap / 4)
                continue;
            const bool takesFirst = one->isOfPolygon && (!other->isOfPolygon || length(first) < length(second));
            const Segment& shorter = (takesFirst ? one : other)->segment;
            slivers.add(Box::around(shorter.a, shorter.b));
        }
    return slivers;
}

} // namespace

Outline traceGround(const BakeInput& input, const Box& window, Box* slivers) {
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
    std::vector<WindowExit> exits;
    const auto add = [&](const Segment& segment, bool isNoded, bool isOfPolygon = false) {
        const auto inside = clipToWindow(segment, window, input.snap());
        if (!inside)
            return;
        noder.add(*inside, isNoded);
        for (const auto end : {&Segment::a, &Segment::b})
            if (slivers && !window.contains(segment.*end))
                exits.push_back({(*inside).*end, segment, isOfPolygon});
    };
    for (const Border& border : cells.borders)
        add({cells.points[border.tail], cells.points[border.head]}, true);
    // A shape may open ground over blocked cells, up to the grid's edge.
    const Polygon gridCorners = cornersOf(grid);
    for (std::size_t side = 0; side < gridCorners.size(); ++side)
        add(edgeOf(gridCorners, side), false);
    polygons.forEachEdge([&](const Segment& edge) { add(edge, false, /*isOfPolygon=*/true); });
    for (const Segment& line : cliffLines)
        add(line, false);
    if (slivers)
        slivers->add(boundsOfSlivers(exits, input.snap()));

    const std::vector<Noder::Link> links = noder.finish();
    const auto areaTypeAt = [&](Vec2 point) { return cliffs.areaTypeAt(polygons.areaTypeAt(point), point); };
    const auto isCliff = [&](const Segment& line) { return cliffs.blocks(line); };
    Outline outline = input.triangulator.overlay({window, noder.points(), links, areaTypeAt, isCliff});
    straighten(outline, input.tolerance());
    return outline;
}

} // namespace waywright::detail
