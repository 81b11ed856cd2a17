#pragma once

#include <waywright/draw/posed_map.h>

namespace waywright::draw {

/// Returns the world positions of a marker's corners, or of its point if it has no area.
Polygon pointsOf(const PosedMap& posedMap, const Marker& marker);

/// Draws the visible markers. If there are too many for the view, they become dots with no names.
void drawMarkers(DrawList& list, const PosedMap& posedMap, const Viewport& viewport);
/// Draws one marker's name, in the place that drawMarkers() would use.
void drawMarkerName(DrawList& list, const PosedMap& posedMap, const Marker& marker, double pixel);

} // namespace waywright::draw
