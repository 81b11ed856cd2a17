#pragma once

#include <waywright/draw/posed_map.h>

namespace waywright::draw {

/// Who looks at the locks, and what is locked for them alone.
struct Access {
    std::string agent;               ///< An agent type's id or an agent's.
    std::vector<std::string> locked; ///< Ids of portals, lots and objects.
};

/// The track of each object that moves by itself, with a dot at each key.
void drawTracks(DrawList& list, const PosedMap& posedMap, const Viewport& viewport);
/// Each portal's kind, direction and locks. `world`, if given, tells which ones are closed at the stage's time.
void drawPortals(DrawList& list, const PosedMap& posedMap, const World* world, const Access& access,
                 const Viewport& viewport);
/// The names of lots, floors and objects, and a mark on those that are locked.
void drawSurfaceNames(DrawList& list, const PosedMap& posedMap, const Access& access, const Viewport& viewport);

/// A few words on a portal, such as `door "front", one way, locked for car`.
std::string describePortal(const Portal& portal);
/// One with an end in view whose middle is within `reach` of a point of the world, or null.
const Portal* portalNear(const PosedMap& posedMap, Vec2 point, double reach);

} // namespace waywright::draw
