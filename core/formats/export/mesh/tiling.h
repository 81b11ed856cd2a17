#pragma once

#include "export/mesh/half_edge_mesh.h"
#include "export/progress_range.h"

namespace waywright::exports {

/// A grid of square tiles, numbered row by row.
struct Tiling {
    Vec2 origin;
    double side = 0;
    int columns = 1;
    int rows = 1;

    int count() const { return columns * rows; }
    Cell placeOf(int tile) const { return {tile % columns, tile / columns}; }
    Vec2 cornerOf(Cell place) const { return origin + Vec2{place.x * side, place.y * side}; }
};

/// Cuts the faces along the tiles' borders, and labels each with its tile.
void cutIntoTiles(HalfEdgeMesh& mesh, const Tiling& tiling, double snap, const ProgressRange& progress);

} // namespace waywright::exports
