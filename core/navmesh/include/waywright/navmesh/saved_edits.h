#pragma once

#include <waywright/navmesh/nav_file.h>

namespace waywright::detail {

/// Encodes how a world differs from the file that it was loaded from. The changed meshes and landmarks are stored as
/// they are, ids and all. The world must have the meshes of every terrain set.
std::string encodeEdits(const NavFile& file, const WorldData& world);

/// Returns the world that was encoded. Damaged bytes, or those of another file's world, are an error.
Result<std::shared_ptr<WorldData>> decodeEdits(const NavFile& file, std::string_view bytes);

} // namespace waywright::detail
