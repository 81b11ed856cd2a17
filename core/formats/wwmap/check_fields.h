#pragma once

#include <waywright/formats/json_fields.h>
#include <waywright/map/map.h>

namespace waywright::formats {

void readChecks(JsonFields& rootFields, Map& map, Notes& warnings);
void writeChecks(JsonWriter& json, const Map& map);

} // namespace waywright::formats
