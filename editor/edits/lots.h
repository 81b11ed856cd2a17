#pragma once

#include "edits/basics.h"

namespace waywright::editor {

/// Adds a lot to `parent` on the convex hull of world points. Its cells are half the world's size, for thin walls.
Result<EditResult> addLot(const draw::PosedMap& posedMap, SurfaceIndex parent, const Polygon& points, bool walled);
/// Returns the parent of a floor, and any other surface itself.
SurfaceIndex buildingOf(const draw::PosedMap& posedMap, SurfaceIndex surface);
/// Adds a floor with the building's outline above its top floor, or below its lowest if `step` is -1.
EditResult addFloor(const draw::PosedMap& posedMap, SurfaceIndex building, int step);
/// Sets the border of a lot, floor or object to the convex hull of world points. Its grid, walls and doors follow, and
/// so do those of its floors that had the same outline.
Result<Map> reshapeSurface(const draw::PosedMap& posedMap, SurfaceIndex surface, const Polygon& points);

/// Closes the wall gaps of doors that were removed or moved since `before`, and opens gaps for the present doors.
void updateDoorways(const Map& before, Map& after);

} // namespace waywright::editor
