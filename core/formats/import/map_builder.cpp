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

constexpr double storeyHeight = 3; ///< In cells.

bool isWhole(Vec2 pair) {
    return std::abs(pair.x - std::round(pair.x)) < 1e-9 && std::abs(pair.y - std::round(pair.y)) < 1e-9;
}

/// A terrain, as a layer lays it down.
struct Coat {
    TerrainIndex terrain = noTerrain;
    Rank rank = Rank::Art;
    bool blocks = false;

    bool isLeftOut() const { return terrain == noTerrain; }
    /// Open ground holds nothing off.
    Rank hold() const { return blocks ? rank : Rank::Art; }
    bool operator==(const Coat&) const = default;
};

/// Calls `visit(coat, first, end, y)` for each run of tiles in a row that have one coat.
template <class Visit>
void forEachRun(const Patch& patch, std::span<const Coat> coats, Visit visit) {
    const auto coatAt = [&](int x, int y) { return patch.at(x, y) == Patch::nothing ? Coat{} : coats[patch.at(x, y)]; };
    for (int y = 0; y < patch.height && !patch.values.empty(); ++y)
        for (int first = 0, end = 0; first < patch.width; first = end) {
            const Coat coat = coatAt(first, y);
            while (end < patch.width && coatAt(end, y) == coat)
                ++end;
            if (!coat.isLeftOut())
                visit(coat, first, end, y);
        }
}

class MapBuilder {
public:
    MapBuilder(const Reading& reading, const Outcomes& outcomes, const Map& model)
        : reading_(reading),
          outcomes_(outcomes), map_{.terrains = model.terrains, .agentTypes = model.agentTypes, .data = reading.data},
          bounds_(reading.bounds()), place_{bounds_.min, model.world().cellSize, model.world().id} {}

    Map build(Notes& warnings) {
        chooseCoats();
        fill_ = coatOf(outcomes_.fill.becomes, Rank::Art);
        storeyAt(0);
        for (const Room& room : reading_.rooms)
            addRoom(room);
        for (const Room& room : reading_.rooms)
            if (room.lattice)
                addRim(room, *room.lattice);
        for (const Patch& patch : reading_.patches)
            addPatch(patch);
        for (const Figure& figure : reading_.figures)
            if (const Coat coat = coats_[figure.value.layer][figure.value.value]; !coat.isLeftOut())
                for (const Polygon& outline : figure.outlines)
                    addShape(storeyAt(figure.storey), {figure.id, coat, outline, &figure});
        storeSurface(0);
        for (const auto& [number, storey] : storeys_)
            if (number != 0)
                storeSurface(number);
        addEntities(reading_, outcomes_, place_, map_, warnings);
        return std::move(map_);
    }

private:
    struct Piece {
        std::string name;
        Coat coat;
        Polygon outline;
        const Figure* figure = nullptr;
    };

    struct LatticeTile {
        const Lattice* lattice = nullptr;
        Cell tile;
        Coat coat;
    };

    struct Storey {
        CellGrid<TerrainIndex> cells;
        CellGrid<Rank> holds;
        std::map<std::pair<std::int64_t, std::int64_t>, LatticeTile> tiles; ///< By centre.
        std::vector<Piece> pieces;
        std::vector<Box> outOfLine;
    };

    Coat coatOf(const std::string& id, Rank rank) {
        const TerrainIndex terrain = terrainNamed(map_, reading_, id);
        return {terrain, rank, !map_.terrains[terrain].cheapest(map_.agentTypes.front().modes)};
    }

    void chooseCoats() {
        for (std::size_t layer = 0; layer < reading_.layers.size(); ++layer) {
            const SourceLayer& listed = reading_.layers[layer];
            std::vector<Coat>& coats = coats_.emplace_back();
            for (std::size_t value = 0; value < listed.values.size(); ++value) {
                const Outcome& outcome = outcomes_.byLayer[layer][value];
                const Rank rank = reading_.evidence[layer].values[value].verdict.rank;
                const bool isChosen = outcome.basis == Basis::Rule || outcome.basis == Basis::Project;
                const bool isTerrain = !outcome.becomes.empty() && listed.kind != SourceLayer::Kind::References &&
                                       !isEntityOutcome(reading_, outcome.becomes);
                if (listed.kind == SourceLayer::Kind::Cells && !isTerrain && !outcome.becomes.empty())
                    refuse("layer " + excerpt(listed.name),
                           "it holds tiles, and only objects can become " + inQuotes(outcome.becomes));
                coats.push_back(isTerrain ? coatOf(outcome.becomes, isChosen ? std::max(rank, Rank::Stated) : rank)
                                          : Coat{});
            }
        }
    }

    Storey& storeyAt(int number) {
        const auto [found, isNew] = storeys_.try_emplace(number);
        if (isNew) {
            const Cell size = cellAt(bounds_.size(), 1);
            if (std::ssize(storeys_) * size.x * size.y > limits::totalCells)
                refuse({}, "the storeys are past the limit of " + std::to_string(limits::totalCells) + " cells");
            const bool isCovered = reading_.rooms.size() == 1 && reading_.rooms.front().box == bounds_;
            found->second.cells = {size.x, size.y, isCovered ? fill_.terrain : terrainNamed(map_, reading_, "wall")};
            found->second.holds = {size.x, size.y};
        }
        return found->second;
    }

    /// Of the map's own grid.
    CellRange cellsIn(const Box& box) const {
        return cellsCentredIn({bounds_.clamp(box.min) - bounds_.min, bounds_.clamp(box.max) - bounds_.min});
    }

    void paint(Storey& storey, const Box& box, const Coat& coat) const {
        const CellRange range = cellsIn(box);
        for (int y = range.top; y < range.bottom; ++y)
            for (int x = range.left; x < range.right; ++x)
                if (storey.holds.at({x, y}) <= coat.rank) {
                    storey.cells.set({x, y}, coat.terrain);
                    storey.holds.set({x, y}, coat.hold());
                }
    }

    static std::pair<std::int64_t, std::int64_t> keyOf(const Lattice& lattice, Cell tile) {
        const Vec2 centre = lattice.centreOf(tile) * 1024;
        return {std::llround(centre.y), std::llround(centre.x)};
    }

    static void paintTile(Storey& storey, const LatticeTile& painted) {
        LatticeTile& tile = storey.tiles[keyOf(*painted.lattice, painted.tile)];
        if (tile.coat.hold() <= painted.coat.rank)
            tile = painted;
        if (storey.tiles.size() > limits::shapesPerSurface)
            refuse({}, "a hexagonal or staggered map has a limit of " + std::to_string(limits::shapesPerSurface) +
                           " tiles");
    }

    void addRoom(const Room& room) {
        Storey& storey = storeyAt(room.storey);
        paint(storey, room.lattice ? room.box.grown(0.499) : room.box, fill_);
        for (int y = room.tiles.top; y < room.tiles.bottom && room.lattice; ++y)
            for (int x = room.tiles.left; x < room.tiles.right; ++x)
                paintTile(storey, {&*room.lattice, {x, y}, fill_});
    }

    /// A lattice has a zigzag edge, so tiles of wall fill the rest of its box.
    void addRim(const Room& room, const Lattice& lattice) {
        constexpr int depth = 3;
        Storey& storey = storeyAt(room.storey);
        const CellRange& tiles = room.tiles;
        const Box reach = Box{bounds_.clamp(room.box.grown(1).min), bounds_.clamp(room.box.grown(1).max)}.grown(-1e-6);
        const Coat wall = coatOf("wall", Rank::Art);
        for (int y = tiles.top - depth; y < tiles.bottom + depth; ++y)
            for (int x = tiles.left - depth; x < tiles.right + depth; ++x)
                if (!storey.tiles.contains(keyOf(lattice, {x, y})) &&
                    Box::around(lattice.outlineOf({x, y})).overlaps(reach))
                    paintTile(storey, {&lattice, {x, y}, wall});
    }

    static void addShape(Storey& storey, Piece piece) {
        if (storey.pieces.size() == limits::shapesPerSurface)
            refuse({}, "the map would be past the limit of " + std::to_string(limits::shapesPerSurface) + " shapes");
        storey.pieces.push_back(std::move(piece));
    }

    static std::string nameAt(const std::string& stem, Vec2 point) {
        return stem + "-" + formatNumber(point.x, 2) + "-" + formatNumber(point.y, 2);
    }

    /// A layer that is out of line with the cells becomes shapes, and so do those above it, to stay above it.
    void addPatch(const Patch& patch) {
        Storey& storey = storeyAt(patch.storey);
        const std::span<const Coat> coats = coats_[patch.layer];
        if (patch.lattice)
            return forEachRun(patch, coats, [&](const Coat& coat, int first, int end, int y) {
                for (int x = first; x < end; ++x)
                    paintTile(storey, {&*patch.lattice, {patch.first.x + x, patch.first.y + y}, coat});
            });
        const Box whole{patch.corner, patch.boxOf(0, patch.width, patch.height - 1).max};
        const auto isBelow = [&](const Box& box) { return box.grown(-1e-6).overlaps(whole); };
        const bool isCells =
            isWhole(patch.corner) && isWhole(patch.step) && std::ranges::none_of(storey.outOfLine, isBelow);
        const std::size_t pieces = storey.pieces.size();
        const auto cover = [&](const Box& box, const Coat& coat) {
            if (isCells && isWhole(box.min) && isWhole(box.max))
                paint(storey, box, coat);
            else if (coat.terrain != fill_.terrain || isFillCovered_)
                addShape(storey, {nameAt(reading_.layers[patch.layer].name, box.min), coat, cornersOf(box)});
        };
        for (const Patch::Block& block : patch.blocks)
            if (!coats[block.value].isLeftOut())
                cover(block.box, coats[block.value]);
        forEachRun(patch, coats,
                   [&](const Coat& coat, int first, int end, int y) { cover(patch.boxOf(first, end, y), coat); });
        if (storey.pieces.size() > pieces && !isCells)
            storey.outOfLine.push_back(whole);
        isFillCovered_ = isFillCovered_ || std::ranges::any_of(coats, [&](const Coat& coat) {
                             return !coat.isLeftOut() && coat.terrain != fill_.terrain;
                         });
    }

    /// Shapes lie over all cells, so blocked cells that a shape may not open are drawn again above it.
    void redrawHeldCells(Storey& storey) {
        CellGrid<std::uint8_t> isUnder(storey.cells.width(), storey.cells.height());
        bool hasAny = false;
        for (const Piece& piece : storey.pieces) {
            const CellRange range = piece.coat.blocks ? CellRange{} : cellsIn(Box::around(piece.outline).grown(0.499));
            for (int y = range.top; y < range.bottom; ++y)
                for (int x = range.left; x < range.right; ++x)
                    if (storey.holds.at({x, y}) > piece.coat.rank) {
                        isUnder.set({x, y}, 1);
                        hasAny = true;
                    }
        }
        for (int y = 0; y < isUnder.height() && hasAny; ++y)
            for (int x = 0; x < isUnder.width(); ++x)
                if (const Vec2 corner = bounds_.min + centreOf({x, y}, 1) - Vec2{0.5, 0.5}; isUnder.at({x, y}) != 0)
                    addShape(storey, {nameAt("cell", corner),
                                      {storey.cells.at({x, y}), storey.holds.at({x, y}), true},
                                      cornersOf({corner, corner + Vec2{1, 1}})});
    }

    /// In the file's order, but that nothing lies above what outranks it.
    std::vector<const Piece*> stackedPieces(Storey& storey) {
        std::vector<Piece> above = std::exchange(storey.pieces, {});
        for (const auto& [centre, tile] : storey.tiles)
            if (tile.coat.terrain != fill_.terrain)
                addShape(storey, {"tile-" + std::to_string(tile.tile.x) + "-" + std::to_string(tile.tile.y), tile.coat,
                                  tile.lattice->outlineOf(tile.tile)});
        for (Piece& piece : above)
            addShape(storey, std::move(piece));
        redrawHeldCells(storey);
        std::array<std::vector<const Piece*>, 3> byRank;
        Rank highestOpen = Rank::Art;
        for (const Piece& piece : storey.pieces) {
            highestOpen = piece.coat.blocks ? highestOpen : std::max(highestOpen, piece.coat.rank);
            const Rank rank = piece.coat.blocks ? std::max(highestOpen, piece.coat.rank) : piece.coat.rank;
            byRank.at(static_cast<std::size_t>(rank)).push_back(&piece);
        }
        for (std::size_t rank = 1; rank < byRank.size(); ++rank)
            byRank[0].insert(byRank[0].end(), byRank[rank].begin(), byRank[rank].end());
        return byRank[0];
    }

    void storeSurface(int number) {
        Storey& storey = storeys_.at(number);
        Surface surface{.id = place_.surfaceOf(number), .cellSize = place_.cellSize, .cells = storey.cells};
        if (number != 0) {
            surface.kind = SurfaceKind::Floor;
            surface.parent = place_.world;
            surface.pose.elevation = number * storeyHeight * place_.cellSize;
        }
        std::unordered_map<std::string, int> uses;
        for (const Piece* piece : stackedPieces(storey)) {
            Shape shape{importedPrefix + piece->name, piece->coat.terrain, piece->outline};
            while (const int earlier = uses[shape.id]++)
                shape.id += "." + std::to_string(earlier);
            std::ranges::transform(shape.polygon, shape.polygon.begin(), place_);
            if (piece->figure)
                shape.data = piece->figure->data;
            surface.shapes.push_back(std::move(shape));
        }
        map_.surfaces.push_back(std::move(surface));
    }

    const Reading& reading_;
    const Outcomes& outcomes_;
    Map map_;
    Box bounds_;
    Placement place_;
    Coat fill_;
    bool isFillCovered_ = false;
    std::vector<std::vector<Coat>> coats_; ///< By layer and value.
    std::map<int, Storey> storeys_;
};

} // namespace

TerrainIndex terrainNamed(Map& map, const Reading& reading, const std::string& id) {
    if (const auto index = indexOfId(map.terrains, id))
        return static_cast<TerrainIndex>(*index);
    const auto known = indexOfId(reading.terrains, id);
    if (!known)
        refuse({}, "a rule names the terrain " + inQuotes(id) + ", which the map does not have");
    return insist(mergeTerrains(map.terrains, {reading.terrains[*known]})).front();
}

Vec2 Placement::operator()(Vec2 point) const {
    return tidy((point - corner) * cellSize);
}

Map buildMap(const Reading& reading, const Outcomes& outcomes, const Map& model, Notes& warnings) {
assert(outcomes.byLayer.size() == reading.layers.size());
    return MapBuilder(reading, outcomes, model).build(warnings);
}

} // namespace waywright::formats
