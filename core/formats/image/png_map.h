#pragma once

#include <waywright/formats/text_tools.h>
#include <waywright/map/color.h>
#include <waywright/map/map.h>

namespace waywright::formats {

/// Returns a colour for each terrain. Equal colours are made to differ slightly, so that an image can be read back.
std::vector<Color> paletteOf(std::span<const Terrain> terrains);

/// Writes a PNG with one pixel for each of the world's cells.
std::string writePngMap(const Map& map, Notes& notes);

} // namespace waywright::formats
