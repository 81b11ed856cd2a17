#pragma once

#include <waywright/formats/file_format.h>
#include <waywright/formats/files.h>

namespace waywright {

/// These return the words that .wwmap files use.
std::string_view nameOf(SurfaceKind kind);
std::string_view nameOf(PortalKind kind);

struct LoadedMap {
    Map map; ///< Passes checkStructure().
    std::vector<std::string> warnings;
};

/// Reads a map in the format of its extension. A scenario gives the map that it names, with its agents.
Result<LoadedMap> loadMap(const std::filesystem::path& path);

/// Writes a map in the format of the extension, atomically, and returns notes on what that format could not hold.
/// Refuses a map that fails checkStructure().
Result<std::vector<std::string>> saveMap(const Map& map, const std::filesystem::path& path, WriteGuard guard = {});
/// The files that saveMap() writes for this name.
Outputs mapOutputs(const std::filesystem::path& path);

/// As loadMap(), for the text of a .wwmap file.
Result<LoadedMap> parseMap(std::string_view text);
/// The text of a .wwmap file. The map must pass checkStructure().
std::string mapText(const Map& map);
/// The text of a .wwmap file at this path. The files that it refers to are named relative to its folder.
std::string mapText(const Map& map, const std::filesystem::path& file);

} // namespace waywright
