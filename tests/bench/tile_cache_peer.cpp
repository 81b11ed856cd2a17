#include "tile_cache_peer.h"

#include <DetourNavMeshBuilder.h>

namespace waywright::bench {
namespace {

constexpr int layersPerTile = 4;

} // namespace

using recast::require;

dtStatus TileCachePeer::Copier::compress(const unsigned char* from, int size, unsigned char* to, int, int* written) {
    std::copy_n(from, size, to);
    *written = size;
    return DT_SUCCESS;
}

dtStatus TileCachePeer::Copier::decompress(const unsigned char* from, int size, unsigned char* to, int room,
                                           int* written) {
    return compress(from, std::min(size, room), to, room, written);
}

void TileCachePeer::Flagger::process(dtNavMeshCreateParams* params, unsigned char*, unsigned short* flags) {
    std::fill_n(flags, params->polyCount, 1);
}

TileCachePeer::TileCachePeer(const CostGrid& grid)
    : mesh_(recast::emptyNavMesh(grid, layersPerTile)), cache_(dtAllocTileCache()) {
    const Cell tiles{recast::tilesFor(grid.width()), recast::tilesFor(grid.height())};
    dtTileCacheParams params{};
    params.cs = params.ch = params.walkableClimb = recast::voxelSize;
    params.width = params.height = recast::tileVoxels;
    params.walkableHeight = 1;
    params.maxSimplificationError = recast::simplificationError;
    params.maxTiles = tiles.x * tiles.y * layersPerTile;
    params.maxObstacles = 16;
    require(dtStatusSucceed(cache_->init(&params, &allocator_, &copier_, &flagger_)), "dtTileCache::init");
    for (int y = 0; y < tiles.y; ++y)
        for (int x = 0; x < tiles.x; ++x) {
            addLayers(grid, {x, y});
            require(dtStatusSucceed(cache_->buildNavMeshTilesAt(x, y, mesh_.get())), "buildNavMeshTilesAt");
        }
}

void TileCachePeer::addLayers(const CostGrid& grid, Cell tile) {
    rcContext context(false);
    const recast::CompactField field = recast::voxelise(context, grid, tile);
    const std::unique_ptr<rcHeightfieldLayerSet, recast::Freer<rcFreeHeightfieldLayerSet>> layers(
        rcAllocHeightfieldLayerSet());
    require(rcBuildHeightfieldLayers(&context, *field, recast::borderVoxels, 2, *layers), "rcBuildHeightfieldLayers");
    for (int index = 0; index < layers->nlayers; ++index) {
        const rcHeightfieldLayer& layer = layers->layers[index];
        const auto byte = [](int value) { return static_cast<unsigned char>(value); };
        dtTileCacheLayerHeader header{DT_TILECACHE_MAGIC,
                                      DT_TILECACHE_VERSION,
                                      tile.x,
                                      tile.y,
                                      index,
                                      {layer.bmin[0], layer.bmin[1], layer.bmin[2]},
                                      {layer.bmax[0], layer.bmax[1], layer.bmax[2]},
                                      static_cast<unsigned short>(layer.hmin),
                                      static_cast<unsigned short>(layer.hmax),
                                      byte(layer.width),
                                      byte(layer.height),
                                      byte(layer.minx),
                                      byte(layer.maxx),
                                      byte(layer.miny),
                                      byte(layer.maxy)};
        unsigned char* data = nullptr;
        int size = 0;
        require(dtStatusSucceed(
                    dtBuildTileCacheLayer(&copier_, &header, layer.heights, layer.areas, layer.cons, &data, &size)),
                "dtBuildTileCacheLayer");
        require(dtStatusSucceed(cache_->addTile(data, size, DT_COMPRESSEDTILE_FREE_DATA, nullptr)),
                "dtTileCache::addTile");
    }
}

void TileCachePeer::moveObstacle(const Box& box) {
    const std::array low{static_cast<float>(box.min.x), -1.0F, static_cast<float>(box.min.y)};
    const std::array high{static_cast<float>(box.max.x), 2.0F, static_cast<float>(box.max.y)};
    cache_->removeObstacle(obstacle_);
    require(dtStatusSucceed(cache_->addBoxObstacle(low.data(), high.data(), &obstacle_)), "addBoxObstacle");
    for (bool isDone = false; !isDone;)
        require(dtStatusSucceed(cache_->update(0, mesh_.get(), &isDone)), "dtTileCache::update");
}

} // namespace waywright::bench
