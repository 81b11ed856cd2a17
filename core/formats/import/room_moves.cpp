#include "import/map_builder.h"
#include "import/merge.h"

#include <waywright/formats/refusal.h>
#include <waywright/map/map_editing.h>
#include <waywright/map/regrid.h>
#include <waywright/map/structure.h>

#include <cassert>

namespace waywright::formats {
namespace {

Vec2 vectorOf(Cell cell) {
    return {static_cast<double>(cell.x), static_cast<double>(cell.y)};
}

CellRange movedBy(const CellRange& range, Cell by) {
    return {range.left + by.x, range.top + by.y, range.right + by.x, range.bottom + by.y};
}

/// Returns a grid's extent, in its own cells, widened to hold each room before and after its move.
CellRange rangeHolding(std::span<const RoomMove> moves, Cell corner, int width, int height) {
    CellRange range{0, 0, width, height};
    for (const RoomMove& move : moves)
        for (const Cell by : {Cell{}, cellCornerNear(move.by)})
            range = unionOf(range, movedBy(move.from, {by.x - corner.x, by.y - corner.y}));
    return range;
}

/// Moves the things on each imported surface with the room that they are in. `corner` is where its grids lie.
void moveThings(Map& map, Vec2 corner, std::span<const RoomMove> moves) {
    const Placement place{corner, map.world().cellSize, map.world().id};
    const SharedList<Surface> before = map.surfaces;
    std::map<int, std::vector<RoomMove>> byStorey;
    for (const RoomMove& move : moves)
        byStorey[move.storey].push_back(move);
    for (const auto& entry : byStorey) {
        const std::vector<RoomMove>& rooms = entry.second;
        std::size_t latest = 0; // Things come room by room, so the search starts where it last ended.
        const auto shiftAt = [&](Vec2 point) {
            const Cell cell = cellAt(point / place.cellSize + corner, 1);
            for (std::size_t tries = 0; tries < rooms.size(); ++tries, latest = (latest + 1) % rooms.size())
                if (rooms[latest].from.contains(cell))
                    return rooms[latest].by * place.cellSize;
            return Vec2{};
        };
        if (const auto surface = indexOfId(map.surfaces, place.surfaceOf(entry.first)))
            shiftContents(map, static_cast<SurfaceIndex>(*surface), shiftAt);
    }
    // A floor of the world spans all its rooms.
    for (std::size_t index = 0; index < before.size(); ++index)
        if (before[index].kind == SurfaceKind::Floor && before[index].pose != map.surfaces[index].pose)
            map.surfaces.edit(index).pose = before[index].pose;
}

/// Moves the cells of rooms in both the author's grids and the last import's, so that the merge still finds each edit.
class CellMover {
public:
    CellMover(Merge& merge, LastImport& last, std::span<const RoomMove> moves)
        : merge_(merge), last_(last), moves_(moves) {}

    /// Grows the grids to hold every move, and returns the new corner of the world.
    Vec2 widenGrids(Vec2 worldCorner) {
        Map& map = merge_.map;
        wall_ = static_cast<TerrainIndex>(indexOfId(map.terrains, "wall").value_or(0));
        if (std::ranges::count(last_.terrains, map.terrains[wall_].id) == 0)
            last_.terrains.push_back(map.terrains[wall_].id);
        lastWall_ = static_cast<TerrainIndex>(std::ranges::find(last_.terrains, map.terrains[wall_].id) -
                                              last_.terrains.begin());
        const Cell lastCorner = cellCornerNear(last_.corner);
        corners_[map.world().id] = cellCornerNear(worldCorner);
        for (const Surface& floor : map.surfaces)
            if (floor.kind == SurfaceKind::Floor && floor.id.starts_with(importedPrefix))
                corners_[floor.id] = cellCornerNear(worldCorner + floor.pose.position / floor.cellSize);
        for (auto& [id, corner] : corners_) {
            const auto index = static_cast<SurfaceIndex>(indexOfId(map.surfaces, id).value_or(0));
            const CellGrid<TerrainIndex>& cells = map.surfaces[index].cells;
            const CellRange range = rangeHolding(moves_, corner, cells.width(), cells.height());
            orThrow(regrid(map, index, range, wall_));
            corner = {corner.x + range.left, corner.y + range.top};
        }
        for (ImportedCells& surface : last_.surfaces) {
            const CellRange range = rangeHolding(moves_, lastCorner, surface.cells.width(), surface.cells.height());
            orThrow(checkGridSize(std::int64_t{range.right} - range.left, std::int64_t{range.bottom} - range.top));
            surface.cells = withRange(surface.cells, range, lastWall_);
            lastCorner_ = {lastCorner.x + range.left, lastCorner.y + range.top};
        }
        last_.corner = vectorOf(lastCorner_);
        return vectorOf(corners_.at(map.world().id));
    }

    void moveStorey(int storey) {
        Map& map = merge_.map;
        const std::string id = Placement{.world = map.world().id}.surfaceOf(storey);
        const auto recorded = std::ranges::find(last_.surfaces, id, &ImportedCells::surface);
        const auto index = indexOfId(map.surfaces, id);
        if (!index || recorded == last_.surfaces.end() || !corners_.contains(id))
            return;
        Surface& surface = map.surfaces.edit(*index);
        const Surface before = surface;
        const CellGrid<TerrainIndex> lastBefore = recorded->cells;
        const auto mine = [corner = corners_.at(id)](Cell cell) { return Cell{cell.x - corner.x, cell.y - corner.y}; };
        const auto was = [this](Cell cell) { return Cell{cell.x - lastCorner_.x, cell.y - lastCorner_.y}; };
        const auto forEachMoved = [&](auto visit) {
            for (const RoomMove& move : moves_)
                if (const Cell by = cellCornerNear(move.by); move.storey == storey && by != Cell{})
                    for (int y = move.from.top; y < move.from.bottom; ++y)
                        for (int x = move.from.left; x < move.from.right; ++x)
                            visit(Cell{x, y}, Cell{x + by.x, y + by.y});
        };
        forEachMoved([&](Cell from, Cell) {
            surface.cells.set(mine(from), wall_);
            recorded->cells.set(was(from), lastWall_);
            if (!surface.heights.empty())
                surface.heights.set(mine(from), 0);
        });
        const CellGrid<TerrainIndex> left = surface.cells;
        const CellGrid<TerrainIndex> lastLeft = recorded->cells;
        std::optional<Cell> covered;
        forEachMoved([&](Cell from, Cell to) {
            const bool isPainted = map.terrains[left.at(mine(to))].id != last_.terrains[lastLeft.at(was(to))];
            if (isPainted)
                covered = covered.value_or(to);
            if (!isPainted || merge_.mode != MergeMode::KeepEdits)
                surface.cells.set(mine(to), before.cells.at(mine(from)));
            recorded->cells.set(was(to), lastBefore.at(was(from)));
            if (!surface.heights.empty())
                surface.heights.set(mine(to), before.heights.at(mine(from)));
        });
        if (covered)
            merge_.resolveConflict("A level has moved onto cells that you painted. One is (" +
                                   std::to_string(covered->x) + ", " + std::to_string(covered->y) + ") in the source.");
    }

private:
    Merge& merge_;
    LastImport& last_;
    std::span<const RoomMove> moves_;
    std::map<std::string, Cell> corners_; ///< The corner of each of the author's grids.
    Cell lastCorner_;
    TerrainIndex wall_ = 0;
    TerrainIndex lastWall_ = 0;
};

using Things = SharedList<ImportedThing>;

/// A tile's shapes are named after its cell, so a move changes their ids. Returns the new id for each old one.
std::map<std::string, std::string> renamedShapes(const Things& last, const Things& freshMovedBack) {
    const auto isShape = [](const ImportedThing& thing) {
        return std::ranges::count(thing.fields, "polygon", &std::pair<std::string, std::uint32_t>::first) > 0;
    };
    std::map<decltype(ImportedThing::fields), std::set<std::string>> unclaimed;
    for (const ImportedThing& thing : last)
        if (isShape(thing))
            unclaimed[thing.fields].insert(thing.id);
    std::map<std::string, std::string> ids;
    std::set<std::string> taken;
    for (const bool keepsId : {true, false})
        for (const ImportedThing& thing : freshMovedBack) {
            const auto matching = unclaimed.find(thing.fields);
            if (matching == unclaimed.end() || taken.contains(thing.id))
                continue;
            const auto old = keepsId ? matching->second.find(thing.id) : matching->second.begin();
            const auto surfaceIn = [](const std::string& id) { return id.substr(0, id.find("/" + importedPrefix)); };
            if (old == matching->second.end() || surfaceIn(*old) != surfaceIn(thing.id))
                continue;
            ids[*old] = thing.id;
            taken.insert(thing.id);
            matching->second.erase(old);
        }
    for (const ImportedThing& thing : last)
        if (!ids.contains(thing.id) && taken.contains(thing.id))
            ids[thing.id] = thing.id + "-old";
    return ids;
}

/// Maps a thing's id, a field and its checksum before a move to its checksum after the move.
using MovedFields = std::map<std::tuple<std::string, std::string, std::uint32_t>, std::uint32_t>;

MovedFields movedFields(const Things& before, const Things& after) {
    assert(before.size() == after.size());
    MovedFields moved;
    for (std::size_t thing = 0; thing < before.size(); ++thing)
        for (std::size_t field = 0; field < before[thing].fields.size(); ++field)
            if (const auto& was = before[thing].fields[field]; was != after[thing].fields[field])
                moved[{before[thing].id, was.first, was.second}] = after[thing].fields[field].second;
    return moved;
}

} // namespace

void warnOfStrandedThings(const Map& map, Vec2 worldCorner, std::span<const RoomMove> moves, Notes& warnings) {
    const Placement place{worldCorner, map.world().cellSize, map.world().id};
    std::vector<RoomMove> shrunk;
    for (const RoomMove& move : moves)
        if (!move.kept.contains(centreOf({move.from.left, move.from.top}, 1)) ||
            !move.kept.contains(centreOf({move.from.right - 1, move.from.bottom - 1}, 1)))
            shrunk.push_back(move);
    std::set<std::string> ids;
    const auto check = [&](const std::string& id, const std::string& surface, Vec2 at) {
        const Vec2 point = at / place.cellSize + worldCorner;
        for (const RoomMove& move : shrunk)
            if (move.from.contains(cellAt(point, 1)) && !move.kept.contains(point) && !id.starts_with(importedPrefix) &&
                (surface.empty() ? place.world : surface) == place.surfaceOf(move.storey))
                ids.insert(id);
    };
    for (const Surface& surface : map.surfaces) {
        if (surface.kind == SurfaceKind::Lot || surface.kind == SurfaceKind::Object)
            check(surface.id, surface.parent, surface.pose.position);
        for (const Shape& shape : surface.shapes)
            check(shape.id, surface.id, Box::around(shape.polygon).centre());
    }
    for (const Portal& portal : map.portals)
        for (const PortalEnd* end : {&portal.from, &portal.to})
            check(portal.id, end->surface, end->span.at(0.5));
    const auto checkAll = [&](const auto& actors) {
        for (const auto& actor : actors)
            forEachPlace(actor, [&](const Place& at) { check(actor.id, at.surface, at.at); });
    };
    checkAll(map.agents);
    checkAll(map.spawners);
    checkAll(map.obstacles);
    checkAll(map.markers);
    if (!ids.empty())
        warnings.push_back("the source no longer has the ground under " + excerpt(*ids.begin()) +
                           (ids.size() > 1 ? " and " + std::to_string(ids.size() - 1) + " more of your things" : "") +
                           ": move or delete what is left there");
}

void followRoomMoves(Merge& merge, LastImport& last, Vec2& worldCorner, std::span<const RoomMove> moves) {
    assert(merge.last == &last);
    const auto allMoveBy = [&](Vec2 by) { return std::ranges::count(moves, by, &RoomMove::by) == std::ssize(moves); };
    if (allMoveBy({}))
        return;
    const Things mineBefore = recordOf(merge.map, worldCorner).things;
    Things freshMovedBack;
    if (const Vec2 by = moves.front().by; allMoveBy(by)) {
        // All rooms moved together, so the map keeps its cells and only its position in the file changes.
        const Vec2 whole = vectorOf(cellCornerNear(by));
        worldCorner += whole;
        last.corner += whole;
        if (const Vec2 rest = (by - whole) * merge.map.world().cellSize; rest != Vec2{})
            shiftContents(merge.map, merge.map.worldIndex(), [&](Vec2) { return rest; });
        freshMovedBack = recordOf(merge.fresh, merge.freshCorner - by).things;
    } else {
        CellMover mover(merge, last, moves);
        worldCorner = mover.widenGrids(worldCorner);
        std::set<int> storeys;
        std::vector<RoomMove> back;
        for (const RoomMove& move : moves) {
            if (storeys.insert(move.storey).second)
                mover.moveStorey(move.storey);
            if (!move.kept.empty())
                back.push_back({move.storey, movedBy(move.from, cellCornerNear(move.by)), -move.by});
        }
        moveThings(merge.map, worldCorner, moves);
        Map movedBack = merge.fresh;
        moveThings(movedBack, merge.freshCorner, back);
        freshMovedBack = recordOf(movedBack, merge.freshCorner).things;
    }

    // A position cannot be recovered from its checksum. So each checksum is replaced by the moved one of whichever side
    // still has the same value.
    const MovedFields ofMine = movedFields(mineBefore, recordOf(merge.map, worldCorner).things);
    const MovedFields ofFresh = movedFields(freshMovedBack, recordOf(merge.fresh, merge.freshCorner).things);
    const auto ids = renamedShapes(last.things, freshMovedBack);
    editEach(last.things, [&](ImportedThing& thing) {
        const std::string old = thing.id;
        thing.id = ids.contains(old) ? ids.at(old) : old;
        for (auto& [field, checksum] : thing.fields)
            if (const auto fresh = ofFresh.find({thing.id, field, checksum}); fresh != ofFresh.end())
                checksum = fresh->second;
            else if (const auto own = ofMine.find({old, field, checksum}); own != ofMine.end())
                checksum = own->second;
    });
    editEach(merge.map.surfaces, [&](Surface& surface) {
        editEach(surface.shapes, [&](Shape& shape) {
            if (const auto id = ids.find(surface.id + "/" + shape.id); id != ids.end())
                shape.id = id->second.substr(surface.id.size() + 1);
        });
    });
}

} // namespace waywright::formats
