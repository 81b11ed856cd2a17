#pragma once

#include <waywright/formats/text_tools.h>
#include <waywright/map/color.h>
#include <waywright/map/map.h>

namespace waywright::formats {

/// Each terrain's colour, nudged where two would have the same, so that a picture reads back as it was.
std::vector<Color> paletteOf(std::span<const Terrain> terrains);

/// A pixel for each of the world's cells.
std::string writePngMap(const Map& map, Notes& notes);

} // namespace waywright::formats
