#include <waywright/map/slopes.h>

#include <numbers>

namespace waywright {

SlopedCells::SlopedCells(const Map& map, const Surface& surface)
    // Heights are floats: the margin keeps a ramp of exactly maxSlope from counting as steeper.
    : map_(map), surface_(surface),
      maxStep_(std::tan(map.maxSlope * std::numbers::pi / 180) * surface.cellSize * 1.0001) {
    if (const auto slope = indexOfId(map.terrains, map.slopeTerrain))
        slope_ = static_cast<TerrainIndex>(*slope);
}

TerrainIndex SlopedCells::at(Cell cell) const {
    if (!surface_.heights.empty() && !isWall(cell)) {
        const auto [x, y] = cell;
        for (const Cell next : {Cell{x - 1, y}, Cell{x + 1, y}, Cell{x, y - 1}, Cell{x, y + 1}})
            if (surface_.cells.contains(next) &&
                std::abs(surface_.heights.at(next) - surface_.heights.at(cell)) > maxStep_ && !isWall(next))
                return slope_;
    }
    return surface_.cells.at(cell);
}

void SlopedCells::readRow(Cell first, std::span<TerrainIndex> terrains) const {
    if (surface_.heights.empty())
        return surface_.cells.readRow(first, terrains);
    for (TerrainIndex& terrain : terrains)
        terrain = at({first.x++, first.y});
}

} // namespace waywright
