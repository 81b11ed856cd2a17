#pragma once

#include "import/lattice.h"
#include "tiled/tiled_file.h"

#include <waywright/map/exchange.h>

namespace waywright::formats {

/// How a Tiled map lays its tiles and objects on the screen.
struct TileGrid {
    /// Refuses an orientation that cannot be imported.
    explicit TileGrid(const TiledNode& map);

    /// The top left corner of a tile's box.
    Vec2 cornerOf(Cell tile) const;
    /// The cell of a map that is imported from this one, in the coordinates of its objects.
    SourceGrid sourceGrid() const;

    std::string orientation;
    Vec2 tileSize;
    Vec2 size;                      ///< In tiles.
    Affine projection;              ///< From objects' coordinates to the screen.
    Vec2 step;                      ///< From tile to tile, in objects' coordinates.
    std::optional<Lattice> lattice; ///< Of a hexagonal or staggered map. Its `toCells` is for the user to set.
};

} // namespace waywright::formats
