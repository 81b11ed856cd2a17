#pragma once

#include <cstdint>
#include <vector>

#include "tiled/tiled_file.h"

namespace waywright::formats {

/// The global tile ids, flip flags and all, in a `data` element or one of its chunks. Refuses any other number of them
/// than `count`, and unpacks no more.
std::vector<std::uint32_t> decodeTiles(const TiledFile& file, pugi::xml_node data, pugi::xml_node holder,
                                       std::size_t count);

} // namespace waywright::formats
