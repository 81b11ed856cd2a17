#pragma once

#include <waywright/formats/json_document.h>
#include <waywright/geometry/polygon.h>

#include <pugixml.hpp>

#include <filesystem>

namespace waywright::formats {

class TiledFile;

/// An XML element or a JSON object of a Tiled file, so that one reader serves both forms. It may be empty.
class TiledNode {
public:
    TiledNode() = default;
    TiledNode(const TiledFile& file, pugi::xml_node element) : file_(&file), xml_(element) {}
    TiledNode(const TiledFile& file, const JsonValue& object) : file_(&file), json_(object) {}

    explicit operator bool() const { return json_ || !xml_.empty(); }
    const TiledFile& file() const { return *file_; }
    pugi::xml_node xml() const { return xml_; }
    const std::optional<JsonValue>& json() const { return json_; }

    /// Returns an XML attribute or a JSON member as text.
    std::optional<std::string> find(const char* name) const;
    std::string text(const char* name, std::string_view byDefault = {}) const;
    bool flag(const char* name, bool byDefault = false) const;
    double number(const char* name, double byDefault = 0) const;
    std::int64_t wholeNumber(const char* name, std::int64_t byDefault = 0) const;
    Vec2 pair(const char* x, const char* y, Vec2 byDefault = {}) const;
    /// Returns the class, which Tiled saves as `type` or `class`. Do not use it for a JSON layer, whose `type` differs.
    std::string className() const;

    TiledNode child(const char* name) const;
    /// Returns the XML children named `element`, inside `holder` if one is given, or the items of the JSON `list`.
    std::vector<TiledNode> children(const char* element, const char* list, const char* holder = nullptr) const;
    /// Returns each layer with its kind: "layer" for tiles, "objectgroup", "imagelayer" or "group".
    std::vector<std::pair<std::string, TiledNode>> layers() const;
    /// Whether an object is marked as an ellipse, a point or the like.
    bool hasMark(const char* name) const;
    /// Returns the points of an object's "polygon" or "polyline", if it has one.
    std::optional<Polygon> points(const char* name) const;
    /// Returns the file name of the node's image, and its size in pixels.
    std::pair<std::string, Vec2> image() const;

    /// Describes where the node is, as in `line 9, layer "walls"`.
    std::string place() const;
    [[noreturn]] void refuse(const std::string& cause) const;

private:
    const TiledFile* file_ = nullptr;
    pugi::xml_node xml_;
    std::optional<JsonValue> json_;
};

/// A parsed Tiled map, tileset, template or project, in XML or JSON.
class TiledFile {
public:
    /// Refuses a file whose root is not of this `kind`, such as "map". An empty kind accepts any file.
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

/// Returns the chunks of a layer of an infinite map.
std::vector<TiledNode> chunksOf(const TiledNode& layer);

/// Returns the global tile ids, with their flip flags, of a layer or of one of its chunks. It refuses data that does
/// not hold exactly `count` tiles, and stops unpacking just past that. The result points into the file or `storage`.
std::span<const std::uint32_t> decodeTiles(const TiledNode& layer, const TiledNode& chunk, std::size_t count,
                                           std::vector<std::uint32_t>& storage);

} // namespace waywright::formats
