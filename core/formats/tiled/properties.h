#pragma once

#include "import/reading.h"
#include "tiled/tiled_file.h"

#include <nlohmann/json.hpp>

namespace waywright::formats {

/// The custom properties of one thing, with classes as objects and lists as lists.
struct TiledProperties {
    nlohmann::json values = nlohmann::json::object();
    std::vector<std::pair<std::string, std::string>> references; ///< A property's name, and the id of a figure.

    /// Lays these over those of a class, a tile or a template.
    void inherit(const TiledProperties& base);
};

/// Reads properties. A map holds only those that differ from their class, so this also reads the project's classes.
class PropertyReader {
public:
    /// From the nearest .tiled-project at or above the file's folder, and from objecttypes.xml.
    PropertyReader(const std::filesystem::path& file, Reading& reading);

    /// `idPrefix` starts the ids of the figures of this map.
    TiledProperties of(const TiledNode& owner, const std::string& idPrefix = {}) const;
    /// The properties that an older JSON file lists as a plain object.
    static TiledProperties ofPlainObject(const JsonValue& object);
    TiledProperties ofClass(const std::string& name) const;
    /// Its own over those of its class.
    TiledProperties withClass(const TiledNode& owner, const std::string& className) const;

private:
    class ValueReader;

    void readProject(const std::filesystem::path& file, Reading& reading);
    void readObjectTypes(const std::filesystem::path& file, Reading& reading);

    std::map<std::string, nlohmann::json> classes_;
    /// The names of each enum's values, and whether a number holds them as flags.
    std::map<std::string, std::pair<std::vector<std::string>, bool>> enums_;
};

} // namespace waywright::formats
