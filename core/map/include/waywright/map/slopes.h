#pragma once

#include <waywright/map/map.h>

namespace waywright {

/// Stands for ground that is no terrain and that nobody may use. A map has fewer terrains than this.
inline constexpr TerrainIndex noTerrain = 255;

/// Reads a surface's cells as agents meet them: a cell that rises or falls to a side neighbour more steeply than the
/// map's `maxSlope` is the slope terrain. Walls stay walls, and do not make their neighbours steep.
class SlopedCells {
public:
    SlopedCells(const Map& map, const Surface& surface);

    TerrainIndex at(Cell cell) const;
    void readRow(Cell first, std::span<TerrainIndex> terrains) const;

private:
    bool isWall(Cell cell) const { return map_.terrains[surface_.cells.at(cell)].costs.empty(); }

    const Map& map_;
    const Surface& surface_;
    TerrainIndex slope_ = noTerrain;
    double maxStep_;
};

} // namespace waywright
