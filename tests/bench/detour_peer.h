#pragma once

#include <waywright/map/cost_grid.h>

#include <DetourNavMesh.h>
#include <DetourNavMeshQuery.h>
#include <Recast.h>

#include <memory>

namespace waywright::bench {

/// Recast set up to keep the exact open area of a grid, so that both libraries route over the same ground.
namespace recast {

inline constexpr int voxelsPerCell = 2;
inline constexpr int tileCells = 32;
inline constexpr int tileVoxels = tileCells * voxelsPerCell;
inline constexpr int borderVoxels = 3;
inline constexpr float voxelSize = 1.0F / voxelsPerCell;
inline constexpr float simplificationError = 0.1F;

template <auto Free>
struct Freer {
    template <class T>
    void operator()(T* pointer) const {
        Free(pointer);
    }
};
using CompactField = std::unique_ptr<rcCompactHeightfield, Freer<rcFreeCompactHeightfield>>;
using NavMesh = std::unique_ptr<dtNavMesh, Freer<dtFreeNavMesh>>;

/// Throws, naming the step, unless it holds.
void require(bool holds, const char* step);

inline int tilesFor(int cells) {
    return (cells + tileCells - 1) / tileCells;
}
/// One span for each open voxel of a tile and its border.
CompactField voxelise(rcContext& context, const CostGrid& grid, Cell tile);
/// With room for the grid's tiles, and none in it.
NavMesh emptyNavMesh(const CostGrid& grid, int layersPerTile = 1);
NavMesh bakeNavMesh(const CostGrid& grid);

} // namespace recast

/// Detour's usual query, with buffers large enough that no path is cut short.
class DetourRouter {
public:
    explicit DetourRouter(const dtNavMesh& mesh);

    /// Returns the path's length, or infinity if Detour did not get there. With `measure` off, any path gives 0.
    double route(const Segment& trip, bool measure);

private:
    std::unique_ptr<dtNavMeshQuery, recast::Freer<dtFreeNavMeshQuery>> query_;
    dtQueryFilter filter_;
    std::vector<dtPolyRef> polygons_;
    std::vector<float> points_;
};

} // namespace waywright::bench
