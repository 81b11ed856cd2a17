#include "tiled/tiled_file.h"

#include <algorithm>
#include <waywright/base/text.h>
#include <waywright/map/limits.h>

#include "refusal.h"
#include "json/json_fields.h"

namespace waywright::formats {
namespace {

constexpr const char* lineAttribute = "json-line";

std::string scalarText(const JsonValue& value) {
    if (value.is(JsonType::String))
        return value.string();
    if (value.is(JsonType::Boolean))
        return value.boolean() ? "1" : "0";
    JsonWriter digits;
    value.copyTo(digits);
    return digits.text();
}

void recast(const JsonValue& object, pugi::xml_node node);

void recastData(const JsonValue& data, pugi::xml_node node) {
    std::string text;
    if (data.is(JsonType::String))
        text = data.string();
    else
        for (const JsonValue& tile : data.items())
            text.append(std::to_string(tile.wholeNumber())) += ',';
    node.text().set(text.c_str());
}

/// In JSON a tile layer holds what in XML its data element does.
pugi::xml_node dataOf(pugi::xml_node layer) {
    if (layer.child("data").empty())
        layer.append_child("data").append_attribute("encoding") = "csv";
    return layer.child("data");
}

void recastLayers(const JsonValue& layers, pugi::xml_node parent) {
    for (const JsonValue& layer : layers.items()) {
        const std::string type = JsonFields(layer).get("type").string();
        recast(layer, parent.append_child(type == "tilelayer" ? "layer" : type.c_str()));
    }
}

void recastList(std::string_view name, const JsonValue& list, pugi::xml_node node) {
    constexpr std::array<std::array<const char*, 3>, 7> homes{{{"tilesets", "", "tileset"},
                                                               {"objects", "", "object"},
                                                               {"tiles", "", "tile"},
                                                               {"properties", "properties", "property"},
                                                               {"wangsets", "wangsets", "wangset"},
                                                               {"colors", "", "wangcolor"},
                                                               {"wangtiles", "", "wangtile"}}};
    for (const auto& [field, holder, element] : homes)
        if (name == field) {
            pugi::xml_node parent = *holder != 0 ? node.append_child(holder) : node;
            for (const JsonValue& item : list.items())
                recast(item, parent.append_child(element));
        }
    std::string text;
    if (name == "layers") {
        recastLayers(list, node);
    } else if (name == "chunks") {
        for (const JsonValue& chunk : list.items())
            recast(chunk, dataOf(node).append_child("chunk"));
    } else if (name == "polygon" || name == "polyline") {
        for (const JsonValue& point : list.items())
            text += scalarText(JsonFields(point).get("x")) + "," + scalarText(JsonFields(point).get("y")) + " ";
        node.append_child(std::string(name).c_str()).append_attribute("points") = text.c_str();
    } else if (name == "wangid") {
        for (const JsonValue& color : list.items())
            text += scalarText(color) + ",";
        node.append_attribute("wangid") = text.c_str();
    }
}

void recast(const JsonValue& object, pugi::xml_node node) {
    node.append_attribute(lineAttribute) = object.line();
    const bool isLayer = std::string_view(node.name()) == "layer";
    const auto imageOf = [&] { return node.child("image").empty() ? node.append_child("image") : node.child("image"); };
    for (const auto& [key, value] : object.members()) {
        const std::string name(key);
        if (name == "data")
            recastData(value, isLayer ? dataOf(node) : node);
        else if (value.is(JsonType::Array))
            recastList(name, value, node);
        else if (value.is(JsonType::Object))
            recast(value, node.append_child(name.c_str()));
        else if (isLayer && name == "encoding")
            dataOf(node).attribute("encoding") = value.string().c_str();
        else if (isLayer && name == "compression")
            dataOf(node).append_attribute("compression") = value.string().c_str();
        else if (name == "image" || name == "imagewidth" || name == "imageheight")
            imageOf().append_attribute(name == "image" ? "source" : &name[5]) = scalarText(value).c_str();
        else if ((name == "ellipse" || name == "point" || name == "capsule") && value.boolean())
            node.append_child(name.c_str());
        else if (!value.is(JsonType::Null))
            node.append_attribute(name.c_str()) = scalarText(value).c_str();
    }
}

std::string lineAt(std::string_view text, std::ptrdiff_t offset) {
    return atLine(1 + std::ranges::count(text.substr(0, std::max<std::ptrdiff_t>(offset, 0)), '\n'));
}

} // namespace

TiledFile::TiledFile(std::filesystem::path path, std::string text, const char* rootName)
    : path_(std::move(path)), text_(std::move(text)) {
    insist(guarded<void>(path_, [&]() -> Result<> {
        std::string kind;
        if (trimmed(text_).starts_with('<')) {
            const auto parsed =
                document_.load_buffer(text_.data(), text_.size(), pugi::parse_default, pugi::encoding_utf8);
            if (!parsed)
                formats::refuse(lineAt(text_, parsed.offset),
                                "this is not valid XML: " + lowerCase(parsed.description()));
            kind = root().name();
        } else {
            const JsonDocument json(text_);
            recast(JsonValue(json), document_.append_child(rootName));
            kind = root().attribute("type").as_string(root().attribute("tilewidth").empty() ? "" : rootName);
        }
        if (kind != rootName)
            formats::refuse({}, std::string("this is not a Tiled ") + rootName);
        return {};
    }));
}

std::string TiledFile::placeOf(pugi::xml_node node) const {
    pugi::xml_node located = node;
    while (located.offset_debug() < 0 && located.attribute(lineAttribute).empty() && !located.parent().empty())
        located = located.parent();
    std::string line = located.attribute(lineAttribute).empty() ? lineAt(text_, located.offset_debug())
                                                                : atLine(located.attribute(lineAttribute).as_ullong());
    for (; !node.empty(); node = node.parent())
        if (const std::string_view name = node.attribute("name").value(); !name.empty())
            return line + ", " + node.name() + " " + excerpt(name);
    return line;
}

void TiledFile::refuse(pugi::xml_node node, const std::string& cause) const {
    throw Refusal({path_.string(), placeOf(node), cause});
}

double TiledFile::number(pugi::xml_node node, const char* attribute, double byDefault) const {
    const pugi::xml_attribute found = node.attribute(attribute);
    const auto value = found.empty() ? byDefault : toNumber(trimmed(found.value()));
    if (!value)
        refuse(node, inQuotes(attribute) + " must be a number, but is " + excerpt(found.value()));
    if (std::abs(*value) > 0x1p32)
        refuse(node, inQuotes(attribute) + " is past the limit for numbers");
    return *value;
}

std::int64_t TiledFile::wholeNumber(pugi::xml_node node, const char* attribute, std::int64_t byDefault) const {
    const double value = number(node, attribute, static_cast<double>(byDefault));
    if (value != std::floor(value))
        refuse(node, inQuotes(attribute) + " must be a whole number");
    return static_cast<std::int64_t>(value);
}

Vec2 TiledFile::pair(pugi::xml_node node, const char* x, const char* y, Vec2 byDefault) const {
    return {number(node, x, byDefault.x), number(node, y, byDefault.y)};
}

Polygon TiledFile::points(pugi::xml_node node) const {
    Polygon points;
    for (const std::string_view point : splitFields(node.attribute("points").value(), "")) {
        const std::size_t comma = point.find(',');
        const auto x = toNumber(point.substr(0, comma));
        const auto y = toNumber(point.substr(comma + 1));
        if (comma == std::string_view::npos || !x || !y)
            refuse(node, "a point must be two numbers, but is " + excerpt(point));
        if (points.size() == limits::polygonVertices)
            refuse(node, "it is past the limit of " + std::to_string(limits::polygonVertices) + " points");
        points.push_back({*x, *y});
    }
    return points;
}

std::string classOf(pugi::xml_node node) {
    const std::string_view type = node.attribute("type").value();
    return type.empty() ? node.attribute("class").value() : std::string(type);
}

pugi::xml_node propertyOf(pugi::xml_node node, const char* name) {
    return node.child("properties").find_child_by_attribute("property", "name", name);
}

bool isMarkedSolid(pugi::xml_node node) {
    const auto properties = node.child("properties").children("property");
    return std::any_of(properties.begin(), properties.end(), [](pugi::xml_node property) {
        constexpr std::array names{"collides", "collide", "collision", "collidable", "solid",
                                   "blocked",  "wall",    "obstacle",  "static"};
        const std::string name = lowerCase(property.attribute("name").value());
        const pugi::xml_attribute value = property.attribute("value");
        if (name == "walkable" || name == "passable")
            return !value.as_bool(true);
        return name == "bodytype" ? std::string_view(value.value()) == "static"
                                  : std::ranges::count(names, name) > 0 && value.as_bool();
    });
}

} // namespace waywright::formats
