#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <waywright/base/result.h>
#include <waywright/map/frame.h>

#include "world/world_data.h"

namespace waywright::detail {

/// Version 2 added the step height, the cliffs in meshes, game data and the frame.
inline constexpr std::uint32_t navFileVersion = 2;

/// The bytes of a .wwnav file, with the ground of every agent type. The world must come from bake() or
/// bakeOnDemand(): a repaired mesh has gaps that the format does not.
std::string packWorld(const WorldData& world);

Result<std::shared_ptr<const WorldData>> unpackWorld(std::string_view file, Frame& frame);

/// Puts a header with the size and checksum before a file's contents.
std::string sealed(std::string_view contents);

} // namespace waywright::detail
