#include "import/merge.h"

#include <waywright/base/text.h>
#include <waywright/formats/refusal.h>
#include <waywright/map/limits.h>
#include <waywright/map/regrid.h>
#include <waywright/map/slopes.h>
#include <waywright/map/structure.h>
#include <waywright/map/terrain_edits.h>

#include <cassert>

namespace waywright::formats {
namespace {

/// A grid, and where it lies among the file's cells.
template <class Value>
struct PlacedGrid {
    CellGrid<Value> cells;
    Cell corner;

    CellRange range() const { return {corner.x, corner.y, corner.x + cells.width(), corner.y + cells.height()}; }

    std::optional<Value> at(Cell cell) const {
        const Cell own{cell.x - corner.x, cell.y - corner.y};
        return cells.contains(own) ? std::optional(cells.at(own)) : std::nullopt;
    }
};

Cell nearestCell(Vec2 corner) {
    if (!(length(corner) <= limits::gridSide * 1e4))
        refuse({}, "the map lies past the limit of coordinates");
    return cellCornerNear(corner);
}

CellRange seenFrom(Cell corner, const CellRange& range) {
    return {range.left - corner.x, range.top - corner.y, range.right - corner.x, range.bottom - corner.y};
}

CellRange around(const CellRange& range, Cell cell) {
    return unionOf(range, {cell.x, cell.y, cell.x + 1, cell.y + 1});
}

/// Merges the extent of a grid. Each edge follows the source unless the author moved it. An edge that the author moved
/// outward still grows to hold the source.
CellRange mergedRange(const CellRange& mine, const std::optional<CellRange>& last, const CellRange& theirs) {
    const auto edge = [&](int CellRange::*side, int outward) {
        const int outermost = outward * std::max(outward * mine.*side, outward * theirs.*side);
        if (!last)
            return outermost;
        return mine.*side == (*last).*side                      ? theirs.*side
               : outward * mine.*side < outward * (*last).*side ? mine.*side
                                                                : outermost;
    };
    const CellRange range{edge(&CellRange::left, -1), edge(&CellRange::top, -1), edge(&CellRange::right, 1),
                          edge(&CellRange::bottom, 1)};
    return range.empty() ? theirs : range;
}

/// Calls `visit(first, bounds, count)` for each 8-connected group of set cells, which a flood fill finds and clears.
template <class Visit>
void forEachGroup(CellGrid<std::uint8_t>& isSet, Visit visit) {
    for (int y = 0; y < isSet.height(); ++y)
        for (int x = 0; x < isSet.width(); ++x) {
            if (isSet.at({x, y}) == 0)
                continue;
            CellRange bounds{x, y, x + 1, y + 1};
            std::size_t count = 0;
            isSet.set({x, y}, 0);
            for (std::deque<Cell> open{{x, y}}; !open.empty(); open.pop_front(), ++count) {
                bounds = around(bounds, open.front());
                for (int step = 0; step < 9; ++step)
                    if (const Cell next{open.front().x + step % 3 - 1, open.front().y + step / 3 - 1};
                        isSet.contains(next) && isSet.at(next) != 0) {
                        isSet.set(next, 0);
                        open.push_back(next);
                    }
            }
            visit(Cell{x, y}, bounds, count);
        }
}

std::string groupText(const Surface& surface, const CellRange& bounds, std::size_t count) {
    const auto text = [](int x, int y) { return "(" + std::to_string(x) + ", " + std::to_string(y) + ")"; };
    const std::string first = text(bounds.left, bounds.top);
    return (count == 1
                ? "The cell " + first
                : std::to_string(count) + " cells from " + first + " to " + text(bounds.right - 1, bounds.bottom - 1)) +
           (surface.kind == SurfaceKind::World ? "" : " of " + inQuotes(surface.id));
}

/// Gives each cell of `merged` the value that wins, and returns the cells in conflict. `blank` is what a cell that
/// the author added starts as.
template <class Value>
CellGrid<std::uint8_t> mergeGrid(const Merge& merge, PlacedGrid<Value>& merged, const PlacedGrid<Value>& mine,
                                 const PlacedGrid<Value>& last, const PlacedGrid<Value>& theirs, Value blank) {
    CellGrid<std::uint8_t> conflictMask(merged.cells.width(), merged.cells.height());
    for (int y = 0; y < merged.cells.height(); ++y)
        for (int x = 0; x < merged.cells.width(); ++x) {
            const Cell cell{merged.corner.x + x, merged.corner.y + y};
            const std::optional<Value> own = mine.at(cell);
            const std::optional<Value> was = last.at(cell);
            const std::optional<Value> now = theirs.at(cell);
            const bool isEdited = own && (was ? own != was : !merge.last || !now || own != blank);
            const bool isConflict = isEdited && now != own && now != was;
            conflictMask.set({x, y}, isConflict ? 1 : 0);
            const bool isKept = isEdited && (merge.mode == MergeMode::KeepEdits ||
                                             (merge.mode == MergeMode::PreferSource && !isConflict));
            if (const std::optional<Value> winner = isKept ? own : now)
                merged.cells.set({x, y}, *winner);
        }
    return conflictMask;
}

/// Returns a surface's cells at the last import, with the map's terrain indices. A terrain that the map no longer has
/// becomes noTerrain, which matches no cell.
PlacedGrid<TerrainIndex> lastCellsOf(const Merge& merge, const std::string& surface) {
    if (!merge.last)
        return {};
    const auto found = std::ranges::find(merge.last->surfaces, surface, &ImportedCells::surface);
    if (found == merge.last->surfaces.end())
        return {};
    std::array<TerrainIndex, noTerrain + 1> inMap{};
    for (std::size_t index = 0; index < merge.last->terrains.size(); ++index)
        inMap.at(index) =
            static_cast<TerrainIndex>(indexOfId(merge.map.terrains, merge.last->terrains[index]).value_or(noTerrain));
    Surface renumbered{.cells = found->cells};
    changeTerrains(renumbered, [&](TerrainIndex terrain) { return inMap[terrain]; });
    return {renumbered.cells, nearestCell(merge.last->corner)};
}

/// Returns a floor's corner in the file's cells. One of unchanged size keeps its imported corner, even if moved.
Cell floorCorner(const Merge& merge, const Surface& floor, const PlacedGrid<TerrainIndex>& last) {
    const bool hasItsSize = floor.cells.width() == last.cells.width() && floor.cells.height() == last.cells.height();
    return hasItsSize ? last.corner
                      : nearestCell(merge.corners.at(merge.map.world().id) + floor.pose.position / floor.cellSize);
}

void mergeSurface(Merge& merge, SurfaceIndex index, SurfaceIndex freshIndex, Cell corner,
                  const PlacedGrid<TerrainIndex>& last) {
    Map& map = merge.map;
    const PlacedGrid<TerrainIndex> mine{map.surfaces[index].cells, corner};
    const PlacedGrid<TerrainIndex> theirs{merge.fresh.surfaces[freshIndex].cells, nearestCell(merge.freshCorner)};
    CellRange range =
        mergedRange(mine.range(), last.cells.empty() ? std::nullopt : std::optional(last.range()), theirs.range());
    if (merge.mode == MergeMode::DiscardEdits || (merge.mode == MergeMode::PreferSource && !merge.last))
        range = theirs.range();
    // If the source has shrunk, the grid stays large enough for the cells that the author painted.
    CellRange withPaint = range;
    for (int y = corner.y; y < mine.range().bottom && range != mine.range(); ++y)
        for (int x = corner.x; x < mine.range().right; ++x)
            if (last.at({x, y}) && last.at({x, y}) != mine.at({x, y}))
                withPaint = around(withPaint, {x, y});
    if (merge.mode == MergeMode::KeepEdits)
        range = withPaint;
    else if (range != withPaint)
        merge.resolveConflict("The source no longer reaches some cells that you painted.");
    orThrow(regrid(map, index, seenFrom(corner, range), 0));
    orThrow(regrid(merge.fresh, freshIndex, seenFrom(theirs.corner, range), 0));

    const auto outside = static_cast<TerrainIndex>(indexOfId(map.terrains, "wall").value_or(0));
    PlacedGrid<TerrainIndex> merged{{range.right - range.left, range.bottom - range.top, outside},
                                    {range.left, range.top}};
    CellGrid<std::uint8_t> conflictMask = mergeGrid(merge, merged, mine, last, theirs, TerrainIndex{});
    Surface& surface = map.surfaces.edit(index);
    surface.cells = merged.cells;
    merge.corners[surface.id] = {static_cast<double>(range.left), static_cast<double>(range.top)};
    forEachGroup(conflictMask, [&](Cell first, const CellRange& bounds, std::size_t count) {
        const Cell cell{range.left + first.x, range.top + first.y};
        const std::optional<TerrainIndex> now = theirs.at(cell);
        merge.resolveConflict(groupText(surface, bounds, count) + ": the map has " +
                              map.terrains[mine.at(cell).value_or(0)].id + ", and the source now has " +
                              (now ? map.terrains[*now].id : "nothing") + ".");
    });
}

void mergeFloor(Merge& merge, SurfaceIndex freshIndex) {
    const Surface& floor = merge.fresh.surfaces[freshIndex];
    const PlacedGrid<TerrainIndex> last = lastCellsOf(merge, floor.id);
    if (const auto index = indexOfId(merge.map.surfaces, floor.id))
        return mergeSurface(merge, static_cast<SurfaceIndex>(*index), freshIndex,
                            floorCorner(merge, merge.map.surfaces[*index], last), last);
    // A floor that the author deleted stays deleted, with everything on it.
    if (!last.cells.empty() && merge.mode != MergeMode::DiscardEdits)
        return;
    Surface added = floor;
    added.shapes.clear();
    merge.map.surfaces.push_back(added);
    merge.corners[floor.id] = merge.freshCorner;
}

} // namespace

void mergeCells(Merge& merge, Vec2 worldCorner) {
    merge.map.terrains = merge.fresh.terrains;
    const std::string world = merge.map.world().id;
    mergeSurface(merge, merge.map.worldIndex(), 0, nearestCell(worldCorner), lastCellsOf(merge, world));
    for (SurfaceIndex index = 1; index < merge.fresh.surfaces.size(); ++index)
        mergeFloor(merge, index);
    for (const Surface& floor : merge.map.surfaces)
        if (floor.kind == SurfaceKind::Floor && floor.id.starts_with(importedPrefix) &&
            !merge.corners.contains(floor.id)) {
            const Cell corner = floorCorner(merge, floor, lastCellsOf(merge, floor.id));
            merge.corners[floor.id] = {static_cast<double>(corner.x), static_cast<double>(corner.y)};
        }
}

void dropOldFloors(Merge& merge) {
    assert(merge.corners.contains(merge.map.world().id) && "mergeCells() comes first");
    Map& map = merge.map;
    for (std::size_t index = map.surfaces.size(); index-- > 0;) {
        const Surface floor = map.surfaces[index];
        const CellGrid<TerrainIndex> last = lastCellsOf(merge, floor.id).cells;
        if (!merge.corners.contains(floor.id) || indexOfId(merge.fresh.surfaces, floor.id) ||
            (merge.last && last.empty()))
            continue;
        Map without = map;
        without.surfaces.erase(index);
        const bool isBare = floor.shapes.empty() && floor.data.empty() && floor.heights.empty() &&
                            (floor.cells == last || merge.mode != MergeMode::KeepEdits);
        if (isBare && checkStructure(without))
            map = without;
        else
            merge.conflicts.push_back("The source no longer has the floor " + inQuotes(floor.id) +
                                      ", which stays for what is on it.");
    }
}

void mergeHeights(Merge& merge, const CellGrid<float>& heights, Vec2 worldCorner) {
    assert(heights.width() == merge.map.world().cells.width() && heights.height() == merge.map.world().cells.height());
    Surface& world = merge.map.editWorld();
    const Cell corner = nearestCell(worldCorner);
    const PlacedGrid<float> theirs{heights, corner};
    PlacedGrid<float> last;
    if (merge.last)
        last = {merge.last->heights, nearestCell(merge.last->corner)};
    // A cell that the world has gained took its neighbour's height, which is no edit.
    PlacedGrid<float> mine{world.heights, corner};
    for (int y = 0; y < mine.cells.height() && merge.last; ++y)
        for (int x = 0; x < mine.cells.width(); ++x)
            if (!last.at({corner.x + x, corner.y + y}))
                mine.cells.set({x, y}, heights.at({x, y}));
    PlacedGrid<float> merged = theirs;
    CellGrid<std::uint8_t> conflictMask = mergeGrid(merge, merged, mine, last, theirs, 0.0F);
    world.heights = merged.cells;
    forEachGroup(conflictMask, [&](Cell, const CellRange& bounds, std::size_t count) {
        merge.resolveConflict(groupText(world, bounds, count) + ": the map and the source have different heights.");
    });
}

} // namespace waywright::formats
