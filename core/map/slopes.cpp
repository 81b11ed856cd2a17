#include <waywright/map/slopes.h>

namespace waywright {

SlopedCells::SlopedCells(const Map& map, const Surface& surface)
    : map_(map), surface_(surface), heights_(surface, map.maxSlope) {
    if (const auto slope = indexOfId(map.terrains, map.slopeTerrain))
        slope_ = static_cast<TerrainIndex>(*slope);
}

TerrainIndex SlopedCells::at(Cell cell) const {
    const bool isSteep = !surface_.heights.empty() && (isOnHillside(cell, 0) || isOnHillside(cell, 1));
    return isSteep && !isWall(cell) ? slope_ : surface_.cells.at(cell);
}

/// Tests for a hillside along the row or column that crosses this side.
bool SlopedCells::isOnHillside(Cell cell, unsigned side) const {
    const int direction = heights_.cliffToward(cell, side);
    if (direction == 0)
        return false;
    const auto countRun = [&](unsigned toward, int wanted) {
        int count = 0;
        for (Cell at = cell; count < reach && heights_.cliffToward(at, toward) == wanted; at = acrossSide(at, toward))
            ++count;
        return count;
    };
    return countRun(side, direction) + countRun(side + 2, -direction) >= hillsideCliffs;
}

unsigned SlopedCells::climbsOf(Cell cell) const {
    unsigned sides = heights_.cliffsOf(cell);
    for (unsigned side = 0; side < sideSteps.size(); ++side)
        if ((sides >> side & 1U) != 0 && isWall(acrossSide(cell, side)) && !isWall(cell))
            sides &= ~(1U << side);
    return sides;
}

void SlopedCells::readRow(Cell first, std::span<TerrainIndex> terrains) const {
    if (surface_.heights.empty())
        return surface_.cells.readRow(first, terrains);
    for (TerrainIndex& terrain : terrains)
        terrain = at({first.x++, first.y});
}

} // namespace waywright
