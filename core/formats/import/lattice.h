#pragma once

#include <waywright/geometry/affine.h>
#include <waywright/map/cell_grid.h>

namespace waywright::formats {

/// Tiles in staggered rows or columns: hexagons, or diamonds, whose `side` is 0.
struct Lattice {
    Vec2 slant;      ///< From a tile's box's corner to its vertices: half of what the box has besides `side`.
    Vec2 side;       ///< The length of the straight sides, along the axis that they follow. The other is 0.
    bool isByColumn; ///< Whether every other column is shifted down, not every other row to the right.
    bool shiftsEven;
    Affine toCells; ///< From pixels.

    Vec2 tileSize() const { return slant * 2 + side; }

    /// The top left corner of a tile's box, in pixels.
    Vec2 cornerOf(Cell tile) const {
        const Vec2 pitch = slant + side;
        const double shift = (((isByColumn ? tile.x : tile.y) & 1) != 0) != shiftsEven ? 1 : 0;
        return isByColumn ? Vec2{tile.x * pitch.x, (2.0 * tile.y + shift) * pitch.y}
                          : Vec2{(2.0 * tile.x + shift) * pitch.x, tile.y * pitch.y};
    }

    Vec2 centreOf(Cell tile) const { return toCells(cornerOf(tile) + tileSize() / 2); }

    Polygon outlineOf(Cell tile) const {
        const Vec2 far = slant + side;
        const Vec2 size = tileSize();
        Polygon outline{{0, far.y},        {0, slant.y},    {slant.x, 0},    {far.x, 0},
                        {size.x, slant.y}, {size.x, far.y}, {far.x, size.y}, {slant.x, size.y}};
        outline.erase(std::unique(outline.begin(), outline.end()), outline.end());
        if (outline.front() == outline.back())
            outline.pop_back();
        for (Vec2& point : outline)
            point = toCells(cornerOf(tile) + point);
        return outline;
    }

    /// A tile that is at most one row and one column from the one under a point.
    Cell tileNear(Vec2 point) const {
        const Vec2 pixel = toCells.inverse()(point);
        const Vec2 pitch = slant + side;
        return cellAt({pixel.x / pitch.x / (isByColumn ? 1 : 2), pixel.y / pitch.y / (isByColumn ? 2 : 1)}, 1);
    }
};

} // namespace waywright::formats
