#pragma once

#include <waywright/geometry/segment.h>
#include <waywright/map/map.h>

namespace waywright {

/// The offsets to a cell's neighbours on sides 0 to 3: right, down, left, up. Masks of sides use the same order.
inline constexpr std::array<Cell, 4> sideSteps{{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}};

constexpr Cell acrossSide(Cell cell, unsigned side) {
    return {cell.x + sideSteps[side].x, cell.y + sideSteps[side].y};
}

/// The edge that a cell shares with acrossSide(), running toward greater x or y.
Segment edgeOfCell(Cell cell, unsigned side, double cellSize);

/// Interpolates a surface's heights, which are stored at cell centres. The edge between two cells is a cliff if the
/// line between their centres is steeper than `maxSlope`. The ground is continuous everywhere else.
class HeightField {
public:
    /// The bilinear patch between a cell's centre and one of its corners.
    struct Quarter {
        Vec2 centre;
        Vec2 toCorner;
        double height = 0; ///< The height at the centre.
        Vec2 rise;         ///< The change in height from the centre to the middles of the sides along x and y.
        double twist = 0;  ///< The height of the corner above the plane through those three points.

        /// A point outside the patch gets the height of the nearest point inside.
        double heightAt(Vec2 point) const;
    };

    /// The surface must outlive this object. `maxSlope` is Map::maxSlope, in degrees.
    HeightField(const Surface& surface, double maxSlope);

    /// The height above the surface's elevation. It never blends across a cliff, but a cliff tapers off at a free end.
    double heightAt(Vec2 point) const {
        return surface_.heights.empty() ? 0 : quarterOf(cellUnder(point), point).heightAt(point);
    }
    /// Returns the nearest cell in the grid. A point on an edge belongs to the cell with the greater x or y.
    Cell cellUnder(Vec2 point) const;
    /// Returns the quarter of `cell` that is nearest to the point. The cell must be in the grid.
    Quarter quarterOf(Cell cell, Vec2 point) const;

    /// Returns 1 if a cliff rises on this side of the cell, -1 if one drops, and otherwise 0.
    int cliffToward(Cell cell, unsigned side) const {
        const Cell next = acrossSide(cell, side);
        if (!surface_.heights.contains(next))
            return 0;
        const float rise = surface_.heights.at(next) - surface_.heights.at(cell);
        return rise > maxRise_ ? 1 : rise < -maxRise_ ? -1 : 0;
    }
    /// Whether the ground has more than one height at the point.
    bool isOnCliff(Vec2 point) const;
    /// A bit mask of the cell's sides that are cliffs.
    unsigned cliffsOf(Cell cell) const;

    /// Calls `visit(cell, side)` for each cliff on the right or lower side of a cell. The range must be in the grid.
    template <class Visit>
    void forEachCliff(const CellRange& range, Visit visit) const {
        for (int y = range.top; y < range.bottom && !surface_.heights.empty(); ++y)
            for (int x = range.left; x < range.right; ++x)
                for (unsigned side = 0; side < 2; ++side)
                    if (cliffToward({x, y}, side) != 0)
                        visit(Cell{x, y}, side);
    }

    /// A point less than this far before a cell's edge counts as on it. It is far below the navmesh's tolerance, so
    /// moving a point by four times the bias picks a side of a cliff and changes nothing else. It is 0 without heights.
    double edgeBias() const { return edgeBias_; }

private:
    const Surface& surface_;
    double maxRise_ = infinity;
    double edgeBias_ = 0;
};

} // namespace waywright
