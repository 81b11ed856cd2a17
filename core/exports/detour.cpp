#include <DetourAlloc.h>
#include <DetourNavMesh.h>
#include <DetourNavMeshBuilder.h>
#include <bit>
#include <map>
#include <set>
#include <waywright/base/text.h>

#include "bytes.h"
#include "links.h"
#include "poly_mesh.h"
#include "refusal.h"
#include "world/layout.h"

namespace waywright::exports {
namespace {

using Point = std::array<float, 3>;

constexpr int firstLinkArea = DT_MAX_AREAS - 5; ///< Each kind of portal has an area.
constexpr unsigned short groundFlag = 1;
constexpr unsigned short linkFlag = 2;
constexpr unsigned short noIndex = 0xffff;
constexpr std::size_t mostInATile = 0x7fff; ///< The top bit of a neighbour's index marks another tile.
constexpr int idBits = 22;                  ///< For a tile and a polygon in it, in a 32-bit reference.

unsigned char areaOf(TerrainIndex terrain) {
    return std::min<unsigned char>(terrain, firstLinkArea - 1);
}

struct Tile {
    std::vector<Point> vertices;
    std::vector<unsigned short> polys; ///< For each, its corners and then its neighbours.
    std::vector<unsigned char> areas;
    std::vector<const Link*> links;
};

using Tiles = std::map<std::pair<int, int>, Tile>;

unsigned short neighbourCode(Cell from, Cell to) {
    return 0x8000U | (to.x < from.x ? 0U : to.y > from.y ? 1U : to.x > from.x ? 2U : 3U);
}

void addPolys(const PolyMesh& mesh, double scale, Tiles& tiles) {
    std::vector<std::size_t> slots;
    slots.reserve(mesh.polys.size());
    for (const Poly& poly : mesh.polys) {
        Tile& tile = tiles[{poly.square.x, poly.square.y}];
        slots.push_back(tile.areas.size());
        tile.areas.push_back(areaOf(poly.terrain));
    }
    std::map<std::pair<const Tile*, std::uint32_t>, std::size_t> numbers;
    for (const Poly& poly : mesh.polys) {
        Tile& tile = tiles[{poly.square.x, poly.square.y}];
        const std::size_t first = tile.polys.size();
        const std::size_t count = poly.corners.size();
        tile.polys.resize(first + 2 * mostCorners, noIndex);
        // Detour's polygons turn the other way.
        for (std::size_t index = 0; index < count; ++index) {
            const std::uint32_t corner = poly.corners[count - 1 - index];
            const auto [found, isNew] = numbers.try_emplace({&tile, corner}, tile.vertices.size());
            if (isNew)
                tile.vertices.push_back(yUp(mesh.vertices[corner], scale));
            tile.polys[first + index] = static_cast<unsigned short>(found->second);
            if (const std::uint32_t other = poly.neighbours[(2 * count - 2 - index) % count]; other != detail::none)
                tile.polys[first + mostCorners + index] = mesh.polys[other].square == poly.square
                                                              ? static_cast<unsigned short>(slots[other])
                                                              : neighbourCode(poly.square, mesh.polys[other].square);
        }
    }
}

/// Detour joins a link only to its own tile and the eight around it, so tiles are as large as the longest link.
double tileSideFor(const Job& job, const std::vector<Link>& links) {
    double side = 32 * job.map().world().cellSize;
    for (const Link& link : links)
        side = std::max({side, std::abs(link.ends[0].x - link.ends[1].x), std::abs(link.ends[0].y - link.ends[1].y)});
    return std::exp2(std::ceil(std::log2(side)));
}

Tiles tilesOf(const Job& job, double& side) {
    for (;; side /= 2) {
        Tiles tiles;
        for (const PolyMesh& mesh : polyMeshesOf(job, {.square = side}))
            addPolys(mesh, job.scale, tiles);
        if (std::ranges::all_of(tiles, [](const auto& tile) {
                return std::max(tile.second.vertices.size(), tile.second.areas.size()) < mostInATile;
            }))
            return tiles;
        if (side < job.map().world().cellSize)
            formats::refuse({}, "the map has more polygons in one place than the limit of a Detour tile");
    }
}

void addLinks(Job& job, const std::vector<Link>& links, double side, Tiles& tiles) {
    std::vector<std::string> tooLong;
    for (const Link& link : links) {
        const Cell from = cellAt({link.ends[0].x, link.ends[0].y}, side);
        const Cell to = cellAt({link.ends[1].x, link.ends[1].y}, side);
        if (std::abs(from.x - to.x) <= 1 && std::abs(from.y - to.y) <= 1 && tiles.contains({from.x, from.y}))
            tiles[{from.x, from.y}].links.push_back(&link);
        else
            tooLong.push_back(job.map().portals[link.portal].id);
    }
    if (!tooLong.empty())
        job.notes.push_back("Portals that reach past the next tile are left out: " + listOfIds(tooLong) + ".");
}

/// Adds the tile to the mesh, and writes its reference, size and data.
void writeTile(const Job& job, Cell place, const Tile& tile, dtNavMesh& mesh, detail::ByteWriter& out) {
    const dtNavMeshParams& layout = *mesh.getParams();
    const auto [lowest, highest] = std::ranges::minmax(tile.vertices, {}, [](const Point& point) { return point[1]; });
    const auto unit = static_cast<float>(job.map().world().cellSize * job.scale);
    const Point corner{layout.orig[0] + static_cast<float>(place.x) * layout.tileWidth, lowest[1],
                       layout.orig[2] + static_cast<float>(place.y) * layout.tileWidth};
    dtNavMeshCreateParams params{};
    params.tileX = place.x;
    params.tileY = place.y;
    std::ranges::copy(corner, params.bmin);
    std::ranges::copy(Point{corner[0] + layout.tileWidth, highest[1] + unit / 8, corner[2] + layout.tileWidth},
                      params.bmax);
    params.cs = params.ch = std::max(layout.tileWidth, params.bmax[1] - corner[1]) / 60000;
    params.walkableRadius = static_cast<float>(job.type().radius * job.scale);
    params.walkableHeight = 2 * unit;
    params.walkableClimb = unit / 4;
    params.buildBvTree = true;

    std::vector<unsigned short> voxels;
    for (const Point& vertex : tile.vertices)
        for (int axis = 0; axis < 3; ++axis)
            voxels.push_back(
                static_cast<unsigned short>(std::max(0L, std::lround((vertex[axis] - corner[axis]) / params.cs))));
    const std::vector<unsigned short> flags(tile.areas.size(), groundFlag);
    params.verts = voxels.data();
    params.vertCount = static_cast<int>(tile.vertices.size());
    params.polys = tile.polys.data();
    params.polyAreas = tile.areas.data();
    params.polyFlags = flags.data();
    params.polyCount = static_cast<int>(tile.areas.size());
    params.nvp = mostCorners;

    std::vector<Point> ends;
    std::vector<unsigned char> areas;
    std::vector<unsigned char> directions;
    std::vector<unsigned> portals;
    for (const Link* link : tile.links) {
        const Portal& portal = job.map().portals[link->portal];
        ends.insert(ends.end(), {yUp(link->ends[0], job.scale), yUp(link->ends[1], job.scale)});

        areas.push_back(firstLinkArea + static_cast<int>(portal.kind));
        directions.push_back(portal.oneWay ? 0 : DT_OFFMESH_CON_BIDIR);
        portals.push_back(static_cast<unsigned>(link->portal));
    }
    const std::vector<float> radii(portals.size(), unit / 4);
    const std::vector<unsigned short> linkFlags(portals.size(), linkFlag);
    params.offMeshConVerts = reinterpret_cast<const float*>(ends.data());
    params.offMeshConRad = radii.data();
    params.offMeshConFlags = linkFlags.data();
    params.offMeshConAreas = areas.data();
    params.offMeshConDir = directions.data();
    params.offMeshConUserID = portals.data();
    params.offMeshConCount = static_cast<int>(portals.size());

    unsigned char* data = nullptr;
    int size = 0;
    if (!dtCreateNavMeshData(&params, &data, &size))
        formats::refuse({}, "Detour could not build a tile");
    // The builder takes whole voxels, but a tile holds floats, right after its header: give it the exact ones.
    std::ranges::copy(tile.vertices, reinterpret_cast<Point*>(data + sizeof(dtMeshHeader)));
    const std::string bytes(reinterpret_cast<const char*>(data), size);
    dtTileRef reference = 0;
    if (dtStatusFailed(mesh.addTile(data, size, DT_TILE_FREE_DATA, 0, &reference))) {
        dtFree(data);
        formats::refuse({}, "Detour could not add a tile");
    }
    out.word(static_cast<std::uint32_t>(reference));
    out.word(static_cast<std::uint32_t>(size));
    out.raw(bytes);
}

void noteAreas(Job& job, const Tiles& tiles) {
    std::set<unsigned char> areas;
    for (const auto& [place, tile] : tiles)
        areas.insert(tile.areas.begin(), tile.areas.end());
    std::string costs;
    for (const unsigned char area : areas)
        costs += (costs.empty() ? "" : ", ") + std::to_string(area) + " (" + job.map().terrains[area].id + ") " +
                 formatNumber(job.map().terrains[area].costFor(job.type().modes));
    job.notes.push_back("A Detour mesh holds areas but not their costs. Set these in the query filter: area " + costs +
                        ".");
    if (job.map().terrains.size() > firstLinkArea)
        job.notes.push_back("Terrains from number " + std::to_string(firstLinkArea - 1) + " on share one area.");
    if (std::ranges::any_of(job.map().portals, detail::isPriced))
        job.notes.emplace_back(
            "Detour prices a link by its length and area, so teleports and portals' own costs differ.");
}

} // namespace

std::string writeDetour(Job& job) {
    noteMeshLimits(job, true);
    const std::vector<Link> links = linksOf(job);
    double side = tileSideFor(job, links);
    Tiles tiles = tilesOf(job, side);
    addLinks(job, links, side, tiles);
    noteAreas(job, tiles);

    Cell first{tiles.begin()->first.first, tiles.begin()->first.second};
    std::size_t mostPolys = 1;
    for (const auto& [place, tile] : tiles) {
        first.y = std::min(first.y, place.second);
        mostPolys = std::max(mostPolys, tile.areas.size() + tile.links.size());
    }
    const auto width = static_cast<float>(side * job.scale);
    const dtNavMeshParams layout{{static_cast<float>(first.x) * width, 0, static_cast<float>(first.y) * width},
                                 width,
                                 width,
                                 static_cast<int>(std::bit_ceil(tiles.size())),
                                 static_cast<int>(std::bit_ceil(mostPolys))};
    dtNavMesh mesh;
    if (std::int64_t{layout.maxTiles} * layout.maxPolys > 1 << idBits || dtStatusFailed(mesh.init(&layout)))
        formats::refuse({}, "the map is past the limit of what Detour's 32-bit polygon references can number");

    // The set of tiles that RecastDemo saves and loads.
    detail::ByteWriter out;
    out.raw("TESM");
    out.word(std::uint32_t{1});
    out.word(static_cast<std::uint32_t>(tiles.size()));
    out.raw({reinterpret_cast<const char*>(&layout), sizeof layout});
    for (const auto& [place, tile] : tiles)
        writeTile(job, {place.first - first.x, place.second - first.y}, tile, mesh, out);
    return out.bytes();
}

} // namespace waywright::exports
