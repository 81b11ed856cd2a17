#pragma once

#include <waywright/formats/json_fields.h>
#include <waywright/map/map.h>

/// The top-level fields that make a map's crowd: its agents, spawners, obstacles and settings.
namespace waywright::formats {

void readCrowdFields(JsonFields& rootFields, Map& map, Notes& warnings);
void writeCrowdFields(JsonWriter& json, const Map& map);

} // namespace waywright::formats
