#pragma once

#include <waywright/formats/json_fields.h>
#include <waywright/map/exchange.h>

/// A source's "last". Its rows are run-length coded, so that they are short, and so that replacing text in a map's
/// own rows does not change them too.
namespace waywright::formats {

LastImport readLastImport(const JsonValue& json);
void writeLastImport(JsonWriter& json, const LastImport& last);

} // namespace waywright::formats
