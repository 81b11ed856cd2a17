#pragma once

#include "export/navmesh.h"

#include <DetourNavMesh.h>

namespace waywright::exports {

inline constexpr int firstLinkArea = DT_MAX_AREAS - 5; ///< Each kind of portal has an area.
inline constexpr unsigned short groundFlag = 1;
inline constexpr unsigned short linkFlag = 2;

inline unsigned char areaOf(TerrainIndex terrain) {
    return std::min<unsigned char>(terrain, firstLinkArea - 1);
}
inline unsigned char areaOf(const Job& job, const Link& link) {
    return firstLinkArea +
           static_cast<int>(link.portal == none ? PortalKind::Walk : job.map().portals[link.portal].kind);
}

/// A navmesh dealt out to tiles. Detour ties a link only to the tiles in its own and the neighbouring columns and
/// rows, so where links are long, a square of tiles shares one place in its grid as layers.
struct TileSet {
    struct Tile {
        int number = 0; ///< In the tiling.
        std::vector<PolyId> polys;
        std::vector<std::uint32_t> links; ///< Those that start in it. Detour numbers them after the polys.
        int landings = 0;                 ///< How many end in it.
    };

    TileSet(const Navmesh& navmesh, const Tiling& squares);

    /// Whether Detour can number everything in each tile.
    bool fits(const PolyMesh& mesh) const;
    Cell gridPlaceOf(int number) const { return {tiling.placeOf(number).x / stack, tiling.placeOf(number).y / stack}; }

    static constexpr int mostStack = 5; ///< Detour looks at 32 layers.

    Tiling tiling;
    int stack = 1;                    ///< Tiles along each side of such a square.
    std::vector<Tile> tiles;          ///< Those that have polys.
    std::vector<std::uint32_t> slots; ///< Each poly's position in its tile.
};

/// The data that dtNavMesh::addTile() takes.
std::string tileData(const Job& job, const Navmesh& navmesh, const TileSet& set, const TileSet::Tile& tile);

} // namespace waywright::exports
