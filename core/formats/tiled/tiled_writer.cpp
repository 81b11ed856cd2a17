#include "tiled/tiled_writer.h"

#include <pugixml.hpp>
#include <sstream>
#include <waywright/base/text.h>
#include <waywright/formats/files.h>
#include <waywright/formats/json_writer.h>
#include <waywright/formats/map_file.h>

#include "plain/plain_formats.h"
#include "png/png_codec.h"
#include "png/png_map.h"
#include "refusal.h"
#include <waywright/geometry/affine.h>

namespace waywright::formats {
namespace {

constexpr int tileSide = 16;

struct Property {
    std::string name;
    std::string type;
    std::string value;
};

struct TiledObject {
    std::string name;
    std::string type;
    Vec2 at;
    Polygon polygon; ///< Empty for a point.
    std::vector<Property> properties;
};

/// What both forms of the file hold. An object's id is its position plus one.
struct TiledMap {
    const Map& map;
    std::string picture;
    std::vector<TiledObject> objects;

    int tileCount() const { return static_cast<int>(map.terrains.size()); }
};

std::vector<Property> propertiesOf(const Terrain& terrain) {
    std::vector<Property> properties{{"symbol", "string", terrain.symbol}};
    if (!terrain.color.empty())
        properties.push_back({"color", "string", terrain.color});
    for (const ModeCost& entry : terrain.costs)
        properties.push_back({"cost." + entry.mode, "float", JsonWriter().value(entry.cost).text()});
    return properties;
}

std::vector<TiledObject> objectsOf(const Map& map, Notes& notes) {
    const Surface& world = map.world();
    const Affine toPixels = Affine::scaling(tileSide / world.cellSize, tileSide / world.cellSize);
    std::vector<TiledObject> objects;
    const auto addPolygon = [&](const std::string& name, const std::string& type, const Polygon& polygon) {
        const Vec2 first = toPixels(polygon.front());
        objects.push_back({name, type, first, (Affine{-first} * toPixels)(polygon)});
    };
    for (const Shape& shape : world.shapes)
        addPolygon(shape.id, map.terrains[shape.terrain].id, shape.polygon);
    const std::size_t shapes = objects.size();
    for (const Surface& child : map.surfaces)
        if (child.parent == world.id && child.cutsParent())
            addPolygon(child.id, "wall", Transform(child.pose).apply(child.border()));
    if (objects.size() > shapes)
        notes.emplace_back("Lots and solid objects became wall objects.");
    std::size_t lost = 0;
    for (const Portal& portal : map.portals) {
        if (portal.from.surface != world.id || portal.to.surface != world.id) {
            ++lost;
            continue;
        }
        const std::size_t first = objects.size();
        for (const PortalEnd* end : {&portal.from, &portal.to})
            objects.push_back({portal.id, std::string(nameOf(portal.kind)), toPixels((end->span.a + end->span.b) / 2)});
        objects[first].properties = {{"to", "object", std::to_string(first + 2)}};
        if (!portal.oneWay)
            objects.back().properties = {{"to", "object", std::to_string(first + 1)}};
    }
    if (lost < map.portals.size())
        notes.emplace_back("Portals became points that refer to each other, without spans, widths, locks or costs.");
    if (lost > 0)
        notes.emplace_back("Portals to other surfaces are left out.");
    return objects;
}

void addAttributes(pugi::xml_node node, std::initializer_list<std::pair<const char*, int>> numbers) {
    for (const auto& [name, number] : numbers)
        node.append_attribute(name) = number;
}

pugi::xml_node addElement(pugi::xml_node parent, const char* element,
                          std::initializer_list<std::pair<const char*, std::string>> texts) {
    pugi::xml_node node = parent.append_child(element);
    for (const auto& [name, text] : texts)
        node.append_attribute(name) = text.c_str();
    return node;
}

void addProperties(pugi::xml_node owner, const std::vector<Property>& properties) {
    const pugi::xml_node list = properties.empty() ? pugi::xml_node{} : owner.append_child("properties");
    for (const Property& property : properties)
        addElement(list, "property", {{"name", property.name}, {"type", property.type}, {"value", property.value}});
}

std::string rowOf(const Surface& world, int y) {
    std::string row;
    for (int x = 0; x < world.cells.width(); ++x)
        row.append(x > 0 ? "," : "") += std::to_string(world.cells.at({x, y}) + 1);
    return row;
}

std::string asXml(const TiledMap& tiled) {
    const Surface& world = tiled.map.world();
    pugi::xml_document document;
    const pugi::xml_node root =
        addElement(document, "map", {{"version", "1.8"}, {"orientation", "orthogonal"}, {"renderorder", "right-down"}});
    addAttributes(root, {{"width", world.cells.width()},
                         {"height", world.cells.height()},
                         {"tilewidth", tileSide},
                         {"tileheight", tileSide},
                         {"nextlayerid", 3},
                         {"nextobjectid", static_cast<int>(tiled.objects.size()) + 1}});
    const pugi::xml_node tileset = addElement(root, "tileset", {{"firstgid", "1"}, {"name", "terrains"}});
    addAttributes(tileset, {{"tilewidth", tileSide},
                            {"tileheight", tileSide},
                            {"tilecount", tiled.tileCount()},
                            {"columns", tiled.tileCount()}});
    addAttributes(addElement(tileset, "image", {{"source", tiled.picture}}),
                  {{"width", tileSide * tiled.tileCount()}, {"height", tileSide}});
    for (int id = 0; id < tiled.tileCount(); ++id)
        addProperties(addElement(tileset, "tile", {{"id", std::to_string(id)}, {"type", tiled.map.terrains[id].id}}),
                      propertiesOf(tiled.map.terrains[id]));
    const pugi::xml_node layer = addElement(root, "layer", {{"id", "1"}, {"name", "terrain"}});
    addAttributes(layer, {{"width", world.cells.width()}, {"height", world.cells.height()}});
    std::string rows;
    for (int y = 0; y < world.cells.height(); ++y)
        rows.append(y > 0 ? ",\n" : "\n") += rowOf(world, y);
    addElement(layer, "data", {{"encoding", "csv"}}).text() = (rows + "\n").c_str();
    const pugi::xml_node group = addElement(root, "objectgroup", {{"id", "2"}, {"name", "shapes"}});
    int id = 0;
    for (const TiledObject& object : tiled.objects) {
        pugi::xml_node node = addElement(group, "object",
                                         {{"id", std::to_string(++id)},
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
    std::ostringstream text;
    document.save(text, " ");
    return text.str();
}

void writeProperties(JsonWriter& json, const std::vector<Property>& properties) {
    json.key("properties").beginArray();
    for (const Property& property : properties) {
        json.beginObject().field("name", property.name).field("type", property.type).key("value");
        (property.type == "string" ? json.value(property.value) : json.raw(property.value)).end();
    }
    json.end();
}

JsonWriter& beginLayer(JsonWriter& json, int id, std::string_view name, std::string_view type) {
    return json.beginObject(JsonWriter::Layout::LineEach)
        .field("id", id)
        .field("name", name)
        .field("type", type)
        .field("visible", true)
        .field("opacity", 1)
        .field("x", 0)
        .field("y", 0);
}

std::string asJson(const TiledMap& tiled) {
    constexpr auto lines = JsonWriter::Layout::LineEach;
    const Surface& world = tiled.map.world();
    JsonWriter json;
    json.beginObject(lines)
        .field("type", "map")
        .field("version", "1.8")
        .field("orientation", "orthogonal")
        .field("renderorder", "right-down");
    json.field("width", world.cells.width())
        .field("height", world.cells.height())
        .field("tilewidth", tileSide)
        .field("tileheight", tileSide);
    json.field("infinite", false).field("nextlayerid", 3).field("nextobjectid", tiled.objects.size() + 1);
    json.key("tilesets").beginArray(lines).beginObject(lines).field("firstgid", 1).field("name", "terrains");
    json.field("tilewidth", tileSide)
        .field("tileheight", tileSide)
        .field("tilecount", tiled.tileCount())
        .field("columns", tiled.tileCount());
    json.field("image", tiled.picture).field("imagewidth", tileSide * tiled.tileCount()).field("imageheight", tileSide);
    json.field("margin", 0).field("spacing", 0).key("tiles").beginArray(lines);
    for (int id = 0; id < tiled.tileCount(); ++id) {
        writeProperties(json.beginObject().field("id", id).field("type", tiled.map.terrains[id].id),
                        propertiesOf(tiled.map.terrains[id]));
        json.end();
    }
    json.end().end().end().key("layers").beginArray(lines);
    beginLayer(json, 1, "terrain", "tilelayer")
        .field("width", world.cells.width())
        .field("height", world.cells.height());
    json.key("data").beginArray(lines);
    for (int y = 0; y < world.cells.height(); ++y)
        json.raw(rowOf(world, y));
    beginLayer(json.end().end(), 2, "shapes", "objectgroup").key("objects").beginArray(lines);
    int id = 0;
    for (const TiledObject& object : tiled.objects) {
        json.beginObject().field("id", ++id).field("name", object.name).field("type", object.type);
        json.field("x", object.at.x).field("y", object.at.y).field("rotation", 0).field("visible", true);
        writeProperties(json, object.properties);
        if (object.polygon.empty()) {
            json.field("point", true).end();
            continue;
        }
        json.key("polygon").beginArray();
        for (const Vec2 point : object.polygon)
            json.beginObject().field("x", point.x).field("y", point.y).end();
        json.end().end();
    }
    return json.end().end().end().end().text() + "\n";
}

} // namespace

std::string writeTiled(const Map& map, const std::filesystem::path& path, Notes& notes) {
    const TiledMap tiled{map, tilesetPictureOf(path).filename().string(), objectsOf(map, notes)};
    noteLeftOut(map, {"portals"}, notes);
    return extensionOf(path) == ".tmx" ? asXml(tiled) : asJson(tiled);
}

std::string writeTilesetPicture(const Map& map) {
    const int width = tileSide * static_cast<int>(map.terrains.size());
    std::vector<std::uint8_t> pixels(static_cast<std::size_t>(width) * tileSide);
    for (std::size_t index = 0; index < pixels.size(); ++index)
        pixels[index] = static_cast<std::uint8_t>(index % width / tileSide);
    return encodePng(width, pixels, paletteOf(map.terrains));
}

std::filesystem::path tilesetPictureOf(const std::filesystem::path& tiledMap) {
    return tiledMap.parent_path() / (tiledMap.stem().string() + "-terrains.png");
}

} // namespace waywright::formats
