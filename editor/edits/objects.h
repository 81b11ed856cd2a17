#pragma once

#include "edits/basics.h"

#include <waywright/map/object_template.h>

namespace waywright::editor {

// Each takes points of the world, and attaches the object's portals to the ground that they then lie on.

/// A deck from bank to bank.
Result<Edited> addBridge(const draw::PosedMap& posedMap, SurfaceIndex ground, const Segment& span, double width);
/// A boat that plies between two landings and waits at each.
Result<Edited> addFerry(const draw::PosedMap& posedMap, SurfaceIndex ground, const Segment& crossing);
/// A car that stops at each floor of a building that covers the point.
Result<Edited> addLift(const draw::PosedMap& posedMap, SurfaceIndex building, Vec2 centre);
/// One of the user's own, with its middle on a point.
Result<Edited> addObject(const draw::PosedMap& posedMap, SurfaceIndex ground, const ObjectTemplate& object, Vec2 centre,
                         double degrees);

} // namespace waywright::editor
