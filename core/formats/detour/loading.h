#pragma once

#include "detour/tiles.h"
#include "export/verification.h"

namespace waywright::exports {

/// The header of RecastDemo's tile set file (its NavMeshSetHeader).
struct TileSetHeader {
    int magic = 'M' << 24 | 'S' << 16 | 'E' << 8 | 'T';
    int version = 1;
    int tileCount = 0;
    dtNavMeshParams params{};
};

/// The header before each tile's data (RecastDemo's NavMeshTileHeader).
struct TileHeader {
    dtTileRef reference = 0;
    int size = 0;
};

/// Loads the file into a dtNavMesh, and returns the connections that the default query filter can use.
EngineGraph loadInDetour(std::string_view file, const Navmesh& navmesh, const TileSet& set,
                         const ProgressRange& progress);

} // namespace waywright::exports
