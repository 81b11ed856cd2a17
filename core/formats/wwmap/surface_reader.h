#pragma once

#include <waywright/formats/json_fields.h>
#include <waywright/map/map.h>

namespace waywright::formats {

SharedList<Surface> readSurfaces(const JsonValue& json, const std::vector<Terrain>& terrains, Notes& warnings);

} // namespace waywright::formats
