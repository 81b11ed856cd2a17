#pragma once

#include <waywright/formats/json_fields.h>
#include <waywright/map/map.h>

namespace waywright::formats {

/// Leaves a `backgrounds` field that it cannot read among the unknown ones, since the name was once free for any use.
void readBackgrounds(JsonFields& rootFields, Map& map, Notes& warnings);
void writeBackgrounds(JsonWriter& json, const Map& map);

} // namespace waywright::formats
