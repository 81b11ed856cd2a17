#pragma once

#include <waywright/formats/json_fields.h>
#include <waywright/map/map.h>

/// The readers and writers of each section of a .wwmap file.
namespace waywright::formats {

SharedList<Surface> readSurfaces(const JsonValue& json, const std::vector<Terrain>& terrains, Notes& warnings);

/// Reads "agents", "spawners", "obstacles" and the "crowd" settings.
void readCrowdFields(JsonFields& rootFields, Map& map, Notes& warnings);
void writeCrowdFields(JsonWriter& json, const Map& map);

/// Reads "backgrounds". A field of another shape stays among the unknown ones, since it may be the author's own.
void readBackgrounds(JsonFields& rootFields, Map& map, Notes& warnings);
void writeBackgrounds(JsonWriter& json, const Map& map);

void readChecks(JsonFields& rootFields, Map& map, Notes& warnings);
void writeChecks(JsonWriter& json, const Map& map);

/// Reads the map's "sources" and "exports".
void readExchange(JsonFields& rootFields, Map& map, Notes& warnings);
void writeExchange(JsonWriter& json, const Map& map);

std::vector<TerrainRule> readRules(JsonFields& fields, std::string_view name, Notes& warnings);
void writeRules(JsonWriter& json, std::string_view name, const std::vector<TerrainRule>& rules);

/// Reads a source's "last", which is the base of the next three-way merge. Its rows are run-length encoded, which keeps
/// them short, and keeps a search and replace in the map's own rows from changing them too.
LastImport readLastImport(const JsonValue& json);
void writeLastImport(JsonWriter& json, const LastImport& last);

} // namespace waywright::formats
