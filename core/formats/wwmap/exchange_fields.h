#pragma once

#include <waywright/formats/json_fields.h>
#include <waywright/map/map.h>

namespace waywright::formats {

std::vector<TerrainRule> readRules(JsonFields& fields, std::string_view name, Notes& warnings);
void writeRules(JsonWriter& json, std::string_view name, const std::vector<TerrainRule>& rules);

/// The map's "sources" and "exports".
void readExchange(JsonFields& rootFields, Map& map, Notes& warnings);
void writeExchange(JsonWriter& json, const Map& map);

} // namespace waywright::formats
