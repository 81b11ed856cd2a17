#pragma once

#include "edits/basics.h"

#include <waywright/map/object_template.h>

namespace waywright::editor {

// These functions take world points, and attach the new object's portals to the surfaces under their ends.

/// Adds a deck along `span`, with a portal at each end.
Result<EditResult> addBridge(const draw::PosedMap& posedMap, SurfaceIndex ground, const Segment& span, double width);
/// Adds a boat that shuttles between two landings and waits at each.
Result<EditResult> addFerry(const draw::PosedMap& posedMap, SurfaceIndex ground, const Segment& crossing);
/// Adds a lift that stops at each floor of the building that covers `centre`.
Result<EditResult> addLift(const draw::PosedMap& posedMap, SurfaceIndex building, Vec2 centre);
/// Adds an instance of one of the user's templates, centred on `centre`.
Result<EditResult> addObject(const draw::PosedMap& posedMap, SurfaceIndex ground, const ObjectTemplate& object,
                             Vec2 centre, double degrees);

} // namespace waywright::editor
