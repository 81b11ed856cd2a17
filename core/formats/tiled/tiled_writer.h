#pragma once

#include <filesystem>
#include <waywright/map/map.h>

#include "text_tools.h"

namespace waywright::formats {

/// The world as TMX or TMJ, by the extension, with a tile for each terrain.
std::string writeTiled(const Map& map, const std::filesystem::path& path, Notes& notes);
/// The PNG of those tiles, and where it belongs.
std::string writeTilesetPicture(const Map& map);
std::filesystem::path tilesetPictureOf(const std::filesystem::path& tiledMap);

} // namespace waywright::formats
