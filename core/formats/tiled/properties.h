#pragma once

#include "import/parsed_source.h"
#include "tiled/tiled_file.h"

#include <nlohmann/json.hpp>

namespace waywright::formats {

/// The custom properties of one thing, with classes as objects and lists as lists.
struct TiledProperties {
    nlohmann::json values = nlohmann::json::object();
    std::vector<std::pair<std::string, std::string>> references; ///< Each is a property's name and an object's id.

    /// Adds the properties of a class, a tile or a template that are not set here.
    void inherit(const TiledProperties& base);
};

/// Reads custom properties, and the project's classes, since a map omits properties that have their class's default.
class PropertyReader {
public:
    /// Loads classes and enums from the nearest .tiled-project at or above the file's folder, and from objecttypes.xml.
    PropertyReader(const std::filesystem::path& file, ParsedSource& parsed);

    /// Reads the properties of a node. `idPrefix` is put before the ids of the objects that they refer to.
    TiledProperties of(const TiledNode& owner, const std::string& idPrefix = {}) const;
    /// Reads the properties of an older JSON file, which lists them as a plain object.
    static TiledProperties ofPlainObject(const JsonValue& object);
    TiledProperties ofClass(const std::string& name) const;
    /// Reads a node's properties, and adds the defaults of its class.
    TiledProperties withClass(const TiledNode& owner, const std::string& className) const;

private:
    class ValueReader;

    void readProject(const std::filesystem::path& file, ParsedSource& parsed);
    void readObjectTypes(const std::filesystem::path& file, ParsedSource& parsed);

    std::map<std::string, nlohmann::json> classes_;
    /// The names of each enum's values, and whether a number holds them as flags.
    std::map<std::string, std::pair<std::vector<std::string>, bool>> enums_;
};

} // namespace waywright::formats
