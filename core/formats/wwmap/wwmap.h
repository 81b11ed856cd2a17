#pragma once

#include "text_tools.h"

#include <waywright/map/object_template.h>

#include <array>

/// Waywright's own files: maps, and the objects that are cut from them.
namespace waywright::formats {

inline constexpr int fileVersion = 1;
inline constexpr std::string_view mapSignature = "waywright-map";
inline constexpr std::string_view objectSignature = "waywright-object";
inline constexpr std::string_view defaultFill = "ground";
inline constexpr std::array<std::string_view, 4> surfaceKindNames{"world", "lot", "floor", "object"};
inline constexpr std::array<std::string_view, 5> portalKindNames{"walk", "door", "stairs", "teleport", "shore"};

Map readWwmap(std::string_view text, Notes& warnings);
std::string writeWwmap(const Map& map);

ObjectTemplate readWwobj(std::string_view text);
std::string writeWwobj(const ObjectTemplate& object);

} // namespace waywright::formats
