
#include "image/codecs.h"
#include "registry.h"
#include "tiled/written_map.h"

#include <waywright/base/text.h>
#include <waywright/formats/files.h>
#include <waywright/formats/json_writer.h>

#include <pugixml.hpp>

#include <sstream>

namespace waywright::formats::written {
namespace {

/// Everything that the XML and the JSON writers need.
struct File : Contents {
    const Map& map;
    std::string picture;

    const CellGrid<TerrainIndex>& cells() const { return map.world().cells; }
    int tileCount() const { return static_cast<int>(map.terrains.size()); }
    int nextLayerId() const { return static_cast<int>(layers.size()) + 2; }
    const char* orientation() const { return grid.isIsometric ? "isometric" : "orthogonal"; }

    std::string row(int y) const {
        std::string text;
        for (int x = 0; x < cells().width(); ++x)
            text.append(x > 0 ? "," : "") += std::to_string(cells().at({x, y}) + 1);
        return text;
    }
};

void addAttributes(pugi::xml_node node, std::initializer_list<std::pair<const char*, int>> numbers) {
    for (const auto& [name, number] : numbers)
        node.append_attribute(name) = number;
}

/// XML cannot hold most control characters, even as references.
std::string xmlText(std::string_view text) {
    std::string allowed;
    for (const char letter : text)
        if (static_cast<unsigned char>(letter) < ' ' && letter != '\t' && letter != '\n' && letter != '\r')
            allowed += "\xef\xbf\xbd";
        else
            allowed += letter;
    return allowed;
}

pugi::xml_node addElement(pugi::xml_node parent, const char* element,
                          std::initializer_list<std::pair<const char*, std::string>> texts) {
    pugi::xml_node node = parent.append_child(element);
    for (const auto& [name, text] : texts)
        node.append_attribute(name) = xmlText(text).c_str();
    return node;
}

void addProperties(pugi::xml_node owner, const std::vector<Property>& properties) {
    const pugi::xml_node list = properties.empty() ? pugi::xml_node{} : owner.append_child("properties");
    for (const Property& property : properties)
        addElement(list, "property", {{"name", property.name}, {"type", property.type}, {"value", property.value}});
}

void addTileLayer(pugi::xml_node root, const File& file) {
    const int width = file.cells().width();
    const int height = file.cells().height();
    pugi::xml_node layer = addElement(root, "layer", {{"id", "1"}, {"name", "terrain"}});
    addAttributes(layer, {{"width", width}, {"height", height}});
    if (file.grid.offset != Vec2{}) {
        layer.append_attribute("offsetx") = formatNumber(file.grid.offset.x, 6).c_str();
        layer.append_attribute("offsety") = formatNumber(file.grid.offset.y, 6).c_str();
    }
    addProperties(layer, file.worldProperties);
    pugi::xml_node data = addElement(layer, "data", {{"encoding", "csv"}});
    if (file.grid.isInfinite()) {
        data = data.append_child("chunk");
        addAttributes(data, {{"x", file.grid.first.x}, {"y", file.grid.first.y}, {"width", width}, {"height", height}});
    }
    std::string rows;
    for (int y = 0; y < height; ++y)
        rows.append(y > 0 ? ",\n" : "\n") += file.row(y);
    data.text() = (rows + "\n").c_str();
}

void addObject(pugi::xml_node group, const Object& object) {
    pugi::xml_node node = addElement(group, "object",
                                     {{"id", std::to_string(object.id)},
                                      {"name", object.name},
                                      {"type", object.type},
                                      {"x", formatNumber(object.at.x, 6)},
                                      {"y", formatNumber(object.at.y, 6)}});
    addProperties(node, object.properties);
    std::string points;
    for (const Vec2 point : object.polygon)
        points += (points.empty() ? "" : " ") + formatNumber(point.x, 6) + "," + formatNumber(point.y, 6);
    if (points.empty())
        node.append_child("point");
    else
        addElement(node, "polygon", {{"points", points}});
}

std::string asXml(const File& file) {
    const Grid& grid = file.grid;
    pugi::xml_document document;
    const pugi::xml_node root = addElement(
        document, "map", {{"version", "1.8"}, {"orientation", file.orientation()}, {"renderorder", "right-down"}});
    addAttributes(root, {{"width", file.cells().width()},
                         {"height", file.cells().height()},
                         {"tilewidth", grid.tileWidth},
                         {"tileheight", grid.tileHeight},
                         {"infinite", grid.isInfinite() ? 1 : 0},
                         {"nextlayerid", file.nextLayerId()},
                         {"nextobjectid", file.objectCount + 1}});
    addProperties(root, file.properties);
    const pugi::xml_node tileset = addElement(root, "tileset", {{"firstgid", "1"}, {"name", "terrains"}});
    addAttributes(tileset, {{"tilewidth", grid.tileWidth},
                            {"tileheight", grid.tileHeight},
                            {"tilecount", file.tileCount()},
                            {"columns", file.tileCount()}});
    addAttributes(addElement(tileset, "image", {{"source", file.picture}}),
                  {{"width", grid.tileWidth * file.tileCount()}, {"height", grid.tileHeight}});
    for (int id = 0; id < file.tileCount(); ++id)
        addProperties(addElement(tileset, "tile", {{"id", std::to_string(id)}, {"type", file.map.terrains[id].id}}),
                      file.tileProperties[id]);
    addTileLayer(root, file);
    int id = 1;
    for (const ObjectLayer& layer : file.layers) {
        const pugi::xml_node group =
            addElement(root, "objectgroup", {{"id", std::to_string(++id)}, {"name", layer.name}});
        for (const Object& object : layer.objects)
            addObject(group, object);
    }
    std::ostringstream text;
    document.save(text, " ");
    return text.str();
}

constexpr auto lines = JsonWriter::Layout::LineEach;

void writeProperties(JsonWriter& json, const std::vector<Property>& properties) {
    if (properties.empty())
        return;
    json.key("properties").beginArray();
    for (const Property& property : properties) {
        json.beginObject().field("name", property.name).field("type", property.type).key("value");
        (property.type == "string" ? json.value(property.value) : json.raw(property.value)).end();
    }
    json.end();
}

JsonWriter& beginLayer(JsonWriter& json, int id, std::string_view name, std::string_view type) {
    json.beginObject(lines).field("id", id).field("name", name).field("type", type);
    return json.field("visible", true).field("opacity", 1).field("x", 0).field("y", 0);
}

void writeTileLayer(JsonWriter& json, const File& file) {
    const Grid& grid = file.grid;
    const int width = file.cells().width();
    const int height = file.cells().height();
    beginLayer(json, 1, "terrain", "tilelayer").field("width", width).field("height", height);
    if (grid.offset != Vec2{})
        json.field("offsetx", grid.offset.x).field("offsety", grid.offset.y);
    writeProperties(json, file.worldProperties);
    if (grid.isInfinite()) {
        json.field("startx", grid.first.x).field("starty", grid.first.y).key("chunks").beginArray().beginObject();
        json.field("x", grid.first.x).field("y", grid.first.y).field("width", width).field("height", height);
    }
    json.key("data").beginArray(lines);
    for (int y = 0; y < height; ++y)
        json.raw(file.row(y));
    json.end();
    if (grid.isInfinite())
        json.end().end();
    json.end();
}

void writeObject(JsonWriter& json, const Object& object) {
    json.beginObject().field("id", object.id).field("name", object.name).field("type", object.type);
    json.field("x", object.at.x).field("y", object.at.y).field("rotation", 0).field("visible", true);
    writeProperties(json, object.properties);
    if (object.polygon.empty()) {
        json.field("point", true).end();
        return;
    }
    json.key("polygon").beginArray();
    for (const Vec2 point : object.polygon)
        json.beginObject().field("x", point.x).field("y", point.y).end();
    json.end().end();
}

std::string asJson(const File& file) {
    const Grid& grid = file.grid;
    JsonWriter json;
    json.beginObject(lines).field("type", "map").field("version", "1.8");
    json.field("orientation", file.orientation()).field("renderorder", "right-down");
    json.field("width", file.cells().width()).field("height", file.cells().height());
    json.field("tilewidth", grid.tileWidth).field("tileheight", grid.tileHeight).field("infinite", grid.isInfinite());
    json.field("nextlayerid", file.nextLayerId()).field("nextobjectid", file.objectCount + 1);
    writeProperties(json, file.properties);
    json.key("tilesets").beginArray(lines).beginObject(lines).field("firstgid", 1).field("name", "terrains");
    json.field("tilewidth", grid.tileWidth).field("tileheight", grid.tileHeight);
    json.field("tilecount", file.tileCount()).field("columns", file.tileCount()).field("image", file.picture);
    json.field("imagewidth", grid.tileWidth * file.tileCount()).field("imageheight", grid.tileHeight);
    json.field("margin", 0).field("spacing", 0).key("tiles").beginArray(lines);
    for (int id = 0; id < file.tileCount(); ++id) {
        writeProperties(json.beginObject().field("id", id).field("type", file.map.terrains[id].id),
                        file.tileProperties[id]);
        json.end();
    }
    writeTileLayer(json.end().end().end().key("layers").beginArray(lines), file);
    int id = 1;
    for (const ObjectLayer& layer : file.layers) {
        beginLayer(json, ++id, layer.name, "objectgroup").key("objects").beginArray(lines);
        for (const Object& object : layer.objects)
            writeObject(json, object);
        json.end().end();
    }
    return json.end().end().text() + "\n";
}

} // namespace
} // namespace waywright::formats::written

namespace waywright::formats {

Frame tiledFrameOf(const Map& map) {
    const double scale = defaultTilePixels / map.world().cellSize;
    return frameOf(map).value_or(Frame{.scale = {scale, scale, scale}});
}

std::string writeTiled(const Map& map, const Frame& frame, const std::filesystem::path& path, Notes& notes) {
    const written::File file{written::contentsOf(map, frame, notes), map,
                             tilesetPictureOf(path).file.filename().string()};
    return extensionOf(path) == ".tmx" ? written::asXml(file) : written::asJson(file);
}

std::string writeTilesetPicture(const Map& map, const Frame& frame) {
    const written::Grid grid(map, frame);
    std::vector<Color> palette = paletteOf(map.terrains);
    if (grid.isIsometric)
        palette.emplace_back();
    std::vector<std::uint8_t> pixels;
    for (int y = 0; y < grid.tileHeight; ++y)
        for (std::size_t terrain = 0; terrain < map.terrains.size(); ++terrain)
            for (int x = 0; x < grid.tileWidth; ++x) {
                const double fromMiddle =
                    std::abs((x + 0.5) / grid.tileWidth - 0.5) + std::abs((y + 0.5) / grid.tileHeight - 0.5);
                const bool isClear = grid.isIsometric && fromMiddle > 0.5;
                pixels.push_back(static_cast<std::uint8_t>(isClear ? map.terrains.size() : terrain));
            }
    return encodePng(grid.tileWidth * static_cast<int>(map.terrains.size()), pixels, palette);
}

Output tilesetPictureOf(const std::filesystem::path& tiledMap) {
    return {tiledMap.parent_path() / (tiledMap.stem().string() + "-terrains.png"), OutputKind::Tileset};
}

} // namespace waywright::formats
