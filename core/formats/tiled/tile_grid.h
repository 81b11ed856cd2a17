#pragma once

#include "import/staggered_grid.h"
#include "tiled/tiled_file.h"

#include <waywright/map/exchange.h>

namespace waywright::formats {

/// How a Tiled map lays its tiles and objects on the screen.
struct TileGrid {
    /// Refuses an orientation that cannot be imported.
    explicit TileGrid(const TiledNode& map);

    /// Returns the top left corner of a tile's bounding box, in screen pixels.
    Vec2 cornerOf(Cell tile) const;
    /// Returns the cell size of the imported map, in Tiled's object coordinates, and their projection to the screen.
    SourceGrid sourceGrid() const;

    std::string orientation;
    Vec2 tileSize;
    Vec2 size;         ///< In tiles.
    Affine projection; ///< Maps object coordinates to the screen.
    Vec2 step;         ///< The distance between tiles, in object coordinates.
    std::optional<StaggeredGrid>
        staggeredGrid; ///< Set for a hexagonal or staggered map. The caller sets its `toCells`.
};

} // namespace waywright::formats
