#include "tiled/tiled_reader.h"

#include "import/vocabulary.h"
#include "tiled/outlines.h"
#include "tiled/tile_data.h"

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

/// What a layer has from itself and the groups that hold it.
struct Setting {
    std::string name;
    Vec2 offset; ///< In screen pixels.
    Vec2 parallax{1, 1};
    double opacity = 1;
    std::size_t depth = 0;
    LayerEvidence evidence;
};

struct Template {
    Template(const std::filesystem::path& path, std::string text, Vec2 cellSize, TiledLibrary& library)
        : file(path, std::move(text), "template"), tilesets(file.root(), cellSize, library) {}

    TiledFile file;
    Tilesets tilesets;
};

/// Where an object's position lies on its tile, as fractions of its size.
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

class TiledReader {
public:
    TiledReader(const TiledFile& file, TiledLibrary& library, Vec2 corner, std::string idPrefix)
        : map_(file.root()), library_(library), reading_(library.reading), grid_(map_),
          tilesets_(map_, grid_.tileSize, library), idPrefix_(std::move(idPrefix)) {
        const SourceGrid shared = reading_.grid.value_or(SourceGrid{});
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
        Room& room = reading_.rooms.emplace_back(
            Room{.lattice = latticeAt({}), .tiles = tiles, .id = idPrefix_.substr(0, idPrefix_.size() - 1)});
        if (!room.lattice)
            room.box =
                Box::around(tileCorner({tiles.left, tiles.top}, {}), tileCorner({tiles.right, tiles.bottom}, {}));
        // Every other row or column sticks out, so each corner takes two tiles to find.
        for (const int y : {tiles.top, std::min(tiles.top + 1, tiles.bottom - 1), tiles.bottom - 1})
            for (const int x : {tiles.left, std::min(tiles.left + 1, tiles.right - 1), tiles.right - 1})
                if (room.lattice)
                    room.box.add(Box::around(room.lattice->outlineOf({x, y})));
    }

private:
    std::optional<Lattice> latticeAt(Vec2 offset) const {
        std::optional<Lattice> lattice = grid_.lattice;
        if (lattice)
            lattice->toCells = toCells_ * Affine{offset};
        return lattice;
    }

    /// In cells, of a square grid.
    Vec2 tileCorner(Cell tile, Vec2 offset) const {
        return tidy(toCells_(grid_.projection({tile.x * grid_.step.x, tile.y * grid_.step.y}) + offset));
    }

    Setting settingOf(const TiledNode& layer, const Setting& outer) const {
        const std::string name = layer.text("name");
        const std::string className = layer.text("class");
        const Vec2 parallax = layer.pair("parallaxx", "parallaxy", {1, 1});
        Setting setting{outer.name + (outer.name.empty() || name.empty() ? "" : "/") + name,
                        outer.offset + layer.pair("offsetx", "offsety"),
                        {outer.parallax.x * parallax.x, outer.parallax.y * parallax.y},
                        outer.opacity * layer.number("opacity", 1),
                        outer.depth + 1};
        // An exported world's tags and properties are the game's, and say nothing of its tiles.
        const bool isExported = name == "terrain" && library_.hasExportedTerrains;
        setting.evidence = {
            signsOf(isExported ? nlohmann::json() : library_.properties.withClass(layer, className).values,
                    {className, name}),
            className.empty() ? outer.evidence.className : className, setting.parallax != Vec2{1, 1},
            outer.evidence.isHidden || !layer.flag("visible", true)};
        setting.evidence.signs.inherit(outer.evidence.signs);
        return setting;
    }

    void readGroup(const TiledNode& group, const Setting& outer) {
        if (outer.depth > limits::jsonDepth)
            group.refuse("its groups are past the nesting limit of " + std::to_string(limits::jsonDepth));
        for (const auto& [kind, node] : group.layers()) {
            const Setting setting = settingOf(node, outer);
            if (kind == "group")
                readGroup(node, setting);
            else if (kind == "layer")
                readTileLayer(node, setting);
            else if (kind == "imagelayer")
                readImageLayer(node, setting);
            else
                for (const TiledNode& object : node.children("object", "objects"))
                    readObject(object, setting);
        }
    }

    std::uint32_t layerFor(const Setting& setting, LayerKind kind, const std::string& suffix = {}) {
        return reading_.layerNamed((setting.name.empty() ? "unnamed" : setting.name) + suffix, kind, setting.evidence);
    }

    void readImageLayer(const TiledNode& layer, const Setting& setting) {
        const std::string source = layer.image().first;
        const auto picture =
            source.empty() ? std::nullopt : reading_.findPicture(linkedPath(map_.file().path(), source));
        if (picture && !setting.evidence.isHidden)
            reading_.addSprite({*picture, {}, toCells_ * Affine{setting.offset}, setting.opacity});
        const Sense sense = senseOf(setting.evidence.signs.names).sense;
        if (!source.empty() && (sense == Sense::Collision || sense == Sense::Solid || sense == Sense::Wall)) {
            const Evidence unread{.verdict = {{"", Basis::Guess, "it is an image, which can be imported by itself"}}};
            reading_.use(reading_.valueFor(reading_.layerNamed(setting.name, LayerKind::Shapes), {source}, unread),
                         toCells_(setting.offset));
        }
    }

    void readTileLayer(const TiledNode& layer, const Setting& setting) {
        const std::vector<TiledNode> chunks = chunksOf(layer);
        for (const TiledNode& chunk : chunks)
            readTiles(layer, chunk, setting);
        if (chunks.empty() && !map_.flag("infinite"))
            readTiles(layer, {}, setting);
    }

    /// A tile, with its flips, as one layer uses it.
    struct TileUse {
        const Tile* tile = nullptr;
        ValueRef value;
        Affine toScreen;                    ///< From its pixels, when its cell's box has its corner at the origin.
        std::optional<Box> reach;           ///< In cells from that corner, if it covers more than its own.
        std::optional<ValueRef> wholeShape; ///< If its one collision shape is just its cell.
    };

    ValueRef shapeValue(const Tile& tile, const CollisionShape& shape, const Setting& setting) {
        SourceValue value = tile.value;
        Evidence evidence{Form::CollisionShape, shape.signs};
        const NameSense named = senseOf(shape.signs.names);
        value.name += (named.sense == Sense::None ? "" : " " + named.name) + suffixOf(shape.signs);
        evidence.own.inherit({tile.evidence.own.stated, tile.evidence.own.names});
        return reading_.valueFor(layerFor(setting, LayerKind::Shapes, collisionShapesSuffix), value, evidence);
    }

    /// A tile stands on the bottom left corner of its cell's box, and a large one reaches up and to the right.
    TileUse useOf(std::uint32_t gid, const TiledNode& user, const Setting& setting, const Patch& patch) {
        const Tile& tile = tilesets_.at(gid, user);
        const Vec2 box = tile.fillsGrid ? grid_.tileSize : tile.size;
        TileUse use{&tile,
                    {},
                    Affine{{0, grid_.tileSize.y - box.y}} *
                        drawnInBox(tile, gid, box, grid_.orientation == "hexagonal")};
        const Box drawn = Box::around(use.toScreen(cornersOf({{}, tile.size})));
        const Vec2 tiles{drawn.size().x / grid_.tileSize.x, drawn.size().y / grid_.tileSize.y};
        Evidence evidence = tile.evidence;
        if (grid_.orientation != "orthogonal") {
            evidence.hasUnclearSize = box.x > 1.5 * grid_.tileSize.x;
        } else if (std::max(tiles.x, tiles.y) > 1 + 1e-6) {
            const Affine inCells = Affine::scaling(patch.step.x / grid_.tileSize.x, patch.step.y / grid_.tileSize.y);
            const bool isWhole = isNear(tiles, {std::round(tiles.x), std::round(tiles.y)});
            // Art that is a little taller than its cell stands on that cell.
            if (isWhole || std::min(tiles.x, tiles.y) > 1.5)
                use.reach = {tidy(inCells(drawn.min)), tidy(inCells(drawn.max))};
            evidence.hasUnclearSize = !isWhole || tiles.x != tiles.y;
        }
        use.value = reading_.valueFor(patch.layer, tile.value, evidence);
        if (grid_.orientation == "orthogonal" && tile.collisions.size() == 1) {
            const Polygon outline = use.toScreen(tile.collisions.front().outline);
            const Box bounds = Box::around(outline);
            if (isNear(bounds.min, {}) && isNear(bounds.max, grid_.tileSize) &&
                std::abs(signedArea(outline)) > grid_.tileSize.x * grid_.tileSize.y - 1e-6)
                use.wholeShape = shapeValue(tile, tile.collisions.front(), setting);
        }
        return use;
    }

    void readTiles(const TiledNode& layer, const TiledNode& chunk, const Setting& setting) {
        const TiledNode& part = chunk ? chunk : layer;
        const Vec2 size = part.pair("width", "height", grid_.size);
        const std::string place = "layer " + excerpt(setting.name);
        Patch& patch =
            reading_.addPatch(layerFor(setting, LayerKind::Cells), std::llround(size.x), std::llround(size.y), place);
        std::vector<std::uint32_t> storage;
        const auto gids = decodeTiles(layer, chunk, static_cast<std::size_t>(patch.width) * patch.height, storage);
        patch.first = cellAt(part.pair("x", "y"), 1);
        patch.lattice = latticeAt(setting.offset);
        if (!patch.lattice) {
            patch.corner = tileCorner(patch.first, setting.offset);
            patch.step = tidy(toCells_.along(grid_.projection.along(grid_.step)));
        }
        patch.values.assign(gids.size(), Patch::nothing);
        Patch* solidCells = nullptr;
        std::unordered_map<std::uint32_t, TileUse> uses;
        for (std::size_t index = 0; index < gids.size(); ++index) {
            if ((gids[index] & tileIdBits) == 0)
                continue;
            TileUse& use = uses[gids[index]];
            if (!use.tile)
                use = useOf(gids[index], part, setting, patch);
            const auto x = static_cast<int>(index % patch.width);
            const auto y = static_cast<int>(index / patch.width);
            patch.values[index] = use.value.value;
            placeTile(use, patch, {x, y}, setting);
            if (!use.wholeShape)
                continue;
            // As cells they can be painted over, and there are no shapes by the thousand.
            if (!solidCells) {
                solidCells = &reading_.addPatch(use.wholeShape->layer, patch.width, patch.height, place);
                solidCells->corner = patch.corner;
                solidCells->step = patch.step;
                solidCells->values.assign(gids.size(), Patch::nothing);
            }
            solidCells->values[index] = use.wholeShape->value;
            reading_.use(*use.wholeShape, patch.centreOf(x, y));
        }
    }

    void placeTile(const TileUse& use, Patch& patch, Cell inPatch, const Setting& setting) {
        const Cell cell{patch.first.x + inPatch.x, patch.first.y + inPatch.y};
        const CellRange used = used_.value_or(CellRange{cell.x, cell.y, cell.x, cell.y});
        used_ = {std::min(used.left, cell.x), std::min(used.top, cell.y), std::max(used.right, cell.x + 1),
                 std::max(used.bottom, cell.y + 1)};
        reading_.use(use.value, patch.centreOf(inPatch.x, inPatch.y));
        if (const Vec2 corner = patch.boxOf(inPatch.x, inPatch.x, inPatch.y).min; use.reach)
            reading_.addBlock(patch, {use.value.value, {corner + use.reach->min, corner + use.reach->max}});
        const bool hasShapes = !use.tile->collisions.empty() && !use.wholeShape;
        if (!hasShapes && !reading_.wantsArt)
            return;
        const Affine toCells = toCells_ * Affine{grid_.cornerOf(cell) + setting.offset} * use.toScreen;
        show(*use.tile, toCells, setting);
        if (hasShapes)
            addCollisions(*use.tile, toCells, setting,
                          idPrefix_ + setting.name + "-" + std::to_string(cell.x) + "-" + std::to_string(cell.y));
    }

    void show(const Tile& tile, const Affine& toCells, const Setting& setting) {
        if (const std::optional<Sprite>& sprite = tile.value.sprite; sprite && !setting.evidence.isHidden)
            reading_.addSprite({sprite->picture, sprite->part, toCells, setting.opacity});
    }

    void addCollisions(const Tile& tile, const Affine& toCells, const Setting& setting, const std::string& id) {
        for (const CollisionShape& shape : tile.collisions)
            reading_.addFigure({shapeValue(tile, shape, setting),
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
        if (Result<std::string> text = reading_.readLinked(path))
            found->second = std::make_unique<Template>(path, *std::move(text), grid_.tileSize, library_);
        else
            reading_.warnings.push_back(object.place() + ": the template " + excerpt(name) +
                                        " cannot be read, so its objects may be left out: " + text.error().cause);
        return found->second.get();
    }

    /// From the tile's pixels to the screen's.
    Affine placementOf(const TiledObject& object, const Tile& tile, std::uint32_t gid) const {
        Vec2 size = object.pair("width", "height");
        if (size.x <= 0 || size.y <= 0)
            size = tile.size;
        const Vec2 anchor = anchorOf(tile.alignment, grid_.orientation == "isometric");
        return Affine{grid_.projection(object.pair("x", "y"))} * turning(object.number("rotation")) *
               Affine{{-size.x * anchor.x, -size.y * anchor.y}} * drawnInBox(tile, gid, size);
    }

    /// Objects are one value if they have one class, or else one name, and the file treats them alike.
    ValueRef valueOf(const Figure& figure, const std::string& className, const Signs& signs, const Tile* tile,
                     Evidence evidence, const Setting& setting) {
        SourceValue value = tile ? tile->value : SourceValue{"no class"};
        if (!className.empty() && (!tile || className != tile->className))
            value.name = value.label = className;
        else if (!figure.name.empty() && value.label.empty())
            value.name = value.label = figure.name;
        const NameSense named = senseOf(signs.names);
        if (named.sense != Sense::None && named.name != value.label)
            value.name += " " + named.name;
        evidence.own = signs;
        value.name += evidence.form == Form::Point                        ? " (point)"
                      : evidence.hasShapes                                ? " (shaped)"
                      : tile && signs.stated == tile->evidence.own.stated ? ""
                                                                          : suffixOf(signs);
        return reading_.valueFor(layerFor(setting, LayerKind::Shapes), value, evidence);
    }

    void readObject(const TiledNode& node, const Setting& setting) {
        Template* const model = templateOf(node);
        const TiledObject object{node, model ? model->file.root().child("object") : TiledNode()};
        if (object.shape().hasMark("text"))
            return;
        const auto gid = static_cast<std::uint32_t>(object.holderOf("gid").wholeNumber("gid"));
        Tilesets& tilesets = model && !node.find("gid") ? model->tilesets : tilesets_;
        const Tile* const tile = (gid & tileIdBits) == 0 ? nullptr : &tilesets.at(gid, node);
        const Vec2 position = object.pair("x", "y");
        const std::string className = object.className().empty() && tile ? tile->className : object.className();
        Figure figure{.id = idPrefix_ +
                            node.text("id", "at-" + formatNumber(position.x) + "-" + formatNumber(position.y)),
                      .name = object.holderOf("name").text("name")};

        TiledProperties properties = library_.properties.of(node, idPrefix_);
        properties.inherit(library_.properties.of(object.model, idPrefix_));
        Signs signs = signsOf(properties.values, {className, figure.name});
        if (tile) {
            properties.inherit(tile->properties);
            signs.inherit(tile->evidence.own);
        }
        const TiledProperties ofClass = library_.properties.ofClass(className);
        properties.inherit(ofClass);
        signs.inherit(signsOf(ofClass.values));
        const bool isTerrain = indexOfId(reading_.terrains, className).has_value();
        figure.data = gameDataOf(properties.values, {isTerrain && setting.name != "markers" ? "" : className});
        if (isTerrain && library_.hasExportedTerrains)
            signs = {.names = {className}};

        const Affine toCells = toCells_ * Affine{setting.offset};
        Evidence evidence = tile ? tile->evidence : Evidence{.isUnread = !model && node.find("template")};
        if (tile) {
            const Affine placement = toCells * placementOf(object, *tile, gid);
            figure.outlines = {placement(cornersOf({{}, tile->size}))};
            evidence.hasShapes = evidence.hasShapes && (!signs.stated || signs.stated->isSolid());
            if (evidence.hasShapes)
                addCollisions(*tile, placement, setting, figure.id);
            if (node.flag("visible", true))
                show(*tile, placement, setting);
        } else {
            for (const Polygon& outline : outlinesOf(object, grid_.projection, grid_.tileSize.y / 8))
                figure.outlines.push_back(toCells(outline));
            if (const std::optional<Polygon> line = object.shape().points("polyline"))
                figure.route = (toCells * toScreenOf(object, grid_.projection))(*line);
        }
        evidence.form = tile                                            ? Form::TileObject
                        : figure.outlines.empty() && !evidence.isUnread ? Form::Point
                                                                        : Form::Area;
        figure.at = !figure.route.empty()         ? figure.route.front()
                    : figure.outlines.size() == 1 ? Box::around(figure.outlines.front()).centre()
                                                  : toCells(grid_.projection(position));
        figure.value = valueOf(figure, className, signs, tile, evidence, setting);
        const std::string owner = className.empty() ? figure.name.empty() ? "no class" : figure.name : className;
        for (const auto& [property, target] : properties.references)
            reading_.addReference(layerFor(setting, LayerKind::References, " (references)"), figure, owner, property,
                                  target);
        reading_.addFigure(std::move(figure));
    }

    TiledNode map_;
    TiledLibrary& library_;
    Reading& reading_;
    TileGrid grid_;
    Tilesets tilesets_;
    std::string idPrefix_;
    Affine toCells_;                ///< From this map's screen.
    std::optional<CellRange> used_; ///< The tiles that are set.
    std::map<std::filesystem::path, std::unique_ptr<Template>> templates_;
};

} // namespace

void readTiledMap(const TiledFile& file, TiledLibrary& library, Vec2 corner, const std::string& idPrefix) {
assert(library.reading.grid);
    TiledReader(file, library, corner, idPrefix).read();
}

void readTiled(const Source& source, Reading& reading) {
    const TiledFile file(source.file, insist(readTextFile(source.file)), "map");
    TiledLibrary library(source.file, reading);
    reading.grid = TileGrid(file.root()).sourceGrid();
    reading.data = gameDataOf(library.properties.withClass(file.root(), file.root().text("class")).values, {});
    readTiledMap(file, library);
}

} // namespace waywright::formats
