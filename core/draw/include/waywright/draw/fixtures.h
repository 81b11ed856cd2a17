#pragma once

#include <waywright/draw/posed_map.h>

namespace waywright::draw {

/// The agent whose locks are shown, and the extra locks of the current query.
struct LockContext {
    std::string agent;               ///< An agent type's id or an agent's.
    std::vector<std::string> locked; ///< Ids of portals, lots and objects.
};

/// Draws the track of each object that has motion keys, with a dot at each key.
void drawTracks(DrawList& list, const PosedMap& posedMap, const Viewport& viewport);
/// Draws each portal's kind, direction and locks. `world`, if given, tells which are closed at the map's posed time.
void drawPortals(DrawList& list, const PosedMap& posedMap, const World* world, const LockContext& access,
                 const Viewport& viewport);
/// Draws the names of lots, floors and objects, and marks those that are locked.
void drawSurfaceNames(DrawList& list, const PosedMap& posedMap, const LockContext& access, const Viewport& viewport);

/// Returns a short description, such as `door "front", one way, locked for car`.
std::string describePortal(const Portal& portal);
/// Returns a portal that has a visible end centred within `reach` of a world position, or null.
const Portal* portalNear(const PosedMap& posedMap, Vec2 point, double reach);

} // namespace waywright::draw
