#pragma once

#include "edits/basics.h"

namespace waywright::editor {

/// Adds a marker on one point of the world, or on the polygon of several. One without an area is left out.
Edited addMarker(const draw::PosedMap& posedMap, Polygon points, const std::string& name);
/// The id of the surface that a marker on these points of the world belongs to: the one seen there, or what that stands
/// on if they reach past it. Empty for a point on the world.
std::string surfaceForMarker(const draw::PosedMap& posedMap, const Polygon& points);
/// Lays a marker on a surface, with its place at `anchor` and its area on `points`. All are in the world.
void layMarker(const draw::PosedMap& posedMap, Marker& marker, const std::string& surface, Vec2 anchor,
               const Polygon& points);
/// Takes a marker of the stage `before` through `move`, on to the ground of `after` that it then lies on.
void moveMarker(const draw::PosedMap& before, const draw::PosedMap& after, Marker& marker, const PointMap& move);
/// Gives an area other corners in the world. Its place stays, unless that would leave it outside.
void reshapeMarker(const draw::PosedMap& posedMap, Marker& marker, const Polygon& points);

} // namespace waywright::editor
