#include "cliffs.h"

namespace waywright::detail {
namespace {

Box stripOf(Cell cell, unsigned side, double cellSize) {
    const auto across = [&](int line, int step) {
        const double depth = SlopedCells::climbDepth;
        return std::pair((line + (step > 0 ? 1 - depth : 0)) * cellSize, (line + (step < 0 ? depth : 1)) * cellSize);
    };
    const auto [left, right] = across(cell.x, sideSteps[side].x);
    const auto [top, bottom] = across(cell.y, sideSteps[side].y);
    return {{left, top}, {right, bottom}};
}

} // namespace

Cliffs::Cliffs(const BakeInput& input)
    : input_(input), cells_(input.map, input.surface), climb_(input.areaTypeFor(cells_.slope())) {}

/// Whether the cell may contain ground that a cliff affects. This skips most cells of a hillside.
bool Cliffs::mayHaveGround(Cell cell) const {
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

std::vector<Segment> Cliffs::linesIn(const CellRange& range) const {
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

AreaType Cliffs::areaTypeAt(AreaType ground, Vec2 point) const {
    if (ground == blocked || climb_ == blocked)
        return ground;
    const Cell cell = cells_.heights().cellUnder(point);
    const unsigned climbs = cells_.climbsOf(cell);
    for (unsigned side = 0; side < sideSteps.size(); ++side)
        if ((climbs >> side & 1U) != 0 && stripOf(cell, side, input_.surface.cellSize).contains(point))
            return climb_;
    return ground;
}

bool Cliffs::blocks(const Segment& line) const {
    if (climb_ != blocked || input_.surface.heights.empty())
        return false;
    const Cell cell = cells_.heights().cellUnder(line.at(0.5));
    const unsigned cliffs = cells_.heights().cliffsOf(cell);
    for (unsigned side = 0; side < sideSteps.size(); ++side) {
        const auto axis = side % 2 == 0 ? &Vec2::x : &Vec2::y;
        const double edge = edgeOfCell(cell, side, input_.surface.cellSize).a.*axis;
        // Noding may have bent it toward a corner that touches it.
        if ((cliffs >> side & 1U) != 0 &&
            std::max(std::abs(line.a.*axis - edge), std::abs(line.b.*axis - edge)) <= 2 * input_.snap())
            return true;
    }
    return false;
}

} // namespace waywright::detail
