#pragma once

#include <waywright/map/height_field.h>

namespace waywright {

/// The terrain index of blocked ground that has no terrain. No map has this many terrains.
inline constexpr TerrainIndex noTerrain = 255;

/// Reads a surface's cells with slopes applied. A hillside is a run of cliffs with no ledge between them, and its cells
/// become the map's slope terrain, unless they are walls.
class SlopedCells {
public:
    /// The number of consecutive cliffs, all rising in one direction, that makes a hillside.
    static constexpr int hillsideCliffs = 4;
    /// The distance, in cells, up to which a height can affect a cell's terrain.
    static constexpr int reach = hillsideCliffs - 1;
    /// For an agent that can climb, a cliff is a strip of slope terrain that extends this many cells to each side.
    static constexpr double climbDepth = 0.25;

    SlopedCells(const Map& map, const Surface& surface);

    const HeightField& heights() const { return heights_; }
    /// The map's slope terrain, or `noTerrain` if it has none.
    TerrainIndex slope() const { return slope_; }
    TerrainIndex at(Cell cell) const;
    void readRow(Cell first, std::span<TerrainIndex> terrains) const;
    /// A bit mask of the sides that have a climbing strip: all cliffs, except where an open cell borders a wall.
    unsigned climbsOf(Cell cell) const;

private:
    bool isWall(Cell cell) const { return map_.terrains[surface_.cells.at(cell)].costs.empty(); }
    bool isOnHillside(Cell cell, unsigned side) const;

    const Map& map_;
    const Surface& surface_;
    HeightField heights_;
    TerrainIndex slope_ = noTerrain;
};

} // namespace waywright
