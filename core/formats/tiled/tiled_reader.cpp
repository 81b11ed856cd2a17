#include <waywright/formats/files.h>
#include <waywright/map/limits.h>

#include "refusal.h"
#include "tiled/outlines.h"
#include "tiled/tile_data.h"
#include "tiled/tilesets.h"

namespace waywright::formats {
namespace {

using LayerKind = SourceLayer::Kind;

/// What a layer has from itself and the groups that hold it.
struct Setting {
    std::string name;
    Vec2 offset; ///< In screen pixels.
    double opacity = 1;
    bool isHidden = false;
    std::size_t depth = 0;
};

struct Template {
    Template(const std::filesystem::path& path, std::string text, Vec2 cellSize, Reading& reading)
        : file(path, std::move(text), "template"), tilesets(file, cellSize, reading) {}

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

class TiledReader {
public:
    TiledReader(const TiledFile& file, Reading& reading)
        : file_(file), reading_(reading), cellSize_(file.pair(file.root(), "tilewidth", "tileheight")),
          tilesets_(file, cellSize_, reading) {}

    void read() {
        const pugi::xml_node map = file_.root();
        const std::string_view orientation = map.attribute("orientation").as_string("orthogonal");
        isIsometric_ = orientation == "isometric";
        if (!isIsometric_ && orientation != "orthogonal")
            file_.refuse(map, "the map is " + excerpt(orientation) +
                                  ", and only orthogonal and isometric maps can be imported");
        if (cellSize_.x < 1 || cellSize_.y < 1)
            file_.refuse(map, "the map needs a tile width and height of at least 1");
        projection_ = isIsometric_ ? isometricProjection(cellSize_) : Affine{};
        toScreen_ = projection_ * Affine::scaling(isIsometric_ ? cellSize_.y : cellSize_.x, cellSize_.y);
        toCells_ = toScreen_.inverse();
        size_ = file_.pair(map, "width", "height");
        readGroup(map, {});
        const bool isInfinite = map.attribute("infinite").as_bool() && !used_.empty();
        reading_.rooms.push_back({0, isInfinite ? Box::around(used_) : Box{{}, size_}});
        if (const Vec2 corner = reading_.bounds().min; corner != Vec2{})
            reading_.warnings.push_back("the map is infinite, and its cell (" + std::to_string(std::llround(corner.x)) +
                                        ", " + std::to_string(std::llround(corner.y)) + ") is the world's (0, 0)");
    }

private:
    void readGroup(pugi::xml_node group, const Setting& outer) {
        if (outer.depth > limits::jsonDepth)
            file_.refuse(group, "its groups are past the nesting limit of " + std::to_string(limits::jsonDepth));
        for (const pugi::xml_node node : group.children()) {
            const std::string_view kind = node.name();
            if (kind != "group" && kind != "layer" && kind != "objectgroup" && kind != "imagelayer")
                continue;
            const std::string name = node.attribute("name").value();
            const Setting setting{outer.name + (outer.name.empty() || name.empty() ? "" : "/") + name,
                                  outer.offset + file_.pair(node, "offsetx", "offsety"),
                                  outer.opacity * file_.number(node, "opacity", 1),
                                  outer.isHidden || !node.attribute("visible").as_bool(true), outer.depth + 1};
            if (kind == "group")
                readGroup(node, setting);
            else if (kind == "layer")
                readTileLayer(node, setting);
            else if (kind == "imagelayer")
                readImageLayer(node, setting);
            else
                for (const pugi::xml_node object : node.children("object"))
                    readObject(object, setting);
        }
    }

    std::uint32_t layerFor(const Setting& setting, LayerKind kind, const std::string& suffix = {}) {
        const std::uint32_t layer =
            reading_.layerNamed((setting.name.empty() ? "unnamed" : setting.name) + suffix, kind);
        reading_.isHidden[layer] = setting.isHidden;
        return layer;
    }

    void readImageLayer(pugi::xml_node layer, const Setting& setting) {
        const std::string source = layer.child("image").attribute("source").value();
        const auto picture = source.empty() ? std::nullopt : reading_.findPicture(linkedPath(file_.path(), source));
        // On an isometric map, a picture starts level with the diamond's left corner.
        const Vec2 corner{isIsometric_ ? -size_.y * cellSize_.x / 2 : 0, 0};
        if (picture && !setting.isHidden)
            reading_.addSprite({*picture, {}, toCells_ * Affine{corner + setting.offset}, setting.opacity});
    }

    void readTileLayer(pugi::xml_node layer, const Setting& setting) {
        const pugi::xml_node data = layer.child("data");
        for (const pugi::xml_node chunk : data.children("chunk"))
            readTiles(layer, chunk, setting);
        if (data.child("chunk").empty() && !file_.root().attribute("infinite").as_bool())
            readTiles(layer, layer, setting);
    }

    /// `part` is the layer or one of its chunks.
    void readTiles(pugi::xml_node layer, pugi::xml_node part, const Setting& setting) {
        const Vec2 size = file_.pair(part, "width", "height", size_);
        Patch& patch = reading_.addPatch(layerFor(setting, LayerKind::Cells), std::llround(size.x),
                                         std::llround(size.y), "layer " + excerpt(setting.name));
        const auto gids = decodeTiles(file_, layer.child("data"), part == layer ? layer.child("data") : part,
                                      static_cast<std::size_t>(patch.width) * patch.height);
        const Vec2 first = file_.pair(part, "x", "y");
        patch.corner = first + toCells_(setting.offset);
        patch.values.assign(gids.size(), Patch::nothing);
        std::unordered_map<std::uint32_t, std::pair<const Tile*, Entry>> seen;
        Box used{size, {}};
        for (std::size_t index = 0; index < gids.size(); ++index) {
            if ((gids[index] & tileIdBits) == 0)
                continue;
            auto& [tile, entry] = seen[gids[index]];
            if (!tile) {
                tile = &tilesets_.at(gids[index], part);
                SourceValue value = tile->value;
                value.guess = !tile->collisions.empty() ? shapedTile : isMarkedSolid(layer) ? "wall" : value.guess;
                entry = reading_.entryFor(patch.layer, value);
            }
            ++reading_[entry].count;
            patch.values[index] = entry.value;
            const std::size_t row = index / patch.width;
            const Vec2 cell{static_cast<double>(index % patch.width), static_cast<double>(row)};
            used = {{std::min(used.min.x, cell.x), std::min(used.min.y, cell.y)},
                    {std::max(used.max.x, cell.x + 1), cell.y + 1}};
            if (reading_.wantsArt || !tile->collisions.empty())
                placeInCell(*tile, gids[index], first + cell, setting);
        }
        if (!seen.empty())
            used_.insert(used_.end(), {patch.corner + used.min, patch.corner + used.max});
    }

    /// A tile stands on the bottom left corner of its cell's box, and a large one reaches up and to the right.
    void placeInCell(const Tile& tile, std::uint32_t gid, Vec2 cell, const Setting& setting) {
        const Vec2 own = tile.fillsGrid ? cellSize_ : tile.size;
        const Vec2 size = swapsAxes(gid) ? Vec2{own.y, own.x} : own;
        const Vec2 foot = toScreen_(cell) + Vec2{isIsometric_ ? -cellSize_.x / 2 : 0, cellSize_.y};
        const Affine toCells =
            toCells_ * Affine{foot - Vec2{0, size.y} + tile.offset + setting.offset} * flipping(gid, tile.size, size);
        show(tile, toCells, setting);
        addCollisions(tile, toCells, setting, "tile");
    }

    void show(const Tile& tile, const Affine& toCells, const Setting& setting) {
        if (tile.picture && !setting.isHidden)
            reading_.addSprite({*tile.picture, {tile.corner, tile.corner + tile.size}, toCells, setting.opacity});
    }

    void addCollisions(const Tile& tile, const Affine& toCells, const Setting& setting, const std::string& id) {
        for (const Polygon& outline : tile.collisions)
            reading_.addFigure(
                {reading_.entryFor(layerFor(setting, LayerKind::Shapes, " (collision shapes)"), tile.value), 0, id,
                 toCells(outline)});
    }

    Template* templateOf(pugi::xml_node object) {
        const std::string name = object.attribute("template").value();
        if (name.empty())
            return nullptr;
        const auto path = linkedPath(file_.path(), name);
        const auto [found, isNew] = templates_.try_emplace(path);
        if (!isNew)
            return found->second.get();
        if (Result<std::string> text = readLinkedText(path))
            found->second = std::make_unique<Template>(path, *std::move(text), cellSize_, reading_);
        else
            reading_.warnings.push_back(file_.placeOf(object) + ": the template " + excerpt(name) +
                                        " cannot be read, so its objects may be left out: " + text.error().cause);
        return found->second.get();
    }

    /// Gives the object what its template has and it lacks.
    static void inherit(pugi::xml_node object, pugi::xml_node model) {
        for (const pugi::xml_attribute attribute : model.attributes())
            if (object.attribute(attribute.name()).empty())
                object.append_copy(attribute);
        for (const pugi::xml_node child : model.children())
            if (object.child(child.name()).empty())
                object.append_copy(child);
        for (const pugi::xml_node property : model.child("properties").children("property"))
            if (propertyOf(object, property.attribute("name").value()).empty())
                object.child("properties").append_copy(property);
    }

    void readObject(pugi::xml_node object, const Setting& setting) {
        Tilesets* tilesets = &tilesets_;
        if (Template* const model = templateOf(object)) {
            if (object.attribute("gid").empty())
                tilesets = &model->tilesets;
            inherit(object, model->file.root().child("object"));
        }
        const std::string id = object.attribute("id").as_string(std::to_string(reading_.anchors.size()).c_str());
        const Affine toCells = toCells_ * Affine{setting.offset};
        const auto gid = static_cast<std::uint32_t>(file_.wholeNumber(object, "gid"));
        const Tile* const tile = (gid & tileIdBits) == 0 ? nullptr : &tilesets->at(gid, object);
        const SourceValue value = valueOf(object, tile);
        std::vector<Polygon> outlines;
        if (tile) {
            const Affine placement = placementOf(object, *tile, gid);
            addCollisions(*tile, toCells * placement, setting, id);
            outlines = {placement(cornersOf({{}, tile->size}))};
            if (object.attribute("visible").as_bool(true))
                show(*tile, toCells * placement, setting);
        } else {
            outlines = outlinesOf(file_, object, projection_, cellSize_.y / 8);
        }
        for (const Polygon& outline : outlines)
            reading_.addFigure(
                {reading_.entryFor(layerFor(setting, LayerKind::Shapes), value), 0, id, toCells(outline)});
        reading_.anchors[id] = {0, toCells(outlines.size() == 1 ? Box::around(outlines.front()).centre()
                                                                : projection_(file_.pair(object, "x", "y")))};
        for (const pugi::xml_node property : object.child("properties").children("property"))
            if (classOf(property) == "object" && property.attribute("value").as_uint() != 0) {
                const Entry entry = reading_.entryFor(layerFor(setting, LayerKind::References, " (references)"),
                                                      {value.name + "." + property.attribute("name").value()});
                ++reading_[entry].count;
                reading_.references.push_back({entry, id, property.attribute("value").value()});
            }
    }

    static SourceValue valueOf(pugi::xml_node object, const Tile* tile) {
        SourceValue value = tile ? tile->value : SourceValue{"no class"};
        if (const std::string type = classOf(object); !type.empty())
            value.name = value.label = type;
        else if (const std::string name = object.attribute("name").value(); !name.empty() && value.label.empty())
            value.name = value.label = name;
        if (tile && !tile->collisions.empty()) {
            value.guess = shapedTile;
        } else if (isMarkedSolid(object) || isMarkedSolid(object.parent())) {
            value.name += " (solid)";
            value.guess = "wall";
        }
        return value;
    }

    /// From the tile's pixels to the screen's.
    Affine placementOf(pugi::xml_node object, const Tile& tile, std::uint32_t gid) const {
        Vec2 size = file_.pair(object, "width", "height");
        if (size.x <= 0 || size.y <= 0)
            size = tile.size;
        const Vec2 anchor = anchorOf(tile.alignment, isIsometric_);
        const Vec2 corner{size.x * (tile.offset.x / tile.size.x - anchor.x),
                          size.y * (tile.offset.y / tile.size.y - anchor.y)};
        return Affine{projection_(file_.pair(object, "x", "y"))} * turning(file_.number(object, "rotation")) *
               Affine{corner} * flipping(gid, tile.size, size);
    }

    const TiledFile& file_;
    Reading& reading_;
    Vec2 cellSize_; ///< In pixels.
    Tilesets tilesets_;
    Vec2 size_;
    bool isIsometric_ = false;
    Affine projection_; ///< From objects' coordinates to the screen.
    Affine toScreen_;   ///< From cells.
    Affine toCells_;
    std::vector<Vec2> used_; ///< Corners of the parts of layers that hold tiles.
    std::map<std::filesystem::path, std::unique_ptr<Template>> templates_;
};

} // namespace

void readTiled(const Source& source, Reading& reading) {
    const TiledFile file(source.file, insist(readTextFile(source.file)), "map");
    TiledReader(file, reading).read();
}

} // namespace waywright::formats
