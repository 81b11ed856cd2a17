#pragma once

#include <waywright/formats/files.h>
#include <waywright/formats/write_guard.h>
#include <waywright/map/object_template.h>

namespace waywright {

inline constexpr std::string_view objectExtension = ".wwobj";

Result<ObjectTemplate> loadObject(const std::filesystem::path& path);
/// Saves atomically. It refuses a template that fails checkObject().
Result<> saveObject(const ObjectTemplate& object, const std::filesystem::path& path, const WriteGuard& guard = {});

} // namespace waywright
