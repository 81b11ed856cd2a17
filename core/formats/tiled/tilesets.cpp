#include "tiled/tilesets.h"

#include "import/vocabulary.h"

#include <waywright/formats/refusal.h>
#include <waywright/map/color.h>

namespace waywright::formats {

/// One Tiled tileset, which describes its tiles on demand.
class Tileset {
public:
    /// `node` is empty if the tileset's file is missing.
    Tileset(std::string name, std::shared_ptr<const TiledFile> file, const TiledNode& node, TiledLibrary& library)
        : name_(std::move(name)), file_(std::move(file)), node_(node), library_(library) {
        if (!node)
            return;
        hints_ = hintsOf(library.properties.withClass(node, node.text("class")).values, {node.text("class")});
        if (!hints_.stated && blocks(classifyName(hints_.names).category))
            hints_.stated = {CollisionFlag::Kind::Solid, "class"};
        listTiles();
        listBrushes();
        for (const auto& [id, listed] : tiles_) {
            const TiledProperties properties = propertiesOf(listed);
            const Hints hints = hintsOf(properties.values);
            marksWalls_ = marksWalls_ || saysSolid(hints.stated) || !collisionsOf(listed.node, {}).empty();
            noteTerrain(listed.node.className(), properties.values);
        }
    }

    Tile describe(std::int64_t id, Vec2 cellSize) const {
        const Listed listed = tiles_.contains(id) ? tiles_.at(id) : Listed{};
        Tile tile{.value = {name_ + ":" + std::to_string(id)},
                  .className = listed.node.className(),
                  .properties = propertiesOf(listed),
                  .offset = node_.child("tileoffset").pair("x", "y"),
                  .alignment = node_.text("objectalignment"),
                  .fillsGrid = node_.text("tilerendersize") == "grid",
                  .keepsAspect = node_.text("fillmode") == "preserve-aspect-fit"};
        const std::string image = findPart(tile, listed.node, id, cellSize);
        const bool isTerrain = terrains_.contains(tile.className);
        const nlohmann::json named = tile.properties.values.value("terrain", nlohmann::json());
        tile.value.label = named.is_string() && !isTerrain ? named.get<std::string>() : tile.className;
        Evidence& evidence = tile.evidence;
        evidence = {.kind = ValueKind::Tile,
                    .own = isTerrain ? Hints{.names = {tile.className}}
                                     : hintsOf(tile.properties.values, {tile.value.label}),
                    .tilesetFlag = hints_.stated,
                    .tilesetMarksWalls = marksWalls_};
        if (const auto brush = brushes_.find(id); brush != brushes_.end()) {
            evidence.own.inherit({hintsOf(library_.properties.of(brush->second).values).stated});
            evidence.artNames.push_back(brush->second.text("name"));
            tile.value.label = tile.value.label.empty() ? evidence.artNames.back() : tile.value.label;
        }
        evidence.own.inherit({.unclearProperty = hints_.unclearProperty});
        // A tile's own image is named after what it shows, but a tileset's name says only what it is for.
        const Category category = classifyName(name_).category;
        if (!listed.node.image().first.empty())
            evidence.artNames.push_back(std::filesystem::path(image).stem().string());
        else if (isAmong(category, {Category::Collision, Category::Solid}) || hasAnyOf(wordsOf(name_), "meta"))
            evidence.artNames.emplace_back("collision");
        tile.collisions = collisionsOf(listed.node, tile.size);
        evidence.hasShapes = !tile.collisions.empty();
        evidence.isUnread = !node_;
        return tile;
    }

private:
    struct Listed {
        TiledNode node;
        std::optional<JsonValue> olderProperties;
    };

    TiledProperties propertiesOf(const Listed& listed) const {
        TiledProperties properties = listed.olderProperties ? PropertyReader::ofPlainObject(*listed.olderProperties)
                                                            : library_.properties.of(listed.node);
        properties.inherit(library_.properties.ofClass(listed.node.className()));
        return properties;
    }

    /// Before Tiled 1.2, JSON had objects keyed by id in place of the list.
    void listTiles() {
        const auto keyed = [&](const char* name) {
            const auto found = node_.json() ? node_.json()->find(name) : std::nullopt;
            return found && found->is(JsonType::Object) ? std::optional(found->members()) : std::nullopt;
        };
        if (const auto older = keyed("tiles"))
            for (const auto& [id, tile] : *older)
                tiles_[toWholeNumber(id).value_or(-1)].node = {node_.file(), tile};
        else
            for (const TiledNode& tile : node_.children("tile", "tiles"))
                tiles_[tile.wholeNumber("id")].node = tile;
        if (const auto older = keyed("tileproperties"))
            for (const auto& [id, properties] : *older)
                tiles_[toWholeNumber(id).value_or(-1)].olderProperties = properties;
    }

    /// Records the Wang colour (terrain brush) that covers most of a tile. `list` numbers colours from `first`.
    void addBrush(std::int64_t id, std::string_view list, std::int64_t first, const std::vector<TiledNode>& colors) {
        std::map<std::int64_t, int> shares;
        int total = 0;
        for (const std::string_view field : splitFields(trimmed(list, "[] "), ","))
            if (const std::int64_t color = toWholeNumber(field).value_or(-1) - first;
                color >= 0 && color < std::ssize(colors)) {
                ++shares[color];
                ++total;
            }
        for (const auto& [color, share] : shares)
            if (2 * share > total)
                brushes_.emplace(id, colors[color]);
    }

    void listBrushes() {
        for (const TiledNode& set : node_.children("wangset", "wangsets", "wangsets")) {
            const std::vector<TiledNode> colors = set.children("wangcolor", "colors");
            for (const TiledNode& tile : set.children("wangtile", "wangtiles"))
                addBrush(tile.wholeNumber("tileid"), tile.text("wangid"), 1, colors);
        }
        const std::vector<TiledNode> older = node_.children("terrain", "terrains", "terraintypes");
        for (const auto& [id, listed] : tiles_)
            addBrush(id, listed.node.text("terrain"), 0, older);
    }

    /// A tile with a "symbol" property is a terrain that Waywright exported, and its "cost.<mode>" and
    /// "speed.<mode>" properties are its costs and speeds.
    void noteTerrain(const std::string& id, nlohmann::json properties) {
        const auto take = [&](const char* name) {
            const nlohmann::json value = properties.value(name, nlohmann::json());
            properties.erase(name);
            return value.is_string() ? value.get<std::string>() : "";
        };
        Terrain terrain{id, take("symbol")};
        if (id.empty() || countCharacters(terrain.symbol) != 1)
            return;
        if (const std::string color = take("color"); parseColor(color))
            terrain.color = color;
        for (const auto& property : properties.items())
            if (property.key().starts_with("cost.") && property.value().is_number())
                terrain.costs.push_back({property.key().substr(5), property.value().get<double>()});
        for (const ModeCost& cost : terrain.costs)
            properties.erase("cost." + cost.mode);
        for (const auto& property : properties.items())
            if (property.key().starts_with("speed.") && property.value().is_number())
                if (const auto factor = property.value().get<double>(); factor > 0 && factor <= 1)
                    terrain.speeds.push_back({property.key().substr(6), factor});
        for (const ModeSpeed& speed : terrain.speeds)
            properties.erase("speed." + speed.mode);
        terrain.data = gameDataOf(properties, {});
        terrains_.insert(id);
        library_.hasExportedTerrains = true;
        library_.parsed.addTerrain(terrain);
    }

    /// Sets the tile's size and sprite, and returns the name of its image.
    std::string findPart(Tile& tile, const TiledNode& listed, std::int64_t id, Vec2 cellSize) const {
        tile.size = node_.pair("tilewidth", "tileheight", cellSize);
        auto [image, imageSize] = listed.image();
        Vec2 corner = listed.pair("x", "y");
        if (!image.empty()) {
            tile.size = listed.pair("width", "height", imageSize == Vec2{} ? tile.size : imageSize);
        } else {
            std::tie(image, imageSize) = node_.image();
            const double margin = node_.number("margin");
            const double spacing = node_.number("spacing");
            const Vec2 pitch = tile.size + Vec2{spacing, spacing};
            const double fitting = std::floor((imageSize.x - margin + spacing) / std::max(pitch.x, 1.0));
            const auto columns =
                static_cast<std::int64_t>(std::max(node_.number("columns", std::min(fitting, 1e9)), 1.0));
            const std::int64_t row = id / columns;
            corner = {margin + static_cast<double>(id % columns) * pitch.x,
                      margin + static_cast<double>(row) * pitch.y};
        }
        if (tile.size.x <= 0 || tile.size.y <= 0)
            tile.size = cellSize;
        if (const auto picture =
                image.empty() ? std::nullopt : library_.parsed.findPicture(linkedPath(node_.file().path(), image)))
            tile.value.sprite = {*picture, {corner, corner + tile.size}};
        return image;
    }

    std::vector<CollisionShape> collisionsOf(const TiledNode& tile, Vec2 size) const {
        Affine projection;
        Affine toPixels;
        const TiledNode grid = node_.child("grid");
        if (const Vec2 cell = grid.pair("width", "height"); grid.text("orientation") == "isometric" && cell.y > 0) {
            projection = isometricProjection(cell);
            toPixels.origin = {cell.x / 2, size.y - cell.y};
        }
        std::vector<CollisionShape> shapes;
        for (const TiledNode& object : tile.child("objectgroup").children("object", "objects")) {
            const Hints hints = hintsOf(library_.properties.withClass(object, object.className()).values,
                                        {object.className(), object.text("name")});
            for (const Polygon& outline : outlinesOf({object}, projection, 1))
                shapes.push_back({toPixels(outline), hints});
        }
        return shapes;
    }

    std::string name_;
    std::shared_ptr<const TiledFile> file_;
    TiledNode node_;
    TiledLibrary& library_;
    Hints hints_;
    bool marksWalls_ = false;
    std::map<std::int64_t, Listed> tiles_;
    std::map<std::int64_t, TiledNode> brushes_;
    std::set<std::string> terrains_;
};

std::shared_ptr<Tileset> TiledLibrary::tilesetOf(const TiledNode& node) {
    const auto make = [&](const std::shared_ptr<const TiledFile>& file, const TiledNode& set, std::string name) {
        // Rules name a tile by its tileset, so two tilesets must not share a name.
        auto& images = tilesetNumbers_[name];
        const std::string identity = file                        ? file->path().string()
                                     : set.image().first.empty() ? node.text("firstgid")
                                                                 : set.image().first;
        if (const std::size_t earlier = images.try_emplace(identity, images.size()).first->second; earlier > 0)
            name += " (" + std::to_string(earlier + 1) + ")";
        return std::make_shared<Tileset>(name, file, set, *this);
    };
    const std::optional<std::string> source = node.find("source");
    if (!source)
        return make(nullptr, node, node.text("name"));
    const auto path = linkedPath(node.file().path(), *source);
    std::shared_ptr<Tileset>& set = external_[path];
    if (set)
        return set;
    Result<std::string> text = parsed.readLinked(path);
    if (!text) {
        parsed.warnings.push_back(
            node.place() + ": the tileset " + excerpt(*source) +
            " cannot be read, so its classes and collision shapes are left out: " + text.error().cause);
        return set = make(nullptr, {}, path.stem().string());
    }
    const auto file = std::make_shared<const TiledFile>(path, *std::move(text), "tileset");
    return set = orThrow(catchRefusal<std::shared_ptr<Tileset>>(
               path, [&] { return make(file, file->root(), file->root().text("name")); }));
}

Tilesets::Tilesets(const TiledNode& root, Vec2 cellSize, TiledLibrary& library) : cellSize_(cellSize) {
    std::vector<TiledNode> nodes = root.children("tileset", "tilesets");
    // A template in JSON has one, and no list.
    if (root.json() && root.child("tileset"))
        nodes.push_back(root.child("tileset"));
    for (const TiledNode& node : nodes)
        sets_[node.wholeNumber("firstgid", 1)] = library.tilesetOf(node);
}

const Tile& Tilesets::at(std::uint32_t gid, const TiledNode& user) {
    gid &= tileIdBits;
    if (const auto found = tiles_.find(gid); found != tiles_.end())
        return found->second;
    auto set = sets_.upper_bound(gid);
    if (set == sets_.begin())
        user.refuse("no tileset has the tile " + std::to_string(gid));
    --set;
    return tiles_[gid] = set->second->describe(gid - set->first, cellSize_);
}

Affine tileToBox(const Tile& tile, std::uint32_t gid, Vec2 boxSize, bool isHexagonal) {
    const auto has = [&](unsigned bit) { return (gid >> bit & 1U) != 0; };
    Vec2 scale{boxSize.x / tile.size.x, boxSize.y / tile.size.y};
    if (tile.keepsAspect)
        scale.x = scale.y = std::min(scale.x, scale.y);
    Vec2 centre = boxSize / 2 + Vec2{tile.offset.x * scale.x, tile.offset.y * scale.y};
    const Affine mirror = Affine::scaling(has(31) ? -1 : 1, has(30) ? -1 : 1);
    Affine turn = mirror;
    if (isHexagonal) {
        turn = rotationBy((has(29) ? 60 : 0) + (has(28) ? 120 : 0)) * mirror;
    } else if (has(29)) {
        // With its axes swapped, the box keeps its bottom left corner.
        turn = mirror * Affine{{}, {0, 1}, {1, 0}};
        centre += Vec2{1, 1} * ((boxSize.y - boxSize.x) / 2);
    }
    return Affine{centre} * turn * Affine::scaling(scale.x, scale.y) * Affine{-tile.size / 2};
}

} // namespace waywright::formats
