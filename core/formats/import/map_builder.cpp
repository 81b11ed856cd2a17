#include "import/map_builder.h"

#include <waywright/base/text.h>
#include <waywright/formats/refusal.h>
#include <waywright/map/limits.h>
#include <waywright/map/map_editing.h>
#include <waywright/map/slopes.h>
#include <waywright/map/terrain_edits.h>

#include <cassert>

namespace waywright::formats {
namespace {

constexpr double storeyHeightInCells = 3;

bool isWhole(Vec2 pair) {
    return std::abs(pair.x - std::round(pair.x)) < 1e-9 && std::abs(pair.y - std::round(pair.y)) < 1e-9;
}

/// The terrain that a value paints, with its priority.
struct Stamp {
    TerrainIndex terrain = noTerrain;
    Priority priority = Priority::Art;
    bool blocks = false;

    bool isLeftOut() const { return terrain == noTerrain; }
    /// The priority needed to paint over this. Anything may paint over open ground.
    Priority blockingPriority() const { return blocks ? priority : Priority::Art; }
    bool operator==(const Stamp&) const = default;
};

/// Calls `visit(stamp, first, end, y)` for each run of tiles in a row that have the same stamp.
template <class Visit>
void forEachRun(const TilePatch& patch, std::span<const Stamp> stamps, Visit visit) {
    const auto stampAt = [&](int x, int y) {
        return patch.at(x, y) == TilePatch::nothing ? Stamp{} : stamps[patch.at(x, y)];
    };
    for (int y = 0; y < patch.height && !patch.values.empty(); ++y)
        for (int first = 0, end = 0; first < patch.width; first = end) {
            const Stamp stamp = stampAt(first, y);
            while (end < patch.width && stampAt(end, y) == stamp)
                ++end;
            if (!stamp.isLeftOut())
                visit(stamp, first, end, y);
        }
}

/// Paints the layers into cells from the bottom up. Whatever is not aligned with the cells becomes shapes.
class MapBuilder {
public:
    MapBuilder(const ParsedSource& parsed, const Outcomes& outcomes, const Map& model)
        : parsed_(parsed),
          outcomes_(outcomes), map_{.terrains = model.terrains, .agentTypes = model.agentTypes, .data = parsed.data},
          bounds_(parsed.bounds()), place_{bounds_.min, model.world().cellSize, model.world().id} {}

    Map build(Notes& warnings) {
        chooseStamps();
        fill_ = stampOf(outcomes_.fill.becomes, Priority::Art);
        storeyAt(0);
        for (const Room& room : parsed_.rooms)
            addRoom(room);
        for (const Room& room : parsed_.rooms)
            if (room.staggeredGrid)
                addBorderWalls(room, *room.staggeredGrid);
        for (const TilePatch& patch : parsed_.patches)
            addPatch(patch);
        for (const SourceObject& sourceObject : parsed_.objects)
            if (const Stamp stamp = stamps_[sourceObject.value.layer][sourceObject.value.value]; !stamp.isLeftOut())
                for (const Polygon& outline : sourceObject.outlines)
                    addShape(storeyAt(sourceObject.storey), {sourceObject.id, stamp, outline, &sourceObject});
        storeSurface(0);
        for (const auto& [number, storey] : storeys_)
            if (number != 0)
                storeSurface(number);
        addEntities(parsed_, outcomes_, place_, map_, warnings);
        return std::move(map_);
    }

private:
    struct PendingShape {
        std::string name;
        Stamp stamp;
        Polygon outline;
        const SourceObject* sourceObject = nullptr;
    };

    struct StaggeredGridTile {
        const StaggeredGrid* staggeredGrid = nullptr;
        Cell tile;
        Stamp stamp;
    };

    struct Storey {
        CellGrid<TerrainIndex> cells;
        CellGrid<Priority> blockingPriorities;
        std::map<std::pair<std::int64_t, std::int64_t>, StaggeredGridTile> tiles; ///< The key is the rounded centre.
        std::vector<PendingShape> shapes;
        std::vector<Box> unalignedAreas;
    };

    Stamp stampOf(const std::string& id, Priority priority) {
        const TerrainIndex terrain = terrainNamed(map_, parsed_, id);
        return {terrain, priority, !map_.terrains[terrain].cheapest(map_.agentTypes.front().modes)};
    }

    void chooseStamps() {
        for (std::size_t layer = 0; layer < parsed_.layers.size(); ++layer) {
            const SourceLayer& listed = parsed_.layers[layer];
            std::vector<Stamp>& stamps = stamps_.emplace_back();
            for (std::size_t value = 0; value < listed.values.size(); ++value) {
                const Outcome& outcome = outcomes_.byLayer[layer][value];
                const Priority priority = parsed_.evidence[layer].values[value].classification.priority;
                const bool isChosen = outcome.basis == Basis::Rule || outcome.basis == Basis::Project;
                const bool isTerrain = !outcome.becomes.empty() && listed.kind != SourceLayer::Kind::References &&
                                       !isEntityOutcome(parsed_, outcome.becomes);
                if (listed.kind == SourceLayer::Kind::Cells && !isTerrain && !outcome.becomes.empty())
                    refuse("layer " + excerpt(listed.name),
                           "it holds tiles, and only objects can become " + inQuotes(outcome.becomes));
                stamps.push_back(
                    isTerrain ? stampOf(outcome.becomes, isChosen ? std::max(priority, Priority::Stated) : priority)
                              : Stamp{});
            }
        }
    }

    Storey& storeyAt(int number) {
        const auto [found, isNew] = storeys_.try_emplace(number);
        if (isNew) {
            const Cell size = cellAt(bounds_.size(), 1);
            if (std::ssize(storeys_) * size.x * size.y > limits::totalCells)
                refuse({}, "the storeys are past the limit of " + std::to_string(limits::totalCells) + " cells");
            const bool isCovered = parsed_.rooms.size() == 1 && parsed_.rooms.front().box == bounds_;
            found->second.cells = {size.x, size.y, isCovered ? fill_.terrain : terrainNamed(map_, parsed_, "wall")};
            found->second.blockingPriorities = {size.x, size.y};
        }
        return found->second;
    }

    /// Returns the cells of the new map's grid whose centres are in a box of the file.
    CellRange cellsIn(const Box& box) const {
        return cellsCentredIn({bounds_.clamp(box.min) - bounds_.min, bounds_.clamp(box.max) - bounds_.min});
    }

    void paint(Storey& storey, const Box& box, const Stamp& stamp) const {
        const CellRange range = cellsIn(box);
        for (int y = range.top; y < range.bottom; ++y)
            for (int x = range.left; x < range.right; ++x)
                if (storey.blockingPriorities.at({x, y}) <= stamp.priority) {
                    storey.cells.set({x, y}, stamp.terrain);
                    storey.blockingPriorities.set({x, y}, stamp.blockingPriority());
                }
    }

    static std::pair<std::int64_t, std::int64_t> keyOf(const StaggeredGrid& staggeredGrid, Cell tile) {
        const Vec2 centre = staggeredGrid.centreOf(tile) * 1024;
        return {std::llround(centre.y), std::llround(centre.x)};
    }

    static void paintTile(Storey& storey, const StaggeredGridTile& painted) {
        StaggeredGridTile& tile = storey.tiles[keyOf(*painted.staggeredGrid, painted.tile)];
        if (tile.stamp.blockingPriority() <= painted.stamp.priority)
            tile = painted;
        if (storey.tiles.size() > limits::shapesPerSurface)
            refuse({}, "a hexagonal or staggered map has a limit of " + std::to_string(limits::shapesPerSurface) +
                           " tiles");
    }

    void addRoom(const Room& room) {
        Storey& storey = storeyAt(room.storey);
        paint(storey, room.staggeredGrid ? room.box.grown(0.499) : room.box, fill_);
        for (int y = room.tiles.top; y < room.tiles.bottom && room.staggeredGrid; ++y)
            for (int x = room.tiles.left; x < room.tiles.right; ++x)
                paintTile(storey, {&*room.staggeredGrid, {x, y}, fill_});
    }

    /// A staggered grid has a zigzag edge, so wall tiles fill the rest of its bounding box.
    void addBorderWalls(const Room& room, const StaggeredGrid& staggeredGrid) {
        constexpr int depth = 3;
        Storey& storey = storeyAt(room.storey);
        const CellRange& tiles = room.tiles;
        const Box area = Box{bounds_.clamp(room.box.grown(1).min), bounds_.clamp(room.box.grown(1).max)}.grown(-1e-6);
        const Stamp wall = stampOf("wall", Priority::Art);
        for (int y = tiles.top - depth; y < tiles.bottom + depth; ++y)
            for (int x = tiles.left - depth; x < tiles.right + depth; ++x)
                if (!storey.tiles.contains(keyOf(staggeredGrid, {x, y})) &&
                    Box::around(staggeredGrid.outlineOf({x, y})).overlaps(area))
                    paintTile(storey, {&staggeredGrid, {x, y}, wall});
    }

    static void addShape(Storey& storey, PendingShape pending) {
        if (storey.shapes.size() == limits::shapesPerSurface)
            refuse({}, "the map would be past the limit of " + std::to_string(limits::shapesPerSurface) + " shapes");
        storey.shapes.push_back(std::move(pending));
    }

    static std::string nameAt(const std::string& stem, Vec2 point) {
        return stem + "-" + formatNumber(point.x, 2) + "-" + formatNumber(point.y, 2);
    }

    /// A layer that is not aligned with the cells becomes shapes. So do the layers over it, since shapes cover cells.
    void addPatch(const TilePatch& patch) {
        Storey& storey = storeyAt(patch.storey);
        const std::span<const Stamp> stamps = stamps_[patch.layer];
        if (patch.staggeredGrid)
            return forEachRun(patch, stamps, [&](const Stamp& stamp, int first, int end, int y) {
                for (int x = first; x < end; ++x)
                    paintTile(storey, {&*patch.staggeredGrid, {patch.first.x + x, patch.first.y + y}, stamp});
            });
        const Box whole{patch.corner, patch.boxOf(0, patch.width, patch.height - 1).max};
        const auto isBelow = [&](const Box& box) { return box.grown(-1e-6).overlaps(whole); };
        const bool isCells =
            isWhole(patch.corner) && isWhole(patch.step) && std::ranges::none_of(storey.unalignedAreas, isBelow);
        const std::size_t shapes = storey.shapes.size();
        const auto cover = [&](const Box& box, const Stamp& stamp) {
            if (isCells && isWhole(box.min) && isWhole(box.max))
                paint(storey, box, stamp);
            else if (stamp.terrain != fill_.terrain || isFillCovered_)
                addShape(storey, {nameAt(parsed_.layers[patch.layer].name, box.min), stamp, cornersOf(box)});
        };
        for (const TilePatch::Block& block : patch.blocks)
            if (!stamps[block.value].isLeftOut())
                cover(block.box, stamps[block.value]);
        forEachRun(patch, stamps,
                   [&](const Stamp& stamp, int first, int end, int y) { cover(patch.boxOf(first, end, y), stamp); });
        if (storey.shapes.size() > shapes && !isCells)
            storey.unalignedAreas.push_back(whole);
        isFillCovered_ = isFillCovered_ || std::ranges::any_of(stamps, [&](const Stamp& stamp) {
                             return !stamp.isLeftOut() && stamp.terrain != fill_.terrain;
                         });
    }

    /// Shapes cover all cells, so blocked cells that have priority over an open shape are added again as shapes.
    void redrawBlockedCells(Storey& storey) {
        CellGrid<std::uint8_t> isUnder(storey.cells.width(), storey.cells.height());
        bool hasAny = false;
        for (const PendingShape& pending : storey.shapes) {
            const CellRange range =
                pending.stamp.blocks ? CellRange{} : cellsIn(Box::around(pending.outline).grown(0.499));
            for (int y = range.top; y < range.bottom; ++y)
                for (int x = range.left; x < range.right; ++x)
                    if (storey.blockingPriorities.at({x, y}) > pending.stamp.priority) {
                        isUnder.set({x, y}, 1);
                        hasAny = true;
                    }
        }
        for (int y = 0; y < isUnder.height() && hasAny; ++y)
            for (int x = 0; x < isUnder.width(); ++x)
                if (const Vec2 corner = bounds_.min + centreOf({x, y}, 1) - Vec2{0.5, 0.5}; isUnder.at({x, y}) != 0)
                    addShape(storey, {nameAt("cell", corner),
                                      {storey.cells.at({x, y}), storey.blockingPriorities.at({x, y}), true},
                                      cornersOf({corner, corner + Vec2{1, 1}})});
    }

    /// Returns the shapes in the file's order, except that none lies over a shape of higher priority.
    std::vector<const PendingShape*> stackedShapes(Storey& storey) {
        std::vector<PendingShape> above = std::exchange(storey.shapes, {});
        for (const auto& [centre, tile] : storey.tiles)
            if (tile.stamp.terrain != fill_.terrain)
                addShape(storey, {"tile-" + std::to_string(tile.tile.x) + "-" + std::to_string(tile.tile.y), tile.stamp,
                                  tile.staggeredGrid->outlineOf(tile.tile)});
        for (PendingShape& pending : above)
            addShape(storey, std::move(pending));
        redrawBlockedCells(storey);
        std::array<std::vector<const PendingShape*>, 3> byPriority;
        Priority highestOpen = Priority::Art;
        for (const PendingShape& pending : storey.shapes) {
            highestOpen = pending.stamp.blocks ? highestOpen : std::max(highestOpen, pending.stamp.priority);
            const Priority priority =
                pending.stamp.blocks ? std::max(highestOpen, pending.stamp.priority) : pending.stamp.priority;
            byPriority.at(static_cast<std::size_t>(priority)).push_back(&pending);
        }
        for (std::size_t priority = 1; priority < byPriority.size(); ++priority)
            byPriority[0].insert(byPriority[0].end(), byPriority[priority].begin(), byPriority[priority].end());
        return byPriority[0];
    }

    void storeSurface(int number) {
        Storey& storey = storeys_.at(number);
        Surface surface{.id = place_.surfaceOf(number), .cellSize = place_.cellSize, .cells = storey.cells};
        if (number != 0) {
            surface.kind = SurfaceKind::Floor;
            surface.parent = place_.world;
            surface.pose.elevation = number * storeyHeightInCells * place_.cellSize;
        }
        std::unordered_map<std::string, int> uses;
        for (const PendingShape* pending : stackedShapes(storey)) {
            Shape shape{importedPrefix + pending->name, pending->stamp.terrain, pending->outline};
            while (const int earlier = uses[shape.id]++)
                shape.id += "." + std::to_string(earlier);
            std::ranges::transform(shape.polygon, shape.polygon.begin(), place_);
            if (pending->sourceObject)
                shape.data = pending->sourceObject->data;
            surface.shapes.push_back(std::move(shape));
        }
        map_.surfaces.push_back(std::move(surface));
    }

    const ParsedSource& parsed_;
    const Outcomes& outcomes_;
    Map map_;
    Box bounds_;
    Placement place_;
    Stamp fill_;
    bool isFillCovered_ = false;
    std::vector<std::vector<Stamp>> stamps_; ///< By layer and value.
    std::map<int, Storey> storeys_;
};

} // namespace

TerrainIndex terrainNamed(Map& map, const ParsedSource& parsed, const std::string& id) {
    if (const auto index = indexOfId(map.terrains, id))
        return static_cast<TerrainIndex>(*index);
    const auto known = indexOfId(parsed.terrains, id);
    if (!known)
        refuse({}, "a rule names the terrain " + inQuotes(id) + ", which the map does not have");
    return orThrow(mergeTerrains(map.terrains, {parsed.terrains[*known]})).front();
}

Vec2 Placement::operator()(Vec2 point) const {
    return tidy((point - corner) * cellSize);
}

Map buildMap(const ParsedSource& parsed, const Outcomes& outcomes, const Map& model, Notes& warnings) {
    assert(outcomes.byLayer.size() == parsed.layers.size());
    return MapBuilder(parsed, outcomes, model).build(warnings);
}

} // namespace waywright::formats
