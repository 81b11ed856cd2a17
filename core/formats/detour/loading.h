#pragma once

#include "detour/tiles.h"
#include "export/proof.h"

namespace waywright::exports {

/// The start of the set of tiles that RecastDemo saves and loads.
struct TileSetHeader {
    int magic = 'M' << 24 | 'S' << 16 | 'E' << 8 | 'T';
    int version = 1;
    int tileCount = 0;
    dtNavMeshParams params{};
};

/// Comes before each tile's data.
struct TileHeader {
    dtTileRef reference = 0;
    int size = 0;
};

/// Has Detour load the file, and reads what it has connected for the default query filter.
Wiring loadInDetour(std::string_view file, const Navmesh& navmesh, const TileSet& set, const Pace& pace);

} // namespace waywright::exports
