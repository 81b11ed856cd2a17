#include <waywright/base/text.h>
#include <waywright/formats/files.h>
#include <waywright/map/limits.h>

#include "import/reading.h"
#include "refusal.h"
#include "json/json_fields.h"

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

struct Level {
    JsonValue json;
    Vec2 corner; ///< In pixels.
    Vec2 size;
    int depth = 0;
};

class LdtkReader {
public:
    LdtkReader(const Source& source, const JsonValue& project, Reading& reading)
        : source_(source), project_(project), reading_(reading) {}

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
        cellSize_ = infinity;
        // The file lists layers from the front to the back.
        const auto layers = JsonFields(member(project_, "defs")).list("layers");
        for (auto layer = layers.rbegin(); layer != layers.rend(); ++layer) {
            if (textIn(*layer, "__type") != "IntGrid")
                continue;
            cellSize_ = std::min(cellSize_, gridSizeIn(*layer, "gridSize"));
            const std::uint32_t index = reading_.layerNamed(textIn(*layer, "identifier"), SourceLayer::Kind::Cells);
            for (const JsonValue& value : JsonFields(*layer).list("intGridValues")) {
                const std::int64_t number = member(value, "value").wholeNumber();
                known_[{index, number}] = {std::to_string(number), textIn(value, "identifier"),
                                           lowerCase(textIn(value, "color"))};
            }
        }
        if (cellSize_ == infinity) {
            cellSize_ = gridSizeIn(project_, "defaultGridSize");
            reading_.warnings.emplace_back("the project has no IntGrid layer, so its levels have no walls");
        }
        for (const JsonValue& tileset : JsonFields(member(project_, "defs")).list("tilesets"))
            tileSizes_[numberIn(tileset, "uid")] = numberIn(tileset, "tileGridSize");
    }

    static double gridSizeIn(const JsonValue& object, std::string_view name) {
        if (numberIn(object, name) < 1)
            member(object, name).refuse("a grid size must be at least 1");
        return numberIn(object, name);
    }

    /// Levels keep their places in a free or GridVania layout. In a linear one they stand a cell apart, as worlds do.
    void arrange(const JsonValue& world, const std::string& worldName) {
        const std::string layout = textIn(world, "worldLayout");
        const auto after = [&](double pixels) { return (std::ceil(pixels / cellSize_) + 1) * cellSize_; };
        if (!worldName.empty())
            reading_.levels.push_back(worldName);
        const std::size_t first = levels_.size();
        Vec2 next;
        std::vector<Vec2> corners;
        for (const JsonValue& json : JsonFields(world).list("levels")) {
            const std::string name = (worldName.empty() ? "" : worldName + "/") + textIn(json, "identifier");
            reading_.levels.push_back(name);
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
        reading_.rooms.push_back({level.depth, {level.corner / cellSize_, (level.corner + level.size) / cellSize_}});
        const std::string external = textIn(level.json, "externalRelPath");
        if (external.empty() || JsonFields(level.json).find("layerInstances"))
            return readLayers(level, level.json);
        const auto path = linkedPath(source_.file, external);
        insist(guarded<void>(path, [&]() -> Result<> {
            const std::string text = insist(readLinkedText(path));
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
            if (level.depth == 0)
                readArt(*layer, toCells);
        }
    }

    void readIntGrid(const JsonValue& layer, const Affine& toCells, int storey) {
        const std::string name = textIn(layer, "__identifier");
        Patch& patch = reading_.addPatch(reading_.layerNamed(name, SourceLayer::Kind::Cells),
                                         member(layer, "__cWid").wholeNumber(), member(layer, "__cHei").wholeNumber(),
                                         "layer " + excerpt(name));
        patch.storey = storey;
        patch.corner = toCells.origin;
        patch.step = gridSizeIn(layer, "__gridSize") / cellSize_;
        const auto cells = member(layer, "intGridCsv").items();
        if (std::ssize(cells) != std::int64_t{patch.width} * patch.height)
            layer.refuse("the layer " + excerpt(name) + " has " + std::to_string(cells.size()) +
                         " cells, but its size needs " + std::to_string(patch.width * patch.height));
        patch.values.assign(cells.size(), Patch::nothing);
        for (std::size_t index = 0; index < cells.size(); ++index)
            if (const std::int64_t number = cells[index].wholeNumber(); number != 0) {
                const Entry entry = reading_.entryFor(
                    patch.layer,
                    known_.try_emplace({patch.layer, number}, SourceValue{std::to_string(number)}).first->second);
                ++reading_[entry].count;
                patch.values[index] = entry.value;
            }
    }

    void readEntity(const JsonValue& entity, const std::string& layer, const Affine& toCells, int storey) {
        const std::string kind = textIn(entity, "__identifier");
        const std::string id = idFor(textIn(entity, "iid"));
        const Vec2 size = pairIn(entity, "width", "height");
        const Vec2 pivot = pointIn(entity, "__pivot");
        const Vec2 corner = pointIn(entity, "px") - Vec2{pivot.x * size.x, pivot.y * size.y};
        reading_.anchors[id] = {storey, toCells(corner + size / 2)};
        if (size.x > 0 && size.y > 0)
            reading_.addFigure({reading_.entryFor(reading_.layerNamed(layer, SourceLayer::Kind::Shapes),
                                                  {kind, kind, lowerCase(textIn(entity, "__smartColor"))}),
                                storey, id, toCells(cornersOf({corner, corner + size}))});
        for (const JsonValue& field : JsonFields(entity).list("fieldInstances")) {
            const auto value = JsonFields(field).find("__value");
            if (!value || textIn(field, "__type").find("EntityRef") == std::string::npos)
                continue;
            for (const JsonValue& target : value->is(JsonType::Array) ? value->items() : std::vector{*value}) {
                if (target.is(JsonType::Null))
                    continue;
                const Entry entry =
                    reading_.entryFor(reading_.layerNamed(layer + " (references)", SourceLayer::Kind::References),
                                      {kind + "." + textIn(field, "__identifier")});
                ++reading_[entry].count;
                reading_.references.push_back({entry, id, idFor(textIn(target, "entityIid"))});
            }
        }
    }

    /// The first part of an iid, unless another has that too.
    std::string idFor(const std::string& iid) {
        const std::string start = iid.substr(0, 8);
        return iidsByStart_.try_emplace(start, iid).first->second == iid ? start : iid;
    }

    void readArt(const JsonValue& layer, const Affine& toCells) {
        const std::string file = textIn(layer, "__tilesetRelPath");
        const auto picture = file.empty() ? std::nullopt : reading_.findPicture(linkedPath(source_.file, file));
        bool isVisible = true;
        JsonFields(layer).read("visible", isVisible);
        if (!picture || !isVisible || !reading_.wantsArt)
            return;
        const double side = tileSizes_[numberIn(layer, "__tilesetDefUid")];
        for (const char* const list : {"gridTiles", "autoLayerTiles"})
            for (const JsonValue& tile : JsonFields(layer).list(list)) {
                const auto flips = static_cast<int>(numberIn(tile, "f"));
                const Vec2 flipped{(flips & 1) != 0 ? 1.0 : 0.0, (flips & 2) != 0 ? 1.0 : 0.0};
                const Affine placement = Affine{pointIn(tile, "px") + flipped * side} *
                                         Affine::scaling(1 - 2 * flipped.x, 1 - 2 * flipped.y);
                const Vec2 corner = pointIn(tile, "src");
                reading_.addSprite({*picture,
                                    {corner, corner + Vec2{side, side}},
                                    toCells * placement,
                                    numberIn(layer, "__opacity", 1) * numberIn(tile, "a", 1)});
            }
    }

    const Source& source_;
    JsonValue project_;
    Reading& reading_;
    double cellSize_ = 1; ///< In pixels: that of the finest IntGrid layer.
    double right_ = 0;    ///< Where the next world starts.
    std::vector<Level> levels_;
    std::map<std::pair<std::uint32_t, std::int64_t>, SourceValue> known_; ///< By layer and number.
    std::map<double, double> tileSizes_;                                  ///< By tileset.
    std::map<std::string, std::string> iidsByStart_;
};

} // namespace

void readLdtk(const Source& source, Reading& reading) {
    const std::string text = insist(readTextFile(source.file));
    const JsonDocument document(text);
    LdtkReader(source, JsonValue(document), reading).read();
}

} // namespace waywright::formats
