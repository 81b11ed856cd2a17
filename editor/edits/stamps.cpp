#include "edits/stamps.h"

#include <waywright/map/slopes.h>
#include <waywright/map/terrain_edits.h>

#include <cassert>

namespace waywright::editor {
namespace {

constexpr std::string_view holeTerrain = "stamp-hole";

template <class T>
CellGrid<T> reorientedGrid(const CellGrid<T>& grid, Reorientation how) {
    if (grid.empty())
        return grid;
    const bool turns = how == Reorientation::RotateRight || how == Reorientation::RotateLeft;
    CellGrid<T> made(turns ? grid.height() : grid.width(), turns ? grid.width() : grid.height());
    const bool mirrorsX = how == Reorientation::FlipHorizontal || how == Reorientation::RotateLeft;
    std::vector<T> row(made.width());
    for (int y = 0; y < made.height(); ++y) {
        for (int x = 0; x < made.width(); ++x) {
            const Cell from = turns ? Cell{y, x} : Cell{x, y};
            row[x] =
                grid.at(mirrorsX ? Cell{grid.width() - 1 - from.x, from.y} : Cell{from.x, grid.height() - 1 - from.y});
        }
        made.writeRow({0, y}, row);
    }
    return made;
}

int wrapped(int value, int period) {
    return value >= 0 && value < period ? value : (value % period + period) % period;
}

} // namespace

TerrainIndex erasedTerrain(const Map& map) {
    if (const auto ground = indexOfId(map.terrains, "ground"))
        return static_cast<TerrainIndex>(*ground);
    for (std::size_t index = 0; index < map.terrains.size(); ++index)
        if (map.terrains[index].cheapest(map.agentTypes.front().modes))
            return static_cast<TerrainIndex>(index);
    return 0;
}

Stamp copyCells(const Map& map, const Surface& surface, const CellSelection& selection) {
    assert(selection.isOn(surface));
    const CellRange& range = selection.bounds;
    Stamp stamp{.cells = {range.right - range.left, range.bottom - range.top, noTerrain}};
    if (!surface.heights.empty())
        stamp.heights = {stamp.cells.width(), stamp.cells.height()};
    // Copy only the terrains in use, so that pasting adds no others to a map.
    std::vector terrainIndices(map.terrains.size(), noTerrain);
    std::vector<TerrainIndex> row;
    std::vector<float> heights;
    selection.forEachRun([&](CellRun run) {
        row.resize(run.right - run.left);
        surface.cells.readRow({run.left, run.y}, row);
        for (TerrainIndex& terrain : row) {
            if (terrainIndices[terrain] == noTerrain) {
                terrainIndices[terrain] = static_cast<TerrainIndex>(stamp.terrains.size());
                stamp.terrains.push_back(map.terrains[terrain]);
            }
            terrain = terrainIndices[terrain];
        }
        stamp.cells.writeRow({run.left - range.left, run.y - range.top}, row);
        if (surface.heights.empty())
            return;
        heights.resize(row.size());
        surface.heights.readRow({run.left, run.y}, heights);
        stamp.heights.writeRow({run.left - range.left, run.y - range.top}, heights);
    });
    // A stamp from ground at height 0 has no heights, so it keeps those of the cells that it is painted on.
    if (stamp.heights == CellGrid<float>(stamp.cells.width(), stamp.cells.height()))
        stamp.heights = {};
    return stamp;
}

Stamp reoriented(const Stamp& stamp, Reorientation how) {
    return {stamp.terrains, reorientedGrid(stamp.cells, how), reorientedGrid(stamp.heights, how)};
}

draw::Raster pictureOf(const Stamp& stamp, int maxPixels) {
    std::vector<Color> colors(noTerrain + 1);
    std::ranges::transform(stamp.terrains, colors.begin(), terrainColor);
    const int step = 1 + (std::max(stamp.cells.width(), stamp.cells.height()) - 1) / maxPixels;
    draw::Raster picture{.width = (stamp.cells.width() + step - 1) / step,
                         .height = (stamp.cells.height() + step - 1) / step};
    for (int y = 0; y < picture.height; ++y)
        for (int x = 0; x < picture.width; ++x)
            picture.pixels.push_back(colors[stamp.cells.at({x * step, y * step})]);
    return picture;
}

void CellPainter::paint(Surface& surface, CellRun run) const {
    assert(!stamp || terrainIndices.size() == stamp->terrains.size());
    run = {run.y, std::max(run.left, 0), std::min(run.right, surface.cells.width())};
    if (run.y < 0 || run.y >= surface.cells.height() || run.left >= run.right)
        return;
    std::vector row(run.right - run.left, terrain);
    if (stamp || within) {
        surface.cells.readRow({run.left, run.y}, row);
        if (stamp && !stamp->heights.empty() && surface.heights.empty())
            surface.heights = {surface.cells.width(), surface.cells.height()};
        for (Cell cell{run.left, run.y}; cell.x < run.right; ++cell.x) {
            if (within && !within->contains(cell))
                continue;
            if (!stamp) {
                row[cell.x - run.left] = terrain;
                continue;
            }
            const Cell source{wrapped(cell.x - corner.x, stamp->cells.width()),
                              wrapped(cell.y - corner.y, stamp->cells.height())};
            if (stamp->cells.at(source) == noTerrain)
                continue;
            row[cell.x - run.left] = terrainIndices[stamp->cells.at(source)];
            if (!stamp->heights.empty())
                surface.heights.set(cell, stamp->heights.at(source));
        }
    }
    surface.cells.writeRow({run.left, run.y}, row);
}

Result<CellPainter> stampPainter(Map& map, const Stamp& stamp, Cell corner) {
    auto terrainIndices = mergeTerrains(map.terrains, stamp.terrains);
    if (!terrainIndices)
        return terrainIndices.error();
    return CellPainter{.stamp = &stamp, .terrainIndices = *std::move(terrainIndices), .corner = corner};
}

std::shared_ptr<const CellSelection> reorientCells(Map& map, SurfaceIndex surface, const CellSelection& selection,
                                                   Reorientation how) {
    const Stamp stamp = reoriented(copyCells(map, map.surfaces[surface], selection), how);
    const CellRange& old = selection.bounds;
    const int width = stamp.cells.width();
    const Cell corner{old.left + (old.right - old.left - width) / 2,
                      old.top + (old.bottom - old.top - stamp.cells.height()) / 2};
    const CellPainter eraser{erasedTerrain(map)};
    const CellPainter painter = *stampPainter(map, stamp, corner);
    Surface& edited = map.surfaces.edit(surface);
    selection.forEachRun([&](CellRun run) { eraser.paint(edited, run); });
    return CellSelection::make(edited, nullptr, CellSelection::Mode::Replace, [&](const VisitRun& visit) {
        for (int y = 0; y < stamp.cells.height(); ++y) {
            painter.paint(edited, {corner.y + y, corner.x, corner.x + width});
            for (int x = 0, first = 0; x <= width; ++x)
                if (x == width || stamp.cells.at({x, y}) == noTerrain)
                    visit({corner.y + y, corner.x + std::exchange(first, x + 1), corner.x + x});
        }
    });
}

Result<Map> mapOfStamp(const Stamp& stamp) {
    Map map = Map::blank(1, 1);
    map.terrains = stamp.terrains;
    const auto hole = mergeTerrains(map.terrains, {{std::string(holeTerrain), "?"}});
    if (!hole)
        return hole.error();
    map.editWorld().cells = stamp.cells;
    map.editWorld().heights = stamp.heights;
    changeTerrains(map.editWorld(),
                   [&](TerrainIndex terrain) { return terrain == noTerrain ? hole->front() : terrain; });
    return map;
}

Stamp stampOfMap(const Map& map) {
    std::vector<Terrain> terrains = map.terrains;
    if (terrains.back().id == holeTerrain)
        terrains.pop_back();
    Surface world = map.world();
    changeTerrains(world, [&](TerrainIndex terrain) { return terrain < terrains.size() ? terrain : noTerrain; });
    return {terrains, world.cells, world.heights};
}

} // namespace waywright::editor
