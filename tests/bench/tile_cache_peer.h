#pragma once

#include "detour_peer.h"

#include <DetourTileCache.h>
#include <DetourTileCacheBuilder.h>

namespace waywright::bench {

/// DetourTileCache with one box obstacle. Its layers are kept uncompressed, which is its quickest setting.
class TileCachePeer {
public:
    explicit TileCachePeer(const CostGrid& grid);

    /// Returns once the navigation mesh shows it.
    void moveObstacle(const Box& box);

private:
    struct Copier : dtTileCacheCompressor {
        int maxCompressedSize(int size) override { return size; }
        dtStatus compress(const unsigned char* from, int size, unsigned char* to, int room, int* written) override;
        dtStatus decompress(const unsigned char* from, int size, unsigned char* to, int room, int* written) override;
    };
    struct Flagger : dtTileCacheMeshProcess {
        void process(dtNavMeshCreateParams* params, unsigned char* areas, unsigned short* flags) override;
    };

    void addLayers(const CostGrid& grid, Cell tile);

    Copier copier_;
    Flagger flagger_;
    dtTileCacheAlloc allocator_;
    recast::NavMesh mesh_;
    std::unique_ptr<dtTileCache, recast::Freer<dtFreeTileCache>> cache_;
    dtObstacleRef obstacle_ = 0;
};

} // namespace waywright::bench
