#pragma once

#include "export/job.h"
#include "export/placed_things.h"

#include <waywright/formats/game_data_json.h>

namespace waywright::exports {

/// The order in which a point's coordinates are written.
enum class Axes { Map, YUp };

/// Writes a JSON object with the thing's kind, id, position, area, tags and properties.
void writeThing(JsonWriter& json, const Job& job, const formats::PlacedThing& thing, Axes axes);

/// Adds the frame, the map's own data, "markers" and "things" to the object being written.
void writeFrameAndThings(JsonWriter& json, const Job& job, Axes axes);

} // namespace waywright::exports
