#include "import/parsed_source.h"
#include "import/vocabulary.h"
#include "registry.h"

#include <waywright/base/text.h>
#include <waywright/formats/files.h>
#include <waywright/formats/json_fields.h>
#include <waywright/formats/refusal.h>
#include <waywright/map/limits.h>

#include <nlohmann/json.hpp>

namespace waywright::formats {
namespace {

JsonValue member(const JsonValue& object, std::string_view name) {
    return JsonFields(object).get(name);
}

double numberIn(const JsonValue& object, std::string_view name, double byDefault = 0) {
    JsonFields(object).read(name, byDefault);
    if (std::abs(byDefault) > limits::magnitude)
        member(object, name).refuse("it is past the limit for numbers");
    return byDefault;
}

Vec2 pairIn(const JsonValue& object, std::string_view x, std::string_view y) {
    return {numberIn(object, x), numberIn(object, y)};
}

Vec2 pointIn(const JsonValue& object, std::string_view name) {
    Vec2 point;
    JsonFields(object).read(name, point);
    return point;
}

std::string textIn(const JsonValue& object, std::string_view name) {
    std::string text;
    JsonFields(object).read(name, text);
    return text;
}

struct LdtkTileset {
    std::string name;
    double side = 0;
    std::map<std::int64_t, Hints> tiles; ///< The hints from each tile's enum tags and custom data.
    bool marksWalls = false;
};

LdtkTileset tilesetOf(const JsonValue& definition) {
    LdtkTileset set{textIn(definition, "identifier"), numberIn(definition, "tileGridSize")};
    for (const JsonValue& entry : JsonFields(definition).list("customData")) {
        const std::string text = textIn(entry, "data");
        const auto parsed = nlohmann::json::parse(text.substr(0, 1000), nullptr, false);
        set.tiles[member(entry, "tileId").wholeNumber()] =
            parsed.is_object() ? hintsOf(parsed) : hintsOf({}, {text.substr(0, 100)});
    }
    for (const JsonValue& tag : JsonFields(definition).list("enumTags"))
        for (const JsonValue& id : JsonFields(tag).list("tileIds"))
            set.tiles[id.wholeNumber()].names.push_back(textIn(tag, "enumValueId"));
    for (auto& [id, hints] : set.tiles) {
        // A tag is put on a tile for the game to read, so it is as good as a property.
        if (const ClassifiedName named = classifyName(hints.names); !hints.stated && named.category == Category::Wall)
            hints.stated = {CollisionFlag::Kind::Solid, named.name};
        set.marksWalls =
            set.marksWalls || saysSolid(hints.stated) || classifyName(hints.names).category == Category::Solid;
    }
    return set;
}

struct Level {
    JsonValue json;
    Vec2 corner; ///< In pixels.
    Vec2 size;
    int depth = 0;
};

/// Reads an LDtk project. Each level becomes a room, and each depth a storey.
class LdtkReader {
public:
    LdtkReader(const Source& source, const JsonValue& project, ParsedSource& parsed)
        : source_(source), project_(project), parsed_(parsed) {}

    void read() {
        if (!project_.is(JsonType::Object) || !JsonFields(project_).find("defs"))
            refuse({}, "this is not an LDtk project");
        readDefinitions();
        std::vector<JsonValue> worlds = JsonFields(project_).list("worlds");
        if (worlds.empty())
            worlds.push_back(project_);
        for (const JsonValue& world : worlds)
            arrange(world, worlds.size() > 1 ? textIn(world, "identifier") : "");
        if (levels_.empty())
            refuse({}, source_.level.empty() ? "the project is empty: it has no level"
                                             : "the project has no level or world called " + inQuotes(source_.level));
        // The depth nearest to 0 is the world, and the others are floors above and below it.
        const int ground =
            std::ranges::min_element(levels_, {}, [](const Level& level) { return std::abs(level.depth); })->depth;
        for (Level& level : levels_) {
            level.depth -= ground;
            readLevel(level);
        }
    }

private:
    void readDefinitions() {
        const JsonValue definitions = member(project_, "defs");
        cellSize_ = infinity;
        double tileSize = infinity;
        // The file lists layers from the front to the back.
        const auto layers = JsonFields(definitions).list("layers");
        for (auto layer = layers.rbegin(); layer != layers.rend(); ++layer) {
            const std::string name = textIn(*layer, "identifier");
            const std::string type = textIn(*layer, "__type");
            LayerEvidence& evidence =
                layerEvidence_[name] = {.hints = {.names = {name}},
                                        .isParallax = pairIn(*layer, "parallaxFactorX", "parallaxFactorY") != Vec2{}};
            if (type == "Tiles")
                tileSize = std::min(tileSize, gridSizeIn(*layer, "gridSize"));
            if (type == "Tiles" || type == "IntGrid")
                parsed_.layerNamed(name, SourceLayer::Kind::Cells, evidence);
            if (type == "IntGrid")
                readValues(*layer, name);
        }
        if (cellSize_ == infinity)
            cellSize_ = tileSize == infinity ? gridSizeIn(project_, "defaultGridSize") : tileSize;
        parsed_.grid = SourceGrid{{cellSize_, cellSize_}};
        for (const JsonValue& tileset : JsonFields(definitions).list("tilesets"))
            tilesets_[numberIn(tileset, "uid")] = tilesetOf(tileset);
    }

    void readValues(const JsonValue& layer, const std::string& name) {
        cellSize_ = std::min(cellSize_, gridSizeIn(layer, "gridSize"));
        std::map<double, std::string> groups;
        for (const JsonValue& group : JsonFields(layer).list("intGridValuesGroups"))
            groups[numberIn(group, "uid")] = textIn(group, "identifier");
        for (const JsonValue& value : JsonFields(layer).list("intGridValues")) {
            const std::int64_t number = member(value, "value").wholeNumber();
            const std::string label = textIn(value, "identifier");
            known_[{name, number}] = {{std::to_string(number), label, lowerCase(textIn(value, "color"))},
                                      {ValueKind::Number, hintsOf({}, {label, groups[numberIn(value, "groupUid")]})}};
        }
    }

    static double gridSizeIn(const JsonValue& object, std::string_view name) {
        if (numberIn(object, name) < 1)
            member(object, name).refuse("a grid size must be at least 1");
        return numberIn(object, name);
    }

    /// Places a world's levels. They keep their positions in a free or GridVania layout. In a linear layout they are
    /// set one cell apart, as worlds are.
    void arrange(const JsonValue& world, const std::string& worldName) {
        const std::string layout = textIn(world, "worldLayout");
        const auto after = [&](double pixels) { return (std::ceil(pixels / cellSize_) + 1) * cellSize_; };
        if (!worldName.empty())
            parsed_.levels.push_back(worldName);
        const std::size_t first = levels_.size();
        Vec2 next;
        std::vector<Vec2> corners;
        for (const JsonValue& json : JsonFields(world).list("levels")) {
            const std::string name = (worldName.empty() ? "" : worldName + "/") + textIn(json, "identifier");
            parsed_.levels.push_back(name);
            if (!source_.level.empty() && source_.level != name && source_.level != worldName)
                continue;
            const Level& level = levels_.emplace_back(Level{
                json, layout.starts_with("Linear") || source_.level == name ? next : pairIn(json, "worldX", "worldY"),
                pairIn(json, "pxWid", "pxHei"), static_cast<int>(numberIn(json, "worldDepth"))});
            if (level.size.x < 1 || level.size.y < 1)
                json.refuse("a level needs a width and a height");
            next += layout == "LinearVertical" ? Vec2{0, after(level.size.y)} : Vec2{after(level.size.x), 0};
            corners.insert(corners.end(), {level.corner, level.corner + level.size});
        }
        if (corners.empty())
            return;
        const Box extent = Box::around(corners);
        const double shift = first == 0 ? 0 : right_ - std::floor(extent.min.x / cellSize_) * cellSize_;
        for (std::size_t index = first; index < levels_.size(); ++index)
            levels_[index].corner.x += shift;
        right_ = after(extent.max.x + shift);
    }

    void readLevel(const Level& level) {
        const std::string iid = textIn(level.json, "iid");
        parsed_.rooms.push_back({.storey = level.depth,
                                 .box = {level.corner / cellSize_, (level.corner + level.size) / cellSize_},
                                 .id = iid.empty() ? textIn(level.json, "identifier") : iid});
        const std::string external = textIn(level.json, "externalRelPath");
        if (external.empty() || JsonFields(level.json).find("layerInstances"))
            return readLayers(level, level.json);
        const auto path = linkedPath(source_.file, external);
        orThrow(catchRefusal<void>(path, [&]() -> Result<> {
            const std::string text = orThrow(parsed_.readLinked(path));
            const JsonDocument document(text);
            readLayers(level, JsonValue(document));
            return {};
        }));
    }

    void readLayers(const Level& level, const JsonValue& contents) {
        const auto layers = member(contents, "layerInstances").items();
        for (auto layer = layers.rbegin(); layer != layers.rend(); ++layer) {
            const Affine toCells = Affine::scaling(1 / cellSize_, 1 / cellSize_) *
                                   Affine{level.corner + pairIn(*layer, "__pxTotalOffsetX", "__pxTotalOffsetY")};
            if (textIn(*layer, "__type") == "IntGrid")
                readIntGrid(*layer, toCells, level.depth);
            for (const JsonValue& entity : JsonFields(*layer).list("entityInstances"))
                readEntity(entity, textIn(*layer, "__identifier"), toCells, level.depth);
            readTiles(*layer, toCells, level.depth);
        }
        if (levels_.size() == 1)
            parsed_.data = gameDataOf(fieldsOf(contents), {});
    }

    std::uint32_t layerFor(const std::string& name, SourceLayer::Kind kind, const std::string& suffix = {}) {
        return parsed_.layerNamed(name + suffix, kind,
                                  layerEvidence_.try_emplace(name, LayerEvidence{{.names = {name}}}).first->second);
    }

    void readIntGrid(const JsonValue& layer, const Affine& toCells, int storey) {
        const std::string name = textIn(layer, "__identifier");
        TilePatch& patch =
            parsed_.addPatch(layerFor(name, SourceLayer::Kind::Cells), member(layer, "__cWid").wholeNumber(),
                             member(layer, "__cHei").wholeNumber(), "layer " + excerpt(name));
        patch.storey = storey;
        patch.corner = toCells.origin;
        patch.step = Vec2{1, 1} * (gridSizeIn(layer, "__gridSize") / cellSize_);
        const auto cells = member(layer, "intGridCsv").items();
        if (std::ssize(cells) != std::int64_t{patch.width} * patch.height)
            layer.refuse("the layer " + excerpt(name) + " has " + std::to_string(cells.size()) +
                         " cells, but its size needs " + std::to_string(patch.width * patch.height));
        patch.values.assign(cells.size(), TilePatch::nothing);
        for (std::size_t index = 0; index < cells.size(); ++index)
            if (const std::int64_t number = cells[index].wholeNumber(); number != 0) {
                const auto& [known, evidence] =
                    known_.try_emplace({name, number}, SourceValue{std::to_string(number)}, Evidence{ValueKind::Number})
                        .first->second;
                const ValueRef value = parsed_.valueFor(patch.layer, known, evidence);
                parsed_.use(value, patch.centreOf(static_cast<int>(index % patch.width),
                                                  static_cast<int>(index / patch.width)));
                patch.values[index] = value.value;
            }
    }

    /// Returns an entity's or a level's fields. A reference becomes the id that its target has after the import.
    nlohmann::json fieldsOf(const JsonValue& owner,
                            std::vector<std::pair<std::string, std::string>>* references = nullptr) {
        nlohmann::json fields = nlohmann::json::object();
        for (const JsonValue& field : JsonFields(owner).list("fieldInstances")) {
            const std::string name = textIn(field, "__identifier");
            const std::string type = textIn(field, "__type");
            const auto convert = [&](const JsonValue& value) -> nlohmann::json {
                if (type == "Float" && value.is(JsonType::Number))
                    return value.number();
                if (type.find("EntityRef") == std::string::npos || value.is(JsonType::Null))
                    return toJsonTree(value);
                const std::string id = idFor(textIn(value, "entityIid"));
                if (references)
                    references->emplace_back(name, id);
                return importedPrefix + id;
            };
            const auto value = field.find("__value");
            if (value && !value->is(JsonType::Array))
                fields[name] = convert(*value);
            for (const JsonValue& item :
                 value && value->is(JsonType::Array) ? value->items() : std::vector<JsonValue>{})
                fields[name].push_back(convert(item));
        }
        return fields;
    }

    void readEntity(const JsonValue& entity, const std::string& layer, const Affine& toCells, int storey) {
        const std::string kind = textIn(entity, "__identifier");
        const Vec2 size = pairIn(entity, "width", "height");
        const Vec2 pivot = pointIn(entity, "__pivot");
        const Vec2 corner = pointIn(entity, "px") - Vec2{pivot.x * size.x, pivot.y * size.y};
        std::vector<std::string> tags;
        JsonFields(entity).read("__tags", tags);
        tags.insert(tags.begin(), kind);
        std::vector<std::pair<std::string, std::string>> references;
        const nlohmann::json fields = fieldsOf(entity, &references);
        const Hints hints = hintsOf(fields, tags);
        const ClassifiedName named = classifyName(hints.names);
        const std::string name =
            kind +
            (named.category == Category::None || std::ranges::count(tags, named.name) > 0 ? "" : " " + named.name) +
            suffixOf(hints);
        SourceObject sourceObject{parsed_.valueFor(layerFor(layer, SourceLayer::Kind::Shapes),
                                                   {name, kind, lowerCase(textIn(entity, "__smartColor"))},
                                                   {ValueKind::Entity, hints}),
                                  storey,
                                  idFor(textIn(entity, "iid")),
                                  {},
                                  toCells(corner + size / 2),
                                  {},
                                  gameDataOf(fields, tags)};
        if (size.x > 0 && size.y > 0)
            sourceObject.outlines = {toCells(cornersOf({corner, corner + size}))};
        for (const auto& [field, target] : references)
            parsed_.addReference(layerFor(layer, SourceLayer::Kind::References, " (references)"), sourceObject, kind,
                                 field, target);
        parsed_.addObject(std::move(sourceObject));
    }

    /// Shortens an iid to its first eight characters, unless another iid starts with those.
    std::string idFor(const std::string& iid) {
        const std::string start = iid.substr(0, 8);
        return iidsByStart_.try_emplace(start, iid).first->second == iid ? start : iid;
    }

    /// Auto-layer tiles only decorate an IntGrid, so they count only if their tileset marks them.
    void readTiles(const JsonValue& layer, const Affine& toCells, int storey) {
        const std::string name = textIn(layer, "__identifier");
        const std::string file = textIn(layer, "__tilesetRelPath");
        std::optional<Sprite> sprite;
        if (!file.empty())
            if (const auto picture = parsed_.findPicture(linkedPath(source_.file, file)))
                sprite = Sprite{*picture};
        const LdtkTileset& set = tilesets_[numberIn(layer, "__tilesetDefUid")];
        const Vec2 size{set.side, set.side};
        bool isVisible = true;
        JsonFields(layer).read("visible", isVisible);
        const bool isTileLayer = textIn(layer, "__type") == "Tiles";
        TilePatch* patch = nullptr;
        for (const JsonValue& tile : JsonFields(layer).list(isTileLayer ? "gridTiles" : "autoLayerTiles")) {
            if (sprite)
                sprite->part = {pointIn(tile, "src"), pointIn(tile, "src") + size};
            const Vec2 corner = pointIn(tile, "px");
            if (sprite && isVisible && storey == 0 && parsed_.wantsArt) {
                const auto flips = static_cast<int>(numberIn(tile, "f"));
                const Vec2 flipped{(flips & 1) != 0 ? 1.0 : 0.0, (flips & 2) != 0 ? 1.0 : 0.0};
                const Affine placement =
                    Affine{corner + flipped * set.side} * Affine::scaling(1 - 2 * flipped.x, 1 - 2 * flipped.y);
                parsed_.addSprite({sprite->picture, sprite->part, toCells * placement,
                                   numberIn(layer, "__opacity", 1) * numberIn(tile, "a", 1)});
            }
            const auto id = static_cast<std::int64_t>(numberIn(tile, "t"));
            const Hints hints = set.tiles.contains(id) ? set.tiles.at(id) : Hints{};
            if (set.side <= 0 ||
                (!isTileLayer && !hints.stated && classifyName(hints.names).category != Category::Solid))
                continue;
            if (!patch) {
                patch = &parsed_.addPatch(layerFor(name, SourceLayer::Kind::Cells, isTileLayer ? "" : " (tiles)"), 1, 1,
                                          "layer " + excerpt(name));
                patch->storey = storey;
            }
            const ValueRef value =
                parsed_.valueFor(patch->layer,
                                 {.name = set.name + ":" + std::to_string(id),
                                  .label = hints.names.empty() ? "" : hints.names.front(),
                                  .sprite = sprite},
                                 {.kind = ValueKind::Tile, .own = hints, .tilesetMarksWalls = set.marksWalls});
            parsed_.use(value, toCells(corner + size / 2));
            parsed_.addBlock(*patch, {value.value, {toCells(corner), toCells(corner + size)}});
        }
    }

    const Source& source_;
    JsonValue project_;
    ParsedSource& parsed_;
    double cellSize_ = 1; ///< The cell size of the finest IntGrid layer, in pixels.
    double right_ = 0;    ///< The x at which the next world starts, in pixels.
    std::vector<Level> levels_;
    std::map<std::string, LayerEvidence> layerEvidence_;
    std::map<std::pair<std::string, std::int64_t>, std::pair<SourceValue, Evidence>> known_; ///< By layer and number.
    std::map<double, LdtkTileset> tilesets_;
    std::map<std::string, std::string> iidsByStart_;
};

} // namespace

void readLdtk(const Source& source, ParsedSource& parsed) {
    const std::string text = orThrow(readTextFile(source.file));
    const JsonDocument document(text);
    LdtkReader(source, JsonValue(document), parsed).read();
}

} // namespace waywright::formats
