#pragma once

#include <waywright/base/result.h>
#include <waywright/formats/json_writer.h>
#include <waywright/map/game_data.h>

namespace waywright {

/// How many levels of lists and objects one property may hold.
inline constexpr int propertyDepthLimit = 32;

/// Reads JSON. A number with a point or an exponent is a double, and any other an integer. A list, an object, null and
/// an integer of more than 64 bits are JsonText.
Result<PropertyValue> parsePropertyValue(std::string_view json);

/// JSON on one line, which parsePropertyValue() reads back with the same type.
std::string propertyJson(const PropertyValue& value);

/// Adds "tags" and "properties" to the object being written, each unless it is empty.
void writeGameData(JsonWriter& json, const GameData& data);

} // namespace waywright
