#pragma once

#include <cstdint>

namespace waywright {

/// An index into Map::surfaces.
using SurfaceIndex = std::uint32_t;

/// An index into Map::terrains.
using TerrainIndex = std::uint8_t;

} // namespace waywright
