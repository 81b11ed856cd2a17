#pragma once

#include "export/verification.h"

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

    TileSet(const ErodedMesh& navmesh, const Tiling& squares);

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
std::string tileData(const Job& job, const ErodedMesh& navmesh, const TileSet& set, const TileSet::Tile& tile);

/// A detail mesh: the triangles that give one Detour polygon its heights.
struct DetailMesh {
    struct Triangle {
        std::array<std::uint8_t, 3> corners;
        std::array<bool, 3> isOuter; ///< Whether the edge that starts at each corner is on the polygon's border.
    };

    /// The poly's corners, then any further points.
    std::vector<Vec3> points;
    std::vector<Triangle> triangles;

    /// Replaces the contents with the poly's detail mesh, reusing the memory.
    void build(const ErodedMesh& navmesh, PolyId poly);
    double heightAt(Vec2 point) const;
};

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
EngineGraph loadInDetour(std::string_view file, const ErodedMesh& navmesh, const TileSet& set,
                         const ProgressRange& progress);

} // namespace waywright::exports
