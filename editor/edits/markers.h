#pragma once

#include "edits/basics.h"

namespace waywright::editor {

/// Adds a point marker for one world point, or an area marker for several. A polygon with no area adds nothing.
EditResult addMarker(const draw::PosedMap& posedMap, Polygon points, const std::string& name);
/// Returns the id of the surface for a marker on these world points: the visible one, or an ancestor if the points
/// extend past it. The id is empty for a single point on the world.
std::string surfaceForMarker(const draw::PosedMap& posedMap, const Polygon& points);
/// Puts a marker on a surface, with its place at `anchor` and its area on `points`, both in world coordinates.
void placeMarker(const draw::PosedMap& posedMap, Marker& marker, const std::string& surface, Vec2 anchor,
                 const Polygon& points);
/// Applies `move` to a marker of `before`, and attaches it to the surface of `after` that it then lies on.
void moveMarker(const draw::PosedMap& before, const draw::PosedMap& after, Marker& marker, const PointTransform& move);
/// Sets an area marker's corners to these world points. Its place is centred if it would fall outside their bounds.
void reshapeMarker(const draw::PosedMap& posedMap, Marker& marker, const Polygon& points);

} // namespace waywright::editor
