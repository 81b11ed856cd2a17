#include "edits/walls.h"

#include <map>
#include <set>
#include <utility>

namespace waywright::editor {
namespace {

struct Doorway {
    Segment span;
    double reach = 0; ///< How far the gap extends beyond the span, along the wall.

    bool operator==(const Doorway&) const = default;
};

/// Lists the cells whose centre is less than one cell from the border, each once.
std::vector<Cell> cellsAlongBorder(const Surface& surface) {
    const Polygon border = surface.border();
    const double size = surface.cellSize;
    std::set<std::pair<int, int>> found;
    for (std::size_t index = 0; index < border.size(); ++index) {
        const Segment edge = edgeOf(border, index);
        const auto inGrid = clip(edge, surface.gridBounds().grown(size));
        if (!inGrid)
            continue;
        const Segment part{edge.at(inGrid->first), edge.at(inGrid->second)};
        const int steps = 1 + static_cast<int>(2 * distance(part.a, part.b) / size);
        for (int step = 0; step <= steps; ++step) {
            const Cell on = cellAt(part.at(static_cast<double>(step) / steps), size);
            for (int y = on.y - 1; y <= on.y + 1; ++y)
                for (int x = on.x - 1; x <= on.x + 1; ++x)
                    if (surface.cells.contains({x, y}) && distance(edge, centreOf({x, y}, size)) < 0.99 * size)
                        found.emplace(x, y);
        }
    }
    std::vector<Cell> cells;
    cells.reserve(found.size());
    for (const auto& [x, y] : found)
        cells.push_back({x, y});
    return cells;
}

std::vector<Doorway> doorwaysOf(const Map& map, const Surface& surface) {
    std::vector<Doorway> doorways;
    for (const Portal& portal : map.portals)
        for (const PortalEnd* end : {&portal.from, &portal.to})
            if (end->surface == surface.id && isOnBorder(surface, end->span.at(0.5)))
                doorways.push_back({end->span, end->isPoint() ? portal.width.value_or(3 * surface.cellSize) / 2 : 0});
    return doorways;
}

/// Changes the border cells in a doorway from one terrain to another.
void swapInDoorway(Surface& surface, std::span<const Cell> ring, const Doorway& doorway, TerrainIndex from,
                   TerrainIndex to) {
    const Polygon border = surface.border();
    for (const Cell cell : ring) {
        const Vec2 foot = nearestOnBorder(border, centreOf(cell, surface.cellSize));
        if (surface.cells.at(cell) == from && distance(doorway.span, foot) < doorway.reach + 0.49 * surface.cellSize)
            surface.cells.set(cell, to);
    }
}

} // namespace

bool isOnBorder(const Surface& surface, Vec2 point) {
    return distance(nearestOnBorder(surface.border(), point), point) <= surface.cellSize / 4;
}

std::optional<TerrainIndex> wallTerrainOf(const Map& map, const Surface& surface) {
    if (surface.kind != SurfaceKind::Lot && surface.kind != SurfaceKind::Floor)
        return std::nullopt;
    const std::vector<Cell> ring = cellsAlongBorder(surface);
    std::map<TerrainIndex, std::size_t> counts;
    for (const Cell cell : ring)
        if (const TerrainIndex terrain = surface.cells.at(cell);
            map.terrains[terrain].costs.empty() && 2 * ++counts[terrain] > ring.size())
            return terrain;
    return std::nullopt;
}

TerrainIndex floorTerrainOf(const Map& map, const Surface& surface) {
    // Sampling is accurate enough, and keeps dragging fast in a very large lot.
    const int stride = 1 + std::max(surface.cells.width(), surface.cells.height()) / 128;
    std::vector<std::size_t> counts(map.terrains.size());
    for (int y = 0; y < surface.cells.height(); y += stride)
        for (int x = 0; x < surface.cells.width(); x += stride)
            if (const TerrainIndex terrain = surface.cells.at({x, y}); !map.terrains[terrain].costs.empty())
                ++counts[terrain];
    return static_cast<TerrainIndex>(std::ranges::max_element(counts) - counts.begin());
}

void buildWalls(Map& map, SurfaceIndex surface, TerrainIndex wall) {
    Surface& walled = map.surfaces.edit(surface);
    const TerrainIndex flooring = floorTerrainOf(map, walled);
    const std::vector<Cell> ring = cellsAlongBorder(walled);
    for (const Cell cell : ring)
        walled.cells.set(cell, wall);
    for (const Doorway& doorway : doorwaysOf(map, walled))
        swapInDoorway(walled, ring, doorway, wall, flooring);
}

void removeWalls(Map& map, SurfaceIndex surface, TerrainIndex wall) {
    Surface& walled = map.surfaces.edit(surface);
    const TerrainIndex flooring = floorTerrainOf(map, walled);
    for (const Cell cell : cellsAlongBorder(walled))
        if (walled.cells.at(cell) == wall)
            walled.cells.set(cell, flooring);
}

void updateDoorways(const Map& before, Map& after) {
    std::set<std::string> touched;
    after.portals.forEachUnshared(before.portals, [&](std::size_t index) {
        for (const Map* map : {&before, &std::as_const(after)})
            if (index < map->portals.size())
                touched.insert({map->portals[index].from.surface, map->portals[index].to.surface});
    });
    for (SurfaceIndex index = 0; index < after.surfaces.size(); ++index) {
        if (!touched.contains(after.surfaces[index].id))
            continue;
        Surface surface = after.surfaces[index];
        const std::vector<Doorway> old = doorwaysOf(before, surface);
        const std::vector<Doorway> now = doorwaysOf(after, surface);
        const auto wall = old == now ? std::nullopt : wallTerrainOf(after, surface);
        if (!wall)
            continue;
        const TerrainIndex flooring = floorTerrainOf(after, surface);
        const std::vector<Cell> ring = cellsAlongBorder(surface);
        for (const Doorway& doorway : old)
            if (std::ranges::find(now, doorway) == now.end())
                swapInDoorway(surface, ring, doorway, flooring, *wall);
        for (const Doorway& doorway : now)
            swapInDoorway(surface, ring, doorway, *wall, flooring);
        after.surfaces.edit(index) = std::move(surface);
    }
}

} // namespace waywright::editor
