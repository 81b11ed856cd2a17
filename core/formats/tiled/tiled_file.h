#pragma once

#include <waywright/formats/json_document.h>
#include <waywright/geometry/polygon.h>

#include <pugixml.hpp>

#include <filesystem>

namespace waywright::formats {

class TiledFile;

/// A part of a Tiled file: an XML element or a JSON object. An empty one has nothing in it.
class TiledNode {
public:
    TiledNode() = default;
    TiledNode(const TiledFile& file, pugi::xml_node element) : file_(&file), xml_(element) {}
    TiledNode(const TiledFile& file, const JsonValue& object) : file_(&file), json_(object) {}

    explicit operator bool() const { return json_ || !xml_.empty(); }
    const TiledFile& file() const { return *file_; }
    pugi::xml_node xml() const { return xml_; }
    const std::optional<JsonValue>& json() const { return json_; }

    /// An attribute, or a member that is no list or object.
    std::optional<std::string> find(const char* name) const;
    std::string text(const char* name, std::string_view byDefault = {}) const;
    bool flag(const char* name, bool byDefault = false) const;
    double number(const char* name, double byDefault = 0) const;
    std::int64_t wholeNumber(const char* name, std::int64_t byDefault = 0) const;
    Vec2 pair(const char* x, const char* y, Vec2 byDefault = {}) const;
    /// What Tiled has called `type`, then `class`, then `type` again. In JSON a layer's `type` is something else.
    std::string className() const;

    TiledNode child(const char* name) const;
    /// The elements of that name, inside `holder` if there is one, or the items of the JSON list.
    std::vector<TiledNode> children(const char* element, const char* list, const char* holder = nullptr) const;
    /// With the element's name or the JSON type, a tile layer being a "layer".
    std::vector<std::pair<std::string, TiledNode>> layers() const;
    /// Whether an object is marked as an ellipse, a point or the like.
    bool hasMark(const char* name) const;
    /// The points of an object's "polygon" or "polyline", if it has one.
    std::optional<Polygon> points(const char* name) const;
    /// Its image's file, and that image's size.
    std::pair<std::string, Vec2> image() const;

    /// Such as `line 9, layer "walls"`.
    std::string place() const;
    [[noreturn]] void refuse(const std::string& cause) const;

private:
    const TiledFile* file_ = nullptr;
    pugi::xml_node xml_;
    std::optional<JsonValue> json_;
};

/// A map, tileset, template or other file of Tiled's, in XML or JSON.
class TiledFile {
public:
    /// Refuses a file that is not of this kind, unless the kind is empty.
    TiledFile(std::filesystem::path path, std::string text, std::string_view kind);
    TiledFile(const TiledFile&) = delete;
    TiledFile& operator=(const TiledFile&) = delete;

    const std::filesystem::path& path() const { return path_; }
    TiledNode root() const;
    std::size_t lineOf(pugi::xml_node element) const;

private:
    std::filesystem::path path_;
    std::string text_;
    pugi::xml_document xml_;
    std::optional<JsonDocument> json_;
};

} // namespace waywright::formats
