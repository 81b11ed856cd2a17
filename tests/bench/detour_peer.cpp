#include "detour_peer.h"

#include <DetourNavMeshBuilder.h>

#include <bit>
#include <stdexcept>

namespace waywright::bench {
namespace {

constexpr int maxPolygons = 16384;
constexpr int maxNodes = 65535;

} // namespace

using recast::require;

void recast::require(bool holds, const char* step) {
    if (!holds)
        throw std::runtime_error(std::string("Recast or Detour failed in ") + step);
}

recast::CompactField recast::voxelise(rcContext& context, const CostGrid& grid, Cell tile) {
    constexpr int side = tileVoxels + 2 * borderVoxels;
    const Cell first{tile.x * tileVoxels - borderVoxels, tile.y * tileVoxels - borderVoxels};
    const std::array low{static_cast<float>(first.x) * voxelSize, -voxelSize, static_cast<float>(first.y) * voxelSize};
    const std::array high{low[0] + side * voxelSize, 4.0F, low[2] + side * voxelSize};
    const std::unique_ptr<rcHeightfield, Freer<rcFreeHeightField>> field(rcAllocHeightfield());
    require(rcCreateHeightfield(&context, *field, side, side, low.data(), high.data(), voxelSize, voxelSize),
            "rcCreateHeightfield");
    for (int y = std::max(0, -first.y); y < side; ++y)
        for (int x = std::max(0, -first.x); x < side; ++x)
            if (grid.isOpen({(first.x + x) / voxelsPerCell, (first.y + y) / voxelsPerCell}))
                rcAddSpan(&context, *field, x, y, 0, 1, RC_WALKABLE_AREA, 1);
    CompactField compact(rcAllocCompactHeightfield());
    require(rcBuildCompactHeightfield(&context, 2, 1, *field, *compact), "rcBuildCompactHeightfield");
    return compact;
}

recast::NavMesh recast::emptyNavMesh(const CostGrid& grid, int layersPerTile) {
    dtNavMeshParams params{};
    params.tileWidth = params.tileHeight = tileCells;
    params.maxTiles =
        static_cast<int>(std::bit_ceil<unsigned>(tilesFor(grid.width()) * tilesFor(grid.height()) * layersPerTile));
    params.maxPolys = std::min((1 << 22) / params.maxTiles, 1 << 15);
    NavMesh mesh(dtAllocNavMesh());
    require(dtStatusSucceed(mesh->init(&params)), "dtNavMesh::init");
    return mesh;
}

recast::NavMesh recast::bakeNavMesh(const CostGrid& grid) {
    rcContext context(false);
    NavMesh mesh = emptyNavMesh(grid);
    for (int index = 0; index < tilesFor(grid.width()) * tilesFor(grid.height()); ++index) {
        const Cell tile{index % tilesFor(grid.width()), index / tilesFor(grid.width())};
        const CompactField field = voxelise(context, grid, tile);
        if (field->spanCount == 0)
            continue;
        const std::unique_ptr<rcContourSet, Freer<rcFreeContourSet>> contours(rcAllocContourSet());
        const std::unique_ptr<rcPolyMesh, Freer<rcFreePolyMesh>> polygons(rcAllocPolyMesh());
        require(rcBuildRegionsMonotone(&context, *field, borderVoxels, 0, 400), "rcBuildRegionsMonotone");
        require(rcBuildContours(&context, *field, simplificationError, 0, *contours), "rcBuildContours");
        require(rcBuildPolyMesh(&context, *contours, DT_VERTS_PER_POLYGON, *polygons), "rcBuildPolyMesh");
        if (polygons->npolys == 0)
            continue;
        std::fill_n(polygons->flags, polygons->npolys, 1);

        dtNavMeshCreateParams params{};
        params.verts = polygons->verts;
        params.vertCount = polygons->nverts;
        params.polys = polygons->polys;
        params.polyAreas = polygons->areas;
        params.polyFlags = polygons->flags;
        params.polyCount = polygons->npolys;
        params.nvp = polygons->nvp;
        params.tileX = tile.x;
        params.tileY = tile.y;
        std::copy_n(polygons->bmin, 3, params.bmin);
        std::copy_n(polygons->bmax, 3, params.bmax);
        params.walkableHeight = 1;
        params.walkableClimb = params.cs = params.ch = voxelSize;
        params.buildBvTree = true;
        unsigned char* data = nullptr;
        int size = 0;
        require(dtCreateNavMeshData(&params, &data, &size), "dtCreateNavMeshData");
        require(dtStatusSucceed(mesh->addTile(data, size, DT_TILE_FREE_DATA, 0, nullptr)), "addTile");
    }
    return mesh;
}

DetourRouter::DetourRouter(const dtNavMesh& mesh)
    : query_(dtAllocNavMeshQuery()), polygons_(maxPolygons), points_(3 * maxPolygons) {
    require(dtStatusSucceed(query_->init(&mesh, maxNodes)), "dtNavMeshQuery::init");
}

double DetourRouter::route(const Segment& trip, bool measure) {
    constexpr std::array extents{0.1F, 1.0F, 0.1F};
    const std::array from{static_cast<float>(trip.a.x), 0.0F, static_cast<float>(trip.a.y)};
    const std::array to{static_cast<float>(trip.b.x), 0.0F, static_cast<float>(trip.b.y)};
    dtPolyRef first = 0;
    dtPolyRef last = 0;
    int polygonCount = 0;
    int pointCount = 0;
    query_->findNearestPoly(from.data(), extents.data(), &filter_, &first, nullptr);
    query_->findNearestPoly(to.data(), extents.data(), &filter_, &last, nullptr);
    query_->findPath(first, last, from.data(), to.data(), &filter_, polygons_.data(), &polygonCount, maxPolygons);
    if (polygonCount == 0 || polygons_[polygonCount - 1] != last)
        return infinity;
    query_->findStraightPath(from.data(), to.data(), polygons_.data(), polygonCount, points_.data(), nullptr, nullptr,
                             &pointCount, maxPolygons);
    double total = 0;
    for (int index = 3; measure && index < 3 * pointCount; index += 3)
        total += std::hypot(points_[index] - points_[index - 3], points_[index + 2] - points_[index - 1]);
    return total;
}

} // namespace waywright::bench
