#pragma once

#include "tiled/tile_grid.h"
#include "tiled/tilesets.h"

namespace waywright::formats {

/// Adds a map to the library's reading, whose grid must be set. `corner` is where it lies on the screen, and
/// `idPrefix` keeps its objects' ids apart from those of other maps.
void readTiledMap(const TiledFile& file, TiledLibrary& library, Vec2 corner = {}, const std::string& idPrefix = {});

} // namespace waywright::formats
