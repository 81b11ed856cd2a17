#pragma once

#include <waywright/base/result.h>
#include <waywright/map/surface.h>

namespace waywright {

/// Returns the index in `terrains` of each of `added`, matched by id. Missing ones are appended with an unused symbol.
Result<std::vector<TerrainIndex>> mergeTerrains(std::vector<Terrain>& terrains, const std::vector<Terrain>& added);

/// Replaces each terrain of the cells and shapes with `change(terrain)`.
template <class Change>
void changeTerrains(Surface& surface, Change change) {
    std::vector<TerrainIndex> row(surface.cells.width());
    for (int y = 0; y < surface.cells.height(); ++y) {
        surface.cells.readRow({0, y}, row);
        for (TerrainIndex& terrain : row)
            terrain = change(terrain);
        surface.cells.writeRow({0, y}, row);
    }
    for (std::size_t index = 0; index < surface.shapes.size(); ++index)
        if (const TerrainIndex terrain = change(surface.shapes[index].terrain);
            terrain != surface.shapes[index].terrain)
            surface.shapes.edit(index).terrain = terrain;
}

} // namespace waywright
