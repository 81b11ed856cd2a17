#pragma once

#include "tiled/tiled_file.h"

namespace waywright::formats {

/// The chunks of a layer of an infinite map.
std::vector<TiledNode> chunksOf(const TiledNode& layer);

/// The global tile ids, flip flags and all, of a layer or of one of its chunks. Refuses any other number of them than
/// `count`, and unpacks no more. They lie in the file's own memory or in `storage`.
std::span<const std::uint32_t> decodeTiles(const TiledNode& layer, const TiledNode& chunk, std::size_t count,
                                           std::vector<std::uint32_t>& storage);

} // namespace waywright::formats
