#pragma once

#include <waywright/draw/posed_map.h>

namespace waywright::draw {

/// Its name, or its id if it has none.
const std::string& titleOf(const Marker& marker);
/// The corners of its area in the world, or else its point alone.
Polygon pointsOf(const PosedMap& posedMap, const Marker& marker);

/// The markers in sight. Where they crowd the view they become dots, and lose their names.
void drawMarkers(DrawList& list, const PosedMap& posedMap, const Viewport& viewport);
/// One's name, where drawMarkers() puts it if there is room.
void drawMarkerName(DrawList& list, const PosedMap& posedMap, const Marker& marker, double pixel);

} // namespace waywright::draw
