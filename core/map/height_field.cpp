#include <waywright/geometry/portable_math.h>
#include <waywright/map/height_field.h>

#include <numbers>

namespace waywright {

Segment edgeOfCell(Cell cell, unsigned side, double cellSize) {
    const Cell first{cell.x + (side == 0 ? 1 : 0), cell.y + (side == 1 ? 1 : 0)};
    const Cell last = acrossSide(first, side % 2 == 0 ? 1 : 0);
    return {{first.x * cellSize, first.y * cellSize}, {last.x * cellSize, last.y * cellSize}};
}

double HeightField::Quarter::heightAt(Vec2 point) const {
    const double u = std::clamp((point.x - centre.x) / toCorner.x, 0.0, 1.0);
    const double v = std::clamp((point.y - centre.y) / toCorner.y, 0.0, 1.0);
    return height + rise.x * u + rise.y * v + twist * u * v;
}

HeightField::HeightField(const Surface& surface, double maxSlope) : surface_(surface) {
    if (surface.heights.empty())
        return;
    // Heights are floats: the margin keeps a ramp of exactly maxSlope from counting as steeper.
    maxRise_ = detail::tangent(maxSlope * std::numbers::pi / 180) * surface.cellSize * 1.0001;
    const Vec2 size = surface.gridBounds().size();
    edgeBias_ = 1e-10 * std::min(surface.cellSize, 1.0) + 2.3e-16 * std::max(size.x, size.y);
}

Cell HeightField::cellUnder(Vec2 point) const {
    const Cell cell = cellAt(point + Vec2{edgeBias_, edgeBias_}, surface_.cellSize);
    return {std::clamp(cell.x, 0, surface_.cells.width() - 1), std::clamp(cell.y, 0, surface_.cells.height() - 1)};
}

HeightField::Quarter HeightField::quarterOf(Cell cell, Vec2 point) const {
    const Vec2 centre = centreOf(cell, surface_.cellSize);
    const Cell direction{point.x < centre.x ? -1 : 1, point.y < centre.y ? -1 : 1};
    Quarter quarter{centre, Vec2{direction.x * 0.5, direction.y * 0.5} * surface_.cellSize};
    const CellGrid<float>& heights = surface_.heights;
    if (heights.empty())
        return quarter;
    const int x = std::clamp(cell.x + direction.x, 0, heights.width() - 1);
    const int y = std::clamp(cell.y + direction.y, 0, heights.height() - 1);
    const float own = heights.at(cell);
    const float beside = heights.at({x, cell.y});
    const float below = heights.at({cell.x, y});
    const float opposite = heights.at({x, y});
    const auto joins = [&](float a, float b) { return std::abs(a - b) <= maxRise_; };
    const auto over = [&](float height) { return static_cast<double>(height) - own; };
    quarter.height = own;
    quarter.rise = {joins(own, beside) ? over(beside) / 2 : 0, joins(own, below) ? over(below) / 2 : 0};

    // The corner takes the mean height of the cells that are connected round it, so they all agree on it.
    const bool hasOpposite =
        (joins(own, beside) && joins(beside, opposite)) || (joins(own, below) && joins(below, opposite));
    double sum = hasOpposite ? over(opposite) : 0;
    int count = hasOpposite ? 2 : 1;
    for (const float next : {beside, below})
        if (joins(own, next) || (hasOpposite && joins(next, opposite))) {
            sum += over(next);
            ++count;
        }
    quarter.twist = sum / count - quarter.rise.x - quarter.rise.y;
    return quarter;
}

bool HeightField::isOnCliff(Vec2 point) const {
    if (surface_.heights.empty())
        return false;
    const double height = heightAt(point);
    const double aside = 1e-7 * surface_.cellSize;
    return std::ranges::any_of(std::array<Vec2, 4>{{{1, 1}, {-1, 1}, {-1, -1}, {1, -1}}}, [&](Vec2 direction) {
        return std::abs(quarterOf(cellUnder(point + direction * aside), point).heightAt(point) - height) > 1000 * aside;
    });
}

unsigned HeightField::cliffsOf(Cell cell) const {
    unsigned sides = 0;
    for (unsigned side = 0; side < sideSteps.size(); ++side)
        sides |= cliffToward(cell, side) != 0 ? 1U << side : 0;
    return sides;
}

} // namespace waywright
