#pragma once

#include <waywright/base/result.h>
#include <waywright/formats/json_writer.h>
#include <waywright/map/game_data.h>

namespace waywright {

/// How many levels of lists and objects one property may hold.
inline constexpr int propertyDepthLimit = 32;

/// Parses JSON. A number with a point or an exponent becomes a double, and any other an integer. A list, an object,
/// null and an integer of more than 64 bits become JsonText.
Result<PropertyValue> parsePropertyValue(std::string_view json);

/// Returns one line of JSON, which parsePropertyValue() reads back with the same type.
std::string propertyJson(const PropertyValue& value);

/// Adds "tags" and "properties" to the object being written, each unless it is empty.
void writeGameData(JsonWriter& json, const GameData& data);

} // namespace waywright
