#pragma once

#include <waywright/base/result.h>
#include <waywright/map/frame.h>
#include <waywright/navmesh/world_data.h>

#include <filesystem>
#include <memory>
#include <string>
#include <string_view>

namespace waywright::detail {

/// Version 2 added the step height, the cliffs in meshes, game data and the frame. Version 3 added the landmarks.
inline constexpr std::uint32_t navFileVersion = 3;

/// Returns the bytes of a .wwnav file, with the meshes of every agent type. The world must come from bake() or
/// bakeOnDemand(), because a repaired mesh has unused slots that the format cannot hold.
std::string encodeNavFile(const WorldData& world);

/// The contents of a .wwnav file.
struct NavFile {
    std::shared_ptr<const WorldData> world;
    Frame frame;                   ///< From the map's coordinates to those of the file that it was imported from.
    std::uint64_t fingerprint = 0; ///< The size and the checksum of the file's contents.
};

/// A damaged or newer file is an error.
Result<NavFile> decodeNavFile(std::string_view file);
Result<NavFile> loadNavFile(const std::filesystem::path& path);

/// Prepends the file header, which holds the size and checksum of the contents.
std::string withNavHeader(std::string_view contents);

} // namespace waywright::detail
