#pragma once

#include <filesystem>
#include <pugixml.hpp>
#include <string>
#include <waywright/geometry/polygon.h>

namespace waywright::formats {

/// A Tiled map, tileset or template. One in JSON is recast as the XML that means the same, so one reader serves both.
class TiledFile {
public:
    /// Refuses a file whose root is not a `rootName`.
    TiledFile(std::filesystem::path path, std::string text, const char* rootName);

    const std::filesystem::path& path() const { return path_; }
    pugi::xml_node root() const { return document_.document_element(); }

    /// Such as `line 9, layer "walls"`.
    std::string placeOf(pugi::xml_node node) const;
    [[noreturn]] void refuse(pugi::xml_node node, const std::string& cause) const;

    double number(pugi::xml_node node, const char* attribute, double byDefault = 0) const;
    std::int64_t wholeNumber(pugi::xml_node node, const char* attribute, std::int64_t byDefault = 0) const;
    Vec2 pair(pugi::xml_node node, const char* x, const char* y, Vec2 byDefault = {}) const;
    Polygon points(pugi::xml_node node) const;

private:
    std::filesystem::path path_;
    std::string text_;
    pugi::xml_document document_;
};

/// What Tiled has called `type`, then `class`, then `type` again.
std::string classOf(pugi::xml_node node);
pugi::xml_node propertyOf(pugi::xml_node node, const char* name);
/// Whether it has one of the custom properties with which games mark what cannot be walked through.
bool isMarkedSolid(pugi::xml_node node);

} // namespace waywright::formats
