#pragma once

#include <waywright/formats/text_tools.h>
#include <waywright/map/frame.h>

#include <filesystem>

namespace waywright::formats {

/// In pixels, for a map with no frame.
inline constexpr int usualTileSide = 16;

/// The map's frame, or else one that gives tiles their usual size.
Frame tiledFrameOf(const Map& map);

/// The world as TMX or TMJ, by the extension, with a tile for each terrain.
std::string writeTiled(const Map& map, const Frame& frame, const std::filesystem::path& path, Notes& notes);
/// The PNG of those tiles, and where it belongs.
std::string writeTilesetPicture(const Map& map, const Frame& frame);
std::filesystem::path tilesetPictureOf(const std::filesystem::path& tiledMap);

} // namespace waywright::formats
