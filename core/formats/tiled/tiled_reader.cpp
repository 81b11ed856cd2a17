#include "import/vocabulary.h"
#include "registry.h"
#include "tiled/tilesets.h"

#include <waywright/base/text.h>
#include <waywright/formats/files.h>
#include <waywright/formats/refusal.h>
#include <waywright/map/limits.h>
#include <waywright/map/map_editing.h>
#include <waywright/map/structure.h>

#include <cassert>

namespace waywright::formats {
namespace {

using LayerKind = SourceLayer::Kind;

/// A layer's attributes, combined with those of the groups that hold it.
struct LayerContext {
    std::string name;
    Vec2 offset; ///< In screen pixels.
    Vec2 parallax{1, 1};
    double opacity = 1;
    std::size_t depth = 0;
    LayerEvidence evidence;
};

/// An object template (.tx) with its own tilesets.
struct Template {
    Template(const std::filesystem::path& path, std::string text, Vec2 cellSize, TiledLibrary& library)
        : file(path, std::move(text), "template"), tilesets(file.root(), cellSize, library) {}

    TiledFile file;
    Tilesets tilesets;
};

/// Returns the point of its tile at which an object's position lies, as fractions of the tile's size.
Vec2 anchorOf(const std::string& alignment, bool isIsometric) {
    if (alignment.empty() || alignment == "unspecified")
        return {isIsometric ? 0.5 : 0, 1};
    return {alignment.ends_with("left")    ? 0
            : alignment.ends_with("right") ? 1
                                           : 0.5,
            alignment.starts_with("top")      ? 0
            : alignment.starts_with("bottom") ? 1
                                              : 0.5};
}

bool isNear(Vec2 first, Vec2 second) {
    return distance(first, second) < 1e-6;
}

/// Reads the layers and objects of one Tiled map.
class TiledReader {
public:
    TiledReader(const TiledFile& file, TiledLibrary& library, Vec2 corner, std::string idPrefix)
        : map_(file.root()), library_(library), parsed_(library.parsed), grid_(map_),
          tilesets_(map_, grid_.tileSize, library), idPrefix_(std::move(idPrefix)) {
        const SourceGrid shared = parsed_.grid.value_or(SourceGrid{});
        toCells_ = (shared.toScreen * Affine::scaling(shared.cell.x, shared.cell.y)).inverse() * Affine{corner};
    }

    void read() {
        readGroup(map_, {});
        const Cell size = cellAt(grid_.size, 1);
        const CellRange tiles = map_.flag("infinite") && used_ ? *used_ : CellRange{0, 0, size.x, size.y};
        if (const Result<> fits =
                checkGridSize(std::int64_t{tiles.right} - tiles.left, std::int64_t{tiles.bottom} - tiles.top);
            !fits)
            map_.refuse(fits.error().cause);
        Room& room = parsed_.rooms.emplace_back(Room{
            .staggeredGrid = staggeredGridAt({}), .tiles = tiles, .id = idPrefix_.substr(0, idPrefix_.size() - 1)});
        if (!room.staggeredGrid)
            room.box =
                Box::around(tileCorner({tiles.left, tiles.top}, {}), tileCorner({tiles.right, tiles.bottom}, {}));
        // Every other row or column sticks out, so each corner takes two tiles to find.
        for (const int y : {tiles.top, std::min(tiles.top + 1, tiles.bottom - 1), tiles.bottom - 1})
            for (const int x : {tiles.left, std::min(tiles.left + 1, tiles.right - 1), tiles.right - 1})
                if (room.staggeredGrid)
                    room.box.add(Box::around(room.staggeredGrid->outlineOf({x, y})));
    }

private:
    std::optional<StaggeredGrid> staggeredGridAt(Vec2 offset) const {
        std::optional<StaggeredGrid> staggeredGrid = grid_.staggeredGrid;
        if (staggeredGrid)
            staggeredGrid->toCells = toCells_ * Affine{offset};
        return staggeredGrid;
    }

    /// Returns the corner of a tile in cells. The map must be orthogonal or isometric.
    Vec2 tileCorner(Cell tile, Vec2 offset) const {
        return tidy(toCells_(grid_.projection({tile.x * grid_.step.x, tile.y * grid_.step.y}) + offset));
    }

    LayerContext contextOf(const TiledNode& layer, const LayerContext& outer) const {
        const std::string name = layer.text("name");
        const std::string className = layer.text("class");
        const Vec2 parallax = layer.pair("parallaxx", "parallaxy", {1, 1});
        LayerContext context{outer.name + (outer.name.empty() || name.empty() ? "" : "/") + name,
                             outer.offset + layer.pair("offsetx", "offsety"),
                             {outer.parallax.x * parallax.x, outer.parallax.y * parallax.y},
                             outer.opacity * layer.number("opacity", 1),
                             outer.depth + 1};
        // An exported world's tags and properties are the game's, and say nothing of its tiles.
        const bool isExported = name == "terrain" && library_.hasExportedTerrains;
        context.evidence = {
            hintsOf(isExported ? nlohmann::json() : library_.properties.withClass(layer, className).values,
                    {className, name}),
            className.empty() ? outer.evidence.className : className, context.parallax != Vec2{1, 1},
            outer.evidence.isHidden || !layer.flag("visible", true)};
        context.evidence.hints.inherit(outer.evidence.hints);
        return context;
    }

    void readGroup(const TiledNode& group, const LayerContext& outer) {
        if (outer.depth > limits::jsonDepth)
            group.refuse("its groups are past the nesting limit of " + std::to_string(limits::jsonDepth));
        for (const auto& [kind, node] : group.layers()) {
            const LayerContext context = contextOf(node, outer);
            if (kind == "group")
                readGroup(node, context);
            else if (kind == "layer")
                readTileLayer(node, context);
            else if (kind == "imagelayer")
                readImageLayer(node, context);
            else
                for (const TiledNode& object : node.children("object", "objects"))
                    readObject(object, context);
        }
    }

    std::uint32_t layerFor(const LayerContext& context, LayerKind kind, const std::string& suffix = {}) {
        return parsed_.layerNamed((context.name.empty() ? "unnamed" : context.name) + suffix, kind, context.evidence);
    }

    void readImageLayer(const TiledNode& layer, const LayerContext& context) {
        const std::string source = layer.image().first;
        const auto picture =
            source.empty() ? std::nullopt : parsed_.findPicture(linkedPath(map_.file().path(), source));
        if (picture && !context.evidence.isHidden)
            parsed_.addSprite({*picture, {}, toCells_ * Affine{context.offset}, context.opacity});
        const Category category = classifyName(context.evidence.hints.names).category;
        if (!source.empty() && blocks(category)) {
            const Evidence unread{
                .classification = {{"", Basis::Guess, "it is an image, which can be imported by itself"}}};
            parsed_.use(parsed_.valueFor(parsed_.layerNamed(context.name, LayerKind::Shapes), {source}, unread),
                        toCells_(context.offset));
        }
    }

    void readTileLayer(const TiledNode& layer, const LayerContext& context) {
        const std::vector<TiledNode> chunks = chunksOf(layer);
        for (const TiledNode& chunk : chunks)
            readTiles(layer, chunk, context);
        if (chunks.empty() && !map_.flag("infinite"))
            readTiles(layer, {}, context);
    }

    /// A tile, with its flips, as one layer uses it.
    struct TileUse {
        const Tile* tile = nullptr;
        ValueRef value;
        Affine toScreen;                    ///< Maps its pixels to the screen, with its cell's corner at the origin.
        std::optional<Box> extent;          ///< The cells that it covers, from that corner, if it is larger than one.
        std::optional<ValueRef> wholeShape; ///< Set if its only collision shape is exactly its cell.
    };

    ValueRef shapeValue(const Tile& tile, const CollisionShape& shape, const LayerContext& context) {
        SourceValue value = tile.value;
        Evidence evidence{ValueKind::CollisionShape, shape.hints};
        const ClassifiedName named = classifyName(shape.hints.names);
        value.name += (named.category == Category::None ? "" : " " + named.name) + suffixOf(shape.hints);
        evidence.own.inherit({tile.evidence.own.stated, tile.evidence.own.names});
        return parsed_.valueFor(layerFor(context, LayerKind::Shapes, collisionShapesSuffix), value, evidence);
    }

    /// Tiled aligns a tile with the bottom left corner of its cell, so a large tile extends up and to the right.
    TileUse useOf(std::uint32_t gid, const TiledNode& user, const LayerContext& context, const TilePatch& patch) {
        const Tile& tile = tilesets_.at(gid, user);
        const Vec2 box = tile.fillsGrid ? grid_.tileSize : tile.size;
        TileUse use{&tile,
                    {},
                    Affine{{0, grid_.tileSize.y - box.y}} *
                        tileToBox(tile, gid, box, grid_.orientation == "hexagonal")};
        const Box drawn = Box::around(use.toScreen(cornersOf({{}, tile.size})));
        const Vec2 tiles{drawn.size().x / grid_.tileSize.x, drawn.size().y / grid_.tileSize.y};
        Evidence evidence = tile.evidence;
        if (grid_.orientation != "orthogonal") {
            evidence.hasUnclearSize = box.x > 1.5 * grid_.tileSize.x;
        } else if (std::max(tiles.x, tiles.y) > 1 + 1e-6) {
            const Affine inCells = Affine::scaling(patch.step.x / grid_.tileSize.x, patch.step.y / grid_.tileSize.y);
            const bool isWhole = isNear(tiles, {std::round(tiles.x), std::round(tiles.y)});
            // Art that is only a little larger than its cell covers just that cell.
            if (isWhole || std::min(tiles.x, tiles.y) > 1.5)
                use.extent = {tidy(inCells(drawn.min)), tidy(inCells(drawn.max))};
            evidence.hasUnclearSize = !isWhole || tiles.x != tiles.y;
        }
        use.value = parsed_.valueFor(patch.layer, tile.value, evidence);
        if (grid_.orientation == "orthogonal" && tile.collisions.size() == 1) {
            const Polygon outline = use.toScreen(tile.collisions.front().outline);
            const Box bounds = Box::around(outline);
            if (isNear(bounds.min, {}) && isNear(bounds.max, grid_.tileSize) &&
                std::abs(signedArea(outline)) > grid_.tileSize.x * grid_.tileSize.y - 1e-6)
                use.wholeShape = shapeValue(tile, tile.collisions.front(), context);
        }
        return use;
    }

    void readTiles(const TiledNode& layer, const TiledNode& chunk, const LayerContext& context) {
        const TiledNode& part = chunk ? chunk : layer;
        const Vec2 size = part.pair("width", "height", grid_.size);
        const std::string place = "layer " + excerpt(context.name);
        TilePatch& patch =
            parsed_.addPatch(layerFor(context, LayerKind::Cells), std::llround(size.x), std::llround(size.y), place);
        std::vector<std::uint32_t> storage;
        const auto gids = decodeTiles(layer, chunk, static_cast<std::size_t>(patch.width) * patch.height, storage);
        patch.first = cellAt(part.pair("x", "y"), 1);
        patch.staggeredGrid = staggeredGridAt(context.offset);
        if (!patch.staggeredGrid) {
            patch.corner = tileCorner(patch.first, context.offset);
            patch.step = tidy(toCells_.along(grid_.projection.along(grid_.step)));
        }
        patch.values.assign(gids.size(), TilePatch::nothing);
        TilePatch* solidCells = nullptr;
        std::unordered_map<std::uint32_t, TileUse> uses;
        for (std::size_t index = 0; index < gids.size(); ++index) {
            if ((gids[index] & tileIdBits) == 0)
                continue;
            TileUse& use = uses[gids[index]];
            if (!use.tile)
                use = useOf(gids[index], part, context, patch);
            const auto x = static_cast<int>(index % patch.width);
            const auto y = static_cast<int>(index / patch.width);
            patch.values[index] = use.value.value;
            placeTile(use, patch, {x, y}, context);
            if (!use.wholeShape)
                continue;
            // Collision shapes that fill their tile become cells, which can be painted over and cost far less.
            if (!solidCells) {
                solidCells = &parsed_.addPatch(use.wholeShape->layer, patch.width, patch.height, place);
                solidCells->corner = patch.corner;
                solidCells->step = patch.step;
                solidCells->values.assign(gids.size(), TilePatch::nothing);
            }
            solidCells->values[index] = use.wholeShape->value;
            parsed_.use(*use.wholeShape, patch.centreOf(x, y));
        }
    }

    void placeTile(const TileUse& use, TilePatch& patch, Cell inPatch, const LayerContext& context) {
        const Cell cell{patch.first.x + inPatch.x, patch.first.y + inPatch.y};
        const CellRange own{cell.x, cell.y, cell.x + 1, cell.y + 1};
        used_ = unionOf(used_.value_or(own), own);
        parsed_.use(use.value, patch.centreOf(inPatch.x, inPatch.y));
        if (const Vec2 corner = patch.boxOf(inPatch.x, inPatch.x, inPatch.y).min; use.extent)
            parsed_.addBlock(patch, {use.value.value, {corner + use.extent->min, corner + use.extent->max}});
        const bool hasShapes = !use.tile->collisions.empty() && !use.wholeShape;
        if (!hasShapes && !parsed_.wantsArt)
            return;
        const Affine toCells = toCells_ * Affine{grid_.cornerOf(cell) + context.offset} * use.toScreen;
        addSprite(*use.tile, toCells, context);
        if (hasShapes)
            addCollisions(*use.tile, toCells, context,
                          idPrefix_ + context.name + "-" + std::to_string(cell.x) + "-" + std::to_string(cell.y));
    }

    void addSprite(const Tile& tile, const Affine& toCells, const LayerContext& context) {
        if (const std::optional<Sprite>& sprite = tile.value.sprite; sprite && !context.evidence.isHidden)
            parsed_.addSprite({sprite->picture, sprite->part, toCells, context.opacity});
    }

    void addCollisions(const Tile& tile, const Affine& toCells, const LayerContext& context, const std::string& id) {
        for (const CollisionShape& shape : tile.collisions)
            parsed_.addObject({shapeValue(tile, shape, context),
                               0,
                               id,
                               {toCells(shape.outline)},
                               toCells(Box::around(shape.outline).centre())});
    }

    Template* templateOf(const TiledNode& object) {
        const std::string name = object.text("template");
        if (name.empty())
            return nullptr;
        const auto path = linkedPath(map_.file().path(), name);
        const auto [found, isNew] = templates_.try_emplace(path);
        if (!isNew)
            return found->second.get();
        if (Result<std::string> text = parsed_.readLinked(path))
            found->second = std::make_unique<Template>(path, *std::move(text), grid_.tileSize, library_);
        else
            parsed_.warnings.push_back(object.place() + ": the template " + excerpt(name) +
                                       " cannot be read, so its objects may be left out: " + text.error().cause);
        return found->second.get();
    }

    /// Maps the pixels of a tile object to the screen.
    Affine placementOf(const TiledObject& object, const Tile& tile, std::uint32_t gid) const {
        Vec2 size = object.pair("width", "height");
        if (size.x <= 0 || size.y <= 0)
            size = tile.size;
        const Vec2 anchor = anchorOf(tile.alignment, grid_.orientation == "isometric");
        return Affine{grid_.projection(object.pair("x", "y"))} * rotationBy(object.number("rotation")) *
               Affine{{-size.x * anchor.x, -size.y * anchor.y}} * tileToBox(tile, gid, size);
    }

    /// Objects share a value if they have the same class, or else the same name, and the same collision hints.
    ValueRef valueOf(const SourceObject& sourceObject, const std::string& className, const Hints& hints,
                     const Tile* tile, Evidence evidence, const LayerContext& context) {
        SourceValue value = tile ? tile->value : SourceValue{"no class"};
        if (!className.empty() && (!tile || className != tile->className))
            value.name = value.label = className;
        else if (!sourceObject.name.empty() && value.label.empty())
            value.name = value.label = sourceObject.name;
        const ClassifiedName named = classifyName(hints.names);
        if (named.category != Category::None && named.name != value.label)
            value.name += " " + named.name;
        evidence.own = hints;
        value.name += evidence.kind == ValueKind::Point                   ? " (point)"
                      : evidence.hasShapes                                ? " (shaped)"
                      : tile && hints.stated == tile->evidence.own.stated ? ""
                                                                          : suffixOf(hints);
        return parsed_.valueFor(layerFor(context, LayerKind::Shapes), value, evidence);
    }

    void readObject(const TiledNode& node, const LayerContext& context) {
        Template* const prototype = templateOf(node);
        const TiledObject object{node, prototype ? prototype->file.root().child("object") : TiledNode()};
        if (object.shape().hasMark("text"))
            return;
        const auto gid = static_cast<std::uint32_t>(object.holderOf("gid").wholeNumber("gid"));
        Tilesets& tilesets = prototype && !node.find("gid") ? prototype->tilesets : tilesets_;
        const Tile* const tile = (gid & tileIdBits) == 0 ? nullptr : &tilesets.at(gid, node);
        const Vec2 position = object.pair("x", "y");
        const std::string className = object.className().empty() && tile ? tile->className : object.className();
        SourceObject sourceObject{
            .id = idPrefix_ + node.text("id", "at-" + formatNumber(position.x) + "-" + formatNumber(position.y)),
            .name = object.holderOf("name").text("name")};

        TiledProperties properties = library_.properties.of(node, idPrefix_);
        properties.inherit(library_.properties.of(object.prototype, idPrefix_));
        Hints hints = hintsOf(properties.values, {className, sourceObject.name});
        if (tile) {
            properties.inherit(tile->properties);
            hints.inherit(tile->evidence.own);
        }
        const TiledProperties ofClass = library_.properties.ofClass(className);
        properties.inherit(ofClass);
        hints.inherit(hintsOf(ofClass.values));
        const bool isTerrain = indexOfId(parsed_.terrains, className).has_value();
        sourceObject.data = gameDataOf(properties.values, {isTerrain && context.name != "markers" ? "" : className});
        if (isTerrain && library_.hasExportedTerrains)
            hints = {.names = {className}};

        const Affine toCells = toCells_ * Affine{context.offset};
        Evidence evidence = tile ? tile->evidence : Evidence{.isUnread = !prototype && node.find("template")};
        if (tile) {
            const Affine placement = toCells * placementOf(object, *tile, gid);
            sourceObject.outlines = {placement(cornersOf({{}, tile->size}))};
            evidence.hasShapes = evidence.hasShapes && (!hints.stated || hints.stated->isSolid());
            if (evidence.hasShapes)
                addCollisions(*tile, placement, context, sourceObject.id);
            if (node.flag("visible", true))
                addSprite(*tile, placement, context);
        } else {
            for (const Polygon& outline : outlinesOf(object, grid_.projection, grid_.tileSize.y / 8))
                sourceObject.outlines.push_back(toCells(outline));
            if (const std::optional<Polygon> line = object.shape().points("polyline"))
                sourceObject.route = (toCells * toScreenOf(object, grid_.projection))(*line);
        }
        evidence.kind = tile                                                  ? ValueKind::TileObject
                        : sourceObject.outlines.empty() && !evidence.isUnread ? ValueKind::Point
                                                                              : ValueKind::Area;
        sourceObject.at = !sourceObject.route.empty()         ? sourceObject.route.front()
                          : sourceObject.outlines.size() == 1 ? Box::around(sourceObject.outlines.front()).centre()
                                                              : toCells(grid_.projection(position));
        sourceObject.value = valueOf(sourceObject, className, hints, tile, evidence, context);
        const std::string owner =
            className.empty() ? sourceObject.name.empty() ? "no class" : sourceObject.name : className;
        for (const auto& [property, target] : properties.references)
            parsed_.addReference(layerFor(context, LayerKind::References, " (references)"), sourceObject, owner,
                                 property, target);
        parsed_.addObject(std::move(sourceObject));
    }

    TiledNode map_;
    TiledLibrary& library_;
    ParsedSource& parsed_;
    TileGrid grid_;
    Tilesets tilesets_;
    std::string idPrefix_;
    Affine toCells_;                ///< Maps this map's screen pixels to cells.
    std::optional<CellRange> used_; ///< The bounds of the tiles that are not empty.
    std::map<std::filesystem::path, std::unique_ptr<Template>> templates_;
};

} // namespace

void readTiledMap(const TiledFile& file, TiledLibrary& library, Vec2 corner, const std::string& idPrefix) {
    assert(library.parsed.grid);
    TiledReader(file, library, corner, idPrefix).read();
}

void readTiled(const Source& source, ParsedSource& parsed) {
    const TiledFile file(source.file, orThrow(readTextFile(source.file)), "map");
    TiledLibrary library(source.file, parsed);
    parsed.grid = TileGrid(file.root()).sourceGrid();
    parsed.data = gameDataOf(library.properties.withClass(file.root(), file.root().text("class")).values, {});
    readTiledMap(file, library);
}

} // namespace waywright::formats
