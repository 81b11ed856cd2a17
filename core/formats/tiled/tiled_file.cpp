#include "tiled/tiled_file.h"

#include <waywright/base/text.h>
#include <waywright/formats/refusal.h>
#include <waywright/formats/text_tools.h>
#include <waywright/map/limits.h>

namespace waywright::formats {
namespace {

/// Whether JSON keys lead to a layer's tiles. The whole path counts, since a property may be called "data" too.
bool isLayerData(std::span<const std::string> keys) {
    return keys.size() >= 3 && keys.back() == "data" &&
           std::ranges::all_of(keys.first(keys.size() - 1), [](const std::string& key) {
               return key.empty() || key == "layers" || key == "chunks";
           });
}

std::size_t lineAtOffset(std::string_view text, std::ptrdiff_t offset) {
    return 1 + std::ranges::count(text.substr(0, std::max<std::ptrdiff_t>(offset, 0)), '\n');
}

bool hasStrayBytes(pugi::xml_node node) {
    return !isUtf8(node.name()) || !isUtf8(node.value()) ||
           std::any_of(node.attributes_begin(), node.attributes_end(),
                       [](pugi::xml_attribute each) { return !isUtf8(each.name()) || !isUtf8(each.value()); });
}

} // namespace

TiledFile::TiledFile(std::filesystem::path path, std::string text, std::string_view kind)
    : path_(std::move(path)), text_(std::move(text)) {
    orThrow(catchRefusal<void>(path_, [&]() -> Result<> {
        std::string found;
        if (trimmed(text_).starts_with('<')) {
            const auto parsed = xml_.load_buffer(text_.data(), text_.size(), pugi::parse_default, pugi::encoding_utf8);
            if (!parsed)
                refuse(atLine(lineAtOffset(text_, parsed.offset)),
                       "this is not valid XML: " + lowerCase(parsed.description()));
            // The parser has dropped the comments, where stray bytes do no harm.
            if (const pugi::xml_node bad = xml_.find_node(hasStrayBytes))
                refuse(atLine(lineOf(bad)), std::string(notUtf8));
            found = xml_.document_element().name();
        } else if (JsonValue(json_.emplace(text_, 1, isLayerData)).is(JsonType::Object)) {
            found = root().text("type", root().find("tilewidth") ? kind : "");
        }
        if (!kind.empty() && found != kind)
            refuse({}, "this is not a Tiled " + std::string(kind));
        return {};
    }));
}

TiledNode TiledFile::root() const {
    return json_ ? TiledNode(*this, JsonValue(*json_)) : TiledNode(*this, xml_.document_element());
}

std::size_t TiledFile::lineOf(pugi::xml_node element) const {
    return lineAtOffset(text_, element.offset_debug());
}

std::optional<std::string> TiledNode::find(const char* name) const {
    if (!json_) {
        const pugi::xml_attribute attribute = xml_.attribute(name);
        return attribute.empty() ? std::nullopt : std::optional<std::string>(attribute.value());
    }
    if (!json_->is(JsonType::Object))
        refuse("expected an object in { }");
    const std::optional<JsonValue> value = json_->find(name);
    if (!value)
        return std::nullopt;
    return value->is(JsonType::String) ? value->string() : value->text();
}

std::string TiledNode::text(const char* name, std::string_view byDefault) const {
    return find(name).value_or(std::string(byDefault));
}

bool TiledNode::flag(const char* name, bool byDefault) const {
    const std::optional<std::string> value = find(name);
    return value ? *value == "1" || lowerCase(*value) == "true" : byDefault;
}

double TiledNode::number(const char* name, double byDefault) const {
    const std::optional<std::string> found = find(name);
    if (!found)
        return byDefault;
    const std::optional<double> value = toNumber(trimmed(*found));
    if (!value)
        refuse(inQuotes(name) + " must be a number, but is " + excerpt(*found));
    if (std::abs(*value) > 0x1p32)
        refuse(inQuotes(name) + " is past the limit for numbers");
    return *value;
}

std::int64_t TiledNode::wholeNumber(const char* name, std::int64_t byDefault) const {
    const double value = number(name, static_cast<double>(byDefault));
    if (value != std::floor(value))
        refuse(inQuotes(name) + " must be a whole number");
    return static_cast<std::int64_t>(value);
}

Vec2 TiledNode::pair(const char* x, const char* y, Vec2 byDefault) const {
    return {number(x, byDefault.x), number(y, byDefault.y)};
}

std::string TiledNode::className() const {
    const std::string type = text("type");
    return type.empty() ? text("class") : type;
}

TiledNode TiledNode::child(const char* name) const {
    if (!json_)
        return file_ ? TiledNode(*file_, xml_.child(name)) : TiledNode();
    const std::optional<JsonValue> value = json_->is(JsonType::Object) ? json_->find(name) : std::nullopt;
    return value && value->is(JsonType::Object) ? TiledNode(*file_, *value) : TiledNode(*file_, pugi::xml_node());
}

std::vector<TiledNode> TiledNode::children(const char* element, const char* list, const char* holder) const {
    std::vector<TiledNode> nodes;
    for (const pugi::xml_node node : (holder ? xml_.child(holder) : xml_).children(element))
        nodes.emplace_back(*file_, node);
    if (const auto items = json_ ? json_->find(list) : std::nullopt)
        for (const JsonValue& item : items->items())
            nodes.emplace_back(*file_, item);
    return nodes;
}

std::vector<std::pair<std::string, TiledNode>> TiledNode::layers() const {
    std::vector<std::pair<std::string, TiledNode>> found;
    for (const pugi::xml_node node : xml_.children())
        found.emplace_back(node.name(), TiledNode(*file_, node));
    for (const TiledNode& node : json_ ? children("", "layers") : std::vector<TiledNode>{})
        found.emplace_back(node.text("type", "tilelayer") == "tilelayer" ? "layer" : node.text("type"), node);
    std::erase_if(found, [](const auto& layer) {
        return layer.first != "layer" && layer.first != "group" && layer.first != "objectgroup" &&
               layer.first != "imagelayer";
    });
    return found;
}

bool TiledNode::hasMark(const char* name) const {
    return child(name) || (json_ && flag(name));
}

std::optional<Polygon> TiledNode::points(const char* name) const {
    if (json_ ? !json_->find(name) : !child(name))
        return std::nullopt;
    Polygon points;
    for (const TiledNode& point : json_ ? children("", name) : std::vector<TiledNode>{})
        points.push_back(point.pair("x", "y"));
    for (const std::string_view point : splitFields(xml_.child(name).attribute("points").value(), "")) {
        const std::size_t comma = point.find(',');
        const auto x = toNumber(point.substr(0, comma));
        const auto y = toNumber(point.substr(comma + 1));
        if (comma == std::string_view::npos || !x || !y)
            refuse("a point must be two numbers, but is " + excerpt(point));
        points.push_back({*x, *y});
    }
    if (points.size() > limits::polygonVertices)
        refuse("it is past the limit of " + std::to_string(limits::polygonVertices) + " points");
    return points;
}

std::pair<std::string, Vec2> TiledNode::image() const {
    if (json_)
        return {text("image"), pair("imagewidth", "imageheight")};
    return {child("image").text("source"), child("image").pair("width", "height")};
}

std::string TiledNode::place() const {
    if (json_) {
        const auto name = json_->is(JsonType::Object) ? json_->find("name") : std::nullopt;
        return json_->place() + (name && name->is(JsonType::String) ? " " + excerpt(name->string()) : "");
    }
    std::string line = atLine(file_->lineOf(xml_));
    for (pugi::xml_node node = xml_; !node.empty(); node = node.parent())
        if (const std::string_view name = node.attribute("name").value(); !name.empty())
            return line + ", " + node.name() + " " + excerpt(name);
    return line;
}

void TiledNode::refuse(const std::string& cause) const {
    throw Refusal({file_->path().string(), place(), cause});
}

} // namespace waywright::formats
