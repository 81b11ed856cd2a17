#pragma once

#include <waywright/map/map.h>

#include "json/json_fields.h"

namespace waywright::formats {

/// The map's "sources" and "exports".
void readExchange(JsonFields& rootFields, Map& map, Notes& warnings);
void writeExchange(JsonWriter& json, const Map& map);

} // namespace waywright::formats
