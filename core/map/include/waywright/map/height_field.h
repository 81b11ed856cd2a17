#pragma once

#include <waywright/geometry/segment.h>
#include <waywright/map/map.h>

namespace waywright {

/// The steps to the four cells that share a side with a cell. A set of sides has a bit for each, in this order.
inline constexpr std::array<Cell, 4> sideSteps{{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}};

constexpr Cell acrossSide(Cell cell, unsigned side) {
    return {cell.x + sideSteps[side].x, cell.y + sideSteps[side].y};
}

/// The edge that a cell shares with acrossSide(), running toward greater x or y.
Segment edgeOfCell(Cell cell, unsigned side, double cellSize);

/// The shape of a surface's ground. A cell's height is that of its centre. The edge between two cells is a cliff if the
/// line between their centres is steeper than `maxSlope`, and the ground is continuous everywhere else.
class HeightField {
public:
    /// The ground between a cell's centre and one of its corners, which is bilinear.
    struct Quarter {
        Vec2 centre;
        Vec2 toCorner;
        double height = 0; ///< At the centre.
        Vec2 rise;         ///< From there to the middles of the two sides.
        double twist = 0;  ///< How far the corner is above the plane through those three.

        /// A point outside it has the height of the nearest point inside.
        double heightAt(Vec2 point) const;
    };

    /// It refers to the surface. `maxSlope` is the map's, in degrees.
    HeightField(const Surface& surface, double maxSlope);

    /// Over the surface's own elevation. It never blends across a cliff, but a cliff tapers to nothing at a free end.
    double heightAt(Vec2 point) const {
        return surface_.heights.empty() ? 0 : quarterOf(cellUnder(point), point).heightAt(point);
    }
    /// The nearest cell of the grid. A point on an edge belongs to the cell with the greater x or y.
    Cell cellUnder(Vec2 point) const;
    /// The quarter of a cell of the grid that is nearest to the point.
    Quarter quarterOf(Cell cell, Vec2 point) const;

    /// From a cell of the grid to its side neighbour: 1 up a cliff, -1 down one, otherwise 0.
    int cliffToward(Cell cell, unsigned side) const {
        const Cell next = acrossSide(cell, side);
        if (!surface_.heights.contains(next))
            return 0;
        const float rise = surface_.heights.at(next) - surface_.heights.at(cell);
        return rise > maxRise_ ? 1 : rise < -maxRise_ ? -1 : 0;
    }
    /// Whether the ground has more than one height at the point.
    bool isOnCliff(Vec2 point) const;
    /// The set of a cell's sides that are cliffs.
    unsigned cliffsOf(Cell cell) const;

    /// Calls `visit(cell, side)` once for each cliff on the right or lower side of the cells, which must be in the
    /// grid.
    template <class Visit>
    void forEachCliff(const CellRange& range, Visit visit) const {
        for (int y = range.top; y < range.bottom && !surface_.heights.empty(); ++y)
            for (int x = range.left; x < range.right; ++x)
                for (unsigned side = 0; side < 2; ++side)
                    if (cliffToward({x, y}, side) != 0)
                        visit(Cell{x, y}, side);
    }

    /// A point that falls short of an edge by less than this is on it. It is far less than a mesh's tolerance, so four
    /// times as much puts a point on the near side of a cliff without moving it for any other purpose. 0 if flat.
    double edgeBias() const { return edgeBias_; }

private:
    const Surface& surface_;
    double maxRise_ = infinity;
    double edgeBias_ = 0;
};

} // namespace waywright
