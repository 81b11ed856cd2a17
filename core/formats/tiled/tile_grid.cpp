#include "tiled/tile_grid.h"

#include "tiled/outlines.h"

#include <waywright/formats/text_tools.h>

namespace waywright::formats {

TileGrid::TileGrid(const TiledNode& map)
    : orientation(map.text("orientation", "orthogonal")), tileSize(map.pair("tilewidth", "tileheight")),
      size(map.pair("width", "height")), step(tileSize) {
    const bool isStaggered = orientation == "staggered" || orientation == "hexagonal";
    if (!isStaggered && orientation != "orthogonal" && orientation != "isometric")
        map.refuse("the map is " + excerpt(orientation) +
                   ", and only orthogonal, isometric, staggered and hexagonal maps can be imported");
    if (std::min(tileSize.x, tileSize.y) < (isStaggered ? 2 : 1))
        map.refuse(std::string("the map needs a tile width and height of at least ") + (isStaggered ? "2" : "1"));
    if (orientation == "isometric") {
        projection = Affine{{size.y * tileSize.x / 2, 0}} * isometricProjection(tileSize);
        step.x = tileSize.y;
    } else if (isStaggered) {
        const bool isByColumn = map.text("staggeraxis") == "x";
        const double length = orientation == "hexagonal" ? map.number("hexsidelength") : 0;
        if (length < 0 || length > (isByColumn ? tileSize.x : tileSize.y))
            map.refuse("the side of a hexagon must be from 0 to the size of a tile");
        const Vec2 side = isByColumn ? Vec2{length, 0} : Vec2{0, length};
        // Tiled works in whole pixels.
        const Vec2 slant{std::floor((tileSize.x - side.x) / 2), std::floor((tileSize.y - side.y) / 2)};
        staggeredGrid = {slant, side, isByColumn, map.text("staggerindex") == "even"};
        tileSize = staggeredGrid->tileSize();
    }
}

Vec2 TileGrid::cornerOf(Cell tile) const {
    if (staggeredGrid)
        return staggeredGrid->cornerOf(tile);
    return projection({tile.x * step.x, tile.y * step.y}) - Vec2{orientation == "isometric" ? tileSize.x / 2 : 0, 0};
}

SourceGrid TileGrid::sourceGrid() const {
    if (!staggeredGrid)
        return {step, projection};
    // A staggered diamond gets cells of half its width and height. A hexagon gets square cells, about as long as its
    // shortest side.
    const double side = std::max(staggeredGrid->side.x, staggeredGrid->side.y);
    if (side == 0)
        return {staggeredGrid->slant};
    const double slanted = std::floor(length(staggeredGrid->slant));
    const double cell = std::clamp(side, slanted / 2, slanted);
    return {{cell, cell}};
}

} // namespace waywright::formats
