#pragma once

#include <waywright/formats/text_tools.h>
#include <waywright/map/frame.h>

#include <filesystem>

namespace waywright::formats {

/// The side of a tile in pixels, for a map that has no frame.
inline constexpr int defaultTilePixels = 16;

/// Returns the map's frame, or else one that gives tiles the default size.
Frame tiledFrameOf(const Map& map);

/// Writes the world as TMX or TMJ, according to the extension, with one tile for each terrain.
std::string writeTiled(const Map& map, const Frame& frame, const std::filesystem::path& path, Notes& notes);
/// Writes the PNG of the terrains' tiles, which belongs at tilesetPictureOf().
std::string writeTilesetPicture(const Map& map, const Frame& frame);
std::filesystem::path tilesetPictureOf(const std::filesystem::path& tiledMap);

} // namespace waywright::formats
