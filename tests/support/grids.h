#pragma once

#include <waywright/map/map.h>

namespace waywright {

/// Calls `valueAt(x, y)` row by row, so it may draw random numbers.
template <class T, class ValueAt>
CellGrid<T> gridFrom(int width, int height, ValueAt valueAt) {
    CellGrid<T> grid(width, height);
    for (int y = 0; y < height; ++y)
        for (int x = 0; x < width; ++x)
            grid.set({x, y}, static_cast<T>(valueAt(x, y)));
    return grid;
}

template <class TerrainAt>
Map paintedMap(int width, int height, TerrainAt terrainAt) {
    Map map = Map::blank(width, height);
    map.editWorld().cells = gridFrom<TerrainIndex>(width, height, terrainAt);
    return map;
}

template <class HeightAt>
Map sculptedMap(int width, int height, HeightAt heightAt) {
    Map map = Map::blank(width, height);
    map.editWorld().heights = gridFrom<float>(width, height, heightAt);
    return map;
}

} // namespace waywright
