#pragma once

#include "import/staggered_grid.h"
#include "tiled/tiled_file.h"

#include <waywright/geometry/affine.h>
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
    /// Set for a hexagonal or staggered map. The caller sets its `toCells`.
    std::optional<StaggeredGrid> staggeredGrid;
};

/// A Tiled object, with the object in its template, which supplies whatever it lacks.
struct TiledObject {
    TiledNode own;
    TiledNode prototype;

    const TiledNode& holderOf(const char* attribute) const { return own.find(attribute) ? own : prototype; }
    double number(const char* name) const { return holderOf(name).number(name); }
    Vec2 pair(const char* x, const char* y) const { return {number(x), number(y)}; }
    std::string className() const { return own.className().empty() ? prototype.className() : own.className(); }
    /// Returns the object or its template, whichever defines the shape.
    const TiledNode& shape() const;
};

/// Maps the coordinates of objects on an isometric grid to screen pixels.
Affine isometricProjection(Vec2 tileSize);
/// Rotates about the origin, as Tiled's `rotation` does.
Affine rotationBy(double degrees);

/// Maps the points of an object's polygon or polyline to screen pixels.
Affine toScreenOf(const TiledObject& object, const Affine& projection);

/// Returns the area that an object other than a tile covers, in screen pixels. A polyline becomes strips of
/// `lineWidth`. Points and text cover nothing.
std::vector<Polygon> outlinesOf(const TiledObject& object, const Affine& projection, double lineWidth);

} // namespace waywright::formats
