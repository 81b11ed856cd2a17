#pragma once

#include <waywright/map/height_field.h>

namespace waywright {

/// Stands for ground that is no terrain and that nobody may use. A map has fewer terrains than this.
inline constexpr TerrainIndex noTerrain = 255;

/// Reads a surface's cells as agents meet them. A hillside, which is so many cliffs in a row that the cells between
/// them are no ledges, is the map's slope terrain. Walls stay walls.
class SlopedCells {
public:
    /// The fewest cliffs in a row, all rising the same way, that make a hillside.
    static constexpr int hillsideCliffs = 4;
    /// How many cells away a height can decide what a cell is.
    static constexpr int reach = hillsideCliffs - 1;
    /// To an agent that may use the slope terrain, a cliff is a strip of it that goes this many cells into each side.
    static constexpr double climbDepth = 0.25;

    SlopedCells(const Map& map, const Surface& surface);

    const HeightField& heights() const { return heights_; }
    /// `noTerrain` if the map has none.
    TerrainIndex slope() const { return slope_; }
    TerrainIndex at(Cell cell) const;
    void readRow(Cell first, std::span<TerrainIndex> terrains) const;
    /// The set of a cell's sides that have such a strip: its cliffs, but not those where it is ground beside a wall.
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
