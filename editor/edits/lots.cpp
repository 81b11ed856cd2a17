#include "edits/lots.h"

#include "edits/moves.h"
#include "edits/shapes.h"
#include "edits/stamps.h"

#include <waywright/map/height_field.h>
#include <waywright/map/regrid.h>

#include <cassert>
#include <map>
#include <set>
#include <utility>

namespace waywright::editor {
namespace {

constexpr double storeyInCells = 3;

// A lot's border stops agents by itself. Its walls are a ring of blocked cells just inside, with a gap at each door.

/// Whether a point lies on the border, or near enough for a door there to be in the wall.
bool isOnBorder(const Surface& surface, Vec2 point) {
    return distance(nearestOnBorder(surface.border(), point), point) <= surface.cellSize / 4;
}

struct Doorway {
    Segment span;
    double reach = 0; ///< How far the gap extends beyond the span, along the wall.

    bool operator==(const Doorway&) const = default;
};

/// Lists the cells whose centre is less than one cell from the border, each once.
std::vector<Cell> cellsAlongBorder(const Surface& surface) {
    const Polygon border = surface.border();
    const double size = surface.cellSize;
    const auto byColumn = [](Cell one, Cell other) { return std::pair(one.x, one.y) < std::pair(other.x, other.y); };
    std::set<Cell, decltype(byColumn)> found(byColumn);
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
                        found.insert({x, y});
        }
    }
    return {found.begin(), found.end()};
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

/// Returns the wall terrain of a lot or floor: an impassable terrain that covers most cells along its border.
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

/// Returns the most common passable terrain among the surface's cells.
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

/// Paints the cells along the border, and leaves a gap at each portal there.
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

Polygon localHull(const draw::PosedMap& posedMap, SurfaceIndex surface, Polygon points) {
    for (Vec2& point : points)
        point = toLocal(posedMap, surface, point);
    return convexHull(std::move(points));
}

/// Resizes a surface's grid to fit a convex outline, which is given in its coordinates before the resize.
Result<> fitGrid(Map& map, SurfaceIndex index, const Polygon& outline) {
    if (outline.size() < 3)
        return Error{{}, {}, "a lot needs three corners that are not in line"};
    const TerrainIndex flooring = floorTerrainOf(map, map.surfaces[index]);
    map.surfaces.edit(index).outline = outline;
    const Box box = Box::around(outline).grown(-1e-7);
    const Cell first = cellAt(box.min, map.surfaces[index].cellSize);
    const Cell last = cellAt(box.max, map.surfaces[index].cellSize);
    if (Result<> done = regrid(map, index, {first.x, first.y, last.x + 1, last.y + 1}, flooring); !done)
        return done;
    Surface& surface = map.surfaces.edit(index);
    if (std::ranges::is_permutation(surface.outline, cornersOf(surface.gridBounds())))
        surface.outline.clear();
    return {};
}

/// Slides the doors in the old border to the nearest points of the new `border`, which is in world coordinates.
void slideDoors(const draw::PosedMap& posedMap, Map& map, SurfaceIndex index, const Polygon& border) {
    const Surface& surface = posedMap.map().surfaces[index];
    editEach(map.portals, [&](Portal& portal) {
        const PortalEnd& own = portal.from.surface == surface.id ? portal.from : portal.to;
        if (own.surface != surface.id || !isOnBorder(surface, own.span.at(0.5)) || !hasAdjacentEnds(posedMap, portal))
            return;
        const Segment span = spanInWorld(posedMap, own);
        const Vec2 shiftA = nearestOnBorder(border, span.a) - span.a;
        const Vec2 shiftB = nearestOnBorder(border, span.b) - span.b;
        for (PortalEnd* end : {&portal.from, &portal.to}) {
            const Segment old = spanInWorld(posedMap, *end);
            placeEnd(posedMap, *end, surfaceOrWorld(posedMap, end->surface), {old.a + shiftA, old.b + shiftB});
        }
    });
}

/// Returns the terrain "wall" if it is impassable, or else the first impassable terrain.
std::optional<TerrainIndex> wallTerrain(const Map& map) {
    std::optional<TerrainIndex> found;
    for (std::size_t index = 0; index < map.terrains.size(); ++index)
        if (map.terrains[index].costs.empty() && (!found || map.terrains[index].id == "wall"))
            found = static_cast<TerrainIndex>(index);
    return found;
}

} // namespace

Result<EditResult> addLot(const draw::PosedMap& posedMap, SurfaceIndex parent, const Polygon& points, bool walled) {
    const Surface& ground = posedMap.map().surfaces[parent];
    Polygon outline = localHull(posedMap, parent, points);
    const Box box = Box::around(outline);
    const Vec2 corner = outline.empty() ? Vec2{} : box.min;
    for (Vec2& point : outline)
        point = tidy(point - corner);
    const Surface lot{
        .id = IdAllocator(posedMap.map()).claim("lot"),
        .kind = SurfaceKind::Lot,
        .parent = ground.id,
        .pose = {corner, 0,
                 outline.empty() ? 0 : tidy(HeightField(ground, posedMap.map().maxSlope).heightAt(box.centre()))},
        .cellSize = posedMap.map().world().cellSize / 2,
        .cells = {1, 1, erasedTerrain(posedMap.map())}};
    EditResult edited{posedMap.map(), {{EntityKind::Surface, lot.id}}};
    const auto index = static_cast<SurfaceIndex>(edited.map.surfaces.size());
    edited.map.surfaces.push_back(lot);
    if (const Result<> fitted = fitGrid(edited.map, index, outline); !fitted)
        return fitted.error();
    if (const auto wall = wallTerrain(edited.map); wall && walled)
        buildWalls(edited.map, index, *wall);
    return edited;
}

SurfaceIndex buildingOf(const draw::PosedMap& posedMap, SurfaceIndex surface) {
    const Surface& own = posedMap.map().surfaces[surface];
    return own.kind == SurfaceKind::Floor ? surfaceOrWorld(posedMap, own.parent) : surface;
}

EditResult addFloor(const draw::PosedMap& posedMap, SurfaceIndex building, int step) {
    assert(step == 1 || step == -1);
    const Map& map = posedMap.map();
    const Surface& base = map.surfaces[building];
    double farthest = 0;
    for (const Surface& other : map.surfaces)
        if (other.kind == SurfaceKind::Floor && other.parent == base.id)
            farthest = std::max(farthest, other.pose.elevation * step);
    const Surface floor{.id = IdAllocator(map).claim(base.id + (step > 0 ? "-floor-1" : "-basement-1")),
                        .kind = SurfaceKind::Floor,
                        .parent = base.id,
                        .pose = {.elevation = tidy(step * (farthest + storeyInCells * map.world().cellSize))},
                        .cellSize = base.cellSize,
                        .cells = {base.cells.width(), base.cells.height(), floorTerrainOf(map, base)},
                        .outline = base.outline};
    EditResult edited{map, {{EntityKind::Surface, floor.id}}};
    edited.map.surfaces.push_back(floor);
    if (const auto wall = wallTerrainOf(map, base))
        buildWalls(edited.map, static_cast<SurfaceIndex>(map.surfaces.size()), *wall);
    return edited;
}

Result<Map> reshapeSurface(const draw::PosedMap& posedMap, SurfaceIndex surface, const Polygon& points) {
    const auto& surfaces = posedMap.map().surfaces;
    const auto borderOf = [&](SurfaceIndex index) {
        return localHull(posedMap, surface, posedMap.placed(index).toWorld.apply(surfaces[index].border()));
    };
    std::vector<std::pair<SurfaceIndex, std::optional<TerrainIndex>>> reshaped;
    for (SurfaceIndex index = 0; index < surfaces.size(); ++index)
        if (index == surface || (buildingOf(posedMap, index) == surface && borderOf(index) == borderOf(surface)))
            reshaped.emplace_back(index, wallTerrainOf(posedMap.map(), surfaces[index]));

    // Finish each pass for all surfaces before the next, because resizing a grid shifts its children's coordinates.
    Map map = posedMap.map();
    for (const auto& [index, wall] : reshaped) {
        if (wall)
            removeWalls(map, index, *wall);
        slideDoors(posedMap, map, index, convexHull(points));
    }
    for (const auto& [index, wall] : reshaped)
        if (const Result<> fitted = fitGrid(map, index, localHull(posedMap, index, points)); !fitted)
            return fitted.error();
    for (const auto& [index, wall] : reshaped)
        if (wall)
            buildWalls(map, index, *wall);
    return map;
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
