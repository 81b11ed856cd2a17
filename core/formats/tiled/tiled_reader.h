#pragma once

#include "tiled/tile_grid.h"
#include "tiled/tilesets.h"

namespace waywright::formats {

/// Adds a map to the library's ParsedSource, whose grid must be set. `corner` is the map's position in screen pixels,
/// and `idPrefix` keeps its objects' ids apart from those of other maps.
void readTiledMap(const TiledFile& file, TiledLibrary& library, Vec2 corner = {}, const std::string& idPrefix = {});

} // namespace waywright::formats
