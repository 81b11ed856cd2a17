#pragma once

#include <filesystem>
#include <waywright/map/map.h>

#include "text_tools.h"

namespace waywright::formats {

/// The world as TMX or TMJ, by the extension, with a tile for each terrain. Writes the tiles' picture beside it.
std::string writeTiled(const Map& map, const std::filesystem::path& path, Notes& notes);

} // namespace waywright::formats
