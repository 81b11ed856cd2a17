#pragma once

#include <cstdint>

namespace waywright {

/// A position in Map::surfaces.
using SurfaceIndex = std::uint32_t;

/// A position in Map::terrains.
using TerrainIndex = std::uint8_t;

} // namespace waywright
