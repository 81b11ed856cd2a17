#pragma once

#include "export/navmesh.h"

#include <DetourNavMesh.h>

namespace waywright::exports {

inline constexpr int firstLinkArea = DT_MAX_AREAS - 5; ///< The last five area ids are for the portal kinds.
inline constexpr unsigned short groundFlag = 1;
inline constexpr unsigned short linkFlag = 2;

inline unsigned char areaOf(TerrainIndex terrain) {
    return std::min<unsigned char>(terrain, firstLinkArea - 1);
}
inline unsigned char areaOf(const Job& job, const Link& link) {
    return firstLinkArea +
           static_cast<int>(link.portal == none ? PortalKind::Walk : job.map().portals[link.portal].kind);
}

/// A navmesh's polys and links, sorted into tiles. Detour joins an off-mesh connection only to the same or a
/// neighbouring grid position. Where links are longer, a square of tiles is stacked as layers at one position.
struct TileSet {
    struct Tile {
        int number = 0; ///< The tile's index in the Tiling.
        std::vector<PolyId> polys;
        std::vector<std::uint32_t> links; ///< The links that start here. Detour numbers them after the polys.
        int incomingLinks = 0;            ///< The number of links that end here.
    };

    TileSet(const Navmesh& navmesh, const Tiling& squares);

    /// Whether each tile's polygons and vertices fit Detour's 16-bit indices.
    bool fits(const PolyMesh& mesh) const;
    Cell gridPlaceOf(int number) const { return {tiling.placeOf(number).x / stack, tiling.placeOf(number).y / stack}; }

    static constexpr int maxStack = 5; ///< Detour searches at most 32 layers, and 5 * 5 fit.

    Tiling tiling;
    int stack = 1;                    ///< The tiles along each side of a stacked square.
    std::vector<Tile> tiles;          ///< Only the tiles that have polys.
    std::vector<std::uint32_t> slots; ///< Each poly's index in its tile.
};

/// The data that dtNavMesh::addTile() takes.
std::string tileData(const Job& job, const Navmesh& navmesh, const TileSet& set, const TileSet::Tile& tile);

} // namespace waywright::exports
