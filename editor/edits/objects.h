#pragma once

#include "edits/basics.h"
#include "edits/moves.h"

#include <waywright/map/object_template.h>

namespace waywright::editor {

// The add functions take world points, and attach the new object's portals to the surfaces under their ends.

/// Adds a deck along `span`, with a portal at each end.
Result<EditResult> addBridge(const draw::PosedMap& posedMap, SurfaceIndex ground, const Segment& span, double width);
/// Adds a boat that shuttles between two landings and waits at each.
Result<EditResult> addFerry(const draw::PosedMap& posedMap, SurfaceIndex ground, const Segment& crossing);
/// Adds a lift that stops at each floor of the building that covers `centre`.
Result<EditResult> addLift(const draw::PosedMap& posedMap, SurfaceIndex building, Vec2 centre);
/// Adds an instance of one of the user's templates, centred on `centre`.
Result<EditResult> addObject(const draw::PosedMap& posedMap, SurfaceIndex ground, const ObjectTemplate& object,
                             Vec2 centre, double degrees);

/// The motion keys of an object that share one position. The Motion Keys tool shows them as one handle.
struct KeyGroup {
    Vec2 centre;     ///< The object's centre, in world coordinates.
    Polygon outline; ///< The object's border at the first of the keys, in world coordinates.
    std::vector<std::size_t> keys;
};

/// Lists the groups in the order of their first keys. An object that does not move has one group with no keys.
std::vector<KeyGroup> keyGroupsOf(const draw::PosedMap& posedMap, SurfaceIndex object);

/// Moves the keys of a group, and the fixed ends of the portals that open when the object is there.
Map moveKeyGroup(const draw::PosedMap& posedMap, SurfaceIndex object, const KeyGroup& group, const Movement& movement);
/// Appends a key at a world point, timed for `speed` in units per second. A looping route then returns to its start.
Map extendRoute(const draw::PosedMap& posedMap, SurfaceIndex object, Vec2 centre, double speed);
/// Inserts a key wherever the route passes within `reach` of a world point. The motion stays the same.
Map splitRoute(const draw::PosedMap& posedMap, SurfaceIndex object, Vec2 centre, double reach);
/// Deletes the keys of a group. If all remaining keys have the same pose, the object stops moving.
Map deleteKeyGroup(const draw::PosedMap& posedMap, SurfaceIndex object, const KeyGroup& group);

} // namespace waywright::editor
