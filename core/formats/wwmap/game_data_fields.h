#pragma once

#include <waywright/base/result.h>
#include <waywright/base/shared_list.h>
#include <waywright/formats/json_fields.h>
#include <waywright/map/map.h>

#include <functional>

/// Reads and writes tags, properties and markers. A file may use these names for fields of its own, so a field that
/// cannot be read as ours stays among the unknown ones, with a warning.
namespace waywright::formats {

PropertyValue readPropertyValue(const JsonValue& json);

/// Calls `read` for the field, and leaves the field unread if it is empty or `read` refuses it.
void readOrKeep(JsonFields& fields, std::string_view name, Notes& warnings,
                const std::function<void(const JsonValue&)>& read);

/// Renames the unknown field `name` to a free name such as "tags-2". Call it before writing a field that readOrKeep()
/// may have kept, so that the key is not repeated.
UnknownFields renameUnknownField(std::string_view name, const UnknownFields& unknown);

GameData readGameData(JsonFields& fields, Notes& warnings);
/// Adds game data and unknown fields to the object being written, and closes it.
void endWithData(JsonWriter& json, const GameData& data, const UnknownFields& unknown);

/// Reads "markers". `check` validates them against the rest of the file.
SharedList<Marker> readMarkers(JsonFields& rootFields, Notes& warnings,
                               const std::function<Result<>(const SharedList<Marker>&)>& check);
void writeMarkers(JsonWriter& json, const SharedList<Marker>& markers);

} // namespace waywright::formats
