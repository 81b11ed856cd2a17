#pragma once

#include <waywright/formats/files.h>
#include <waywright/formats/write_guard.h>
#include <waywright/map/object_template.h>

namespace waywright {

inline constexpr std::string_view objectExtension = ".wwobj";

Result<ObjectTemplate> loadObject(const std::filesystem::path& path);
/// Writes atomically. Refuses a template that is broken in structure.
Result<> saveObject(const ObjectTemplate& object, const std::filesystem::path& path, const WriteGuard& guard = {});

} // namespace waywright
