#pragma once

#include "edits/moves.h"

namespace waywright::editor {

/// A place on an object's route, with the keys at which it is there.
struct Halt {
    Vec2 centre;     ///< Of the object, in the world.
    Polygon outline; ///< Of the object at the first of the keys, in the world.
    std::vector<std::size_t> keys;
};

/// In the order in which they are first reached. An object that stands still has one, with no keys.
std::vector<Halt> haltsOf(const draw::PosedMap& posedMap, SurfaceIndex object);

/// Moves the keys of a halt, and the landings of the portals that open there.
Map moveHalt(const draw::PosedMap& posedMap, SurfaceIndex object, const Halt& halt, const Movement& movement);
/// Takes the route on to a point of the world, at a speed. A loop goes from there back to its start.
Map extendRoute(const draw::PosedMap& posedMap, SurfaceIndex object, Vec2 centre, double speed);
/// Adds a key at each time that the route passes within `reach` of a point of the world, which changes no motion.
Map splitRoute(const draw::PosedMap& posedMap, SurfaceIndex object, Vec2 centre, double reach);
/// A route left with one halt on one level is dropped.
Map deleteHalt(const draw::PosedMap& posedMap, SurfaceIndex object, const Halt& halt);

} // namespace waywright::editor
