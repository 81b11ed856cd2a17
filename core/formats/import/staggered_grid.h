#pragma once

#include <waywright/geometry/affine.h>
#include <waywright/map/cell_grid.h>

namespace waywright::formats {

/// The geometry of Tiled's staggered rows or columns. Tiles are hexagons, or diamonds if `side` is 0.
struct StaggeredGrid {
    Vec2 slant;      ///< The width and height of a slanted edge, in pixels.
    Vec2 side;       ///< The length of the straight edges along their axis. The other component is 0.
    bool isByColumn; ///< Every other column is shifted down. If false, every other row is shifted right.
    bool shiftsEven;
    Affine toCells; ///< Maps pixels to cells.

    Vec2 tileSize() const { return slant * 2 + side; }

    /// Returns the top left corner of a tile's bounding box, in pixels.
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

    /// Returns a tile that is at most one row and one column from the tile under a point, given in cells.
    Cell tileNear(Vec2 point) const {
        const Vec2 pixel = toCells.inverse()(point);
        const Vec2 pitch = slant + side;
        return cellAt({pixel.x / pitch.x / (isByColumn ? 1 : 2), pixel.y / pitch.y / (isByColumn ? 2 : 1)}, 1);
    }
};

} // namespace waywright::formats
