#pragma once

#include "edits/basics.h"

#include <waywright/map/map.h>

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

// A lot's border stops agents by itself. Its walls are a ring of blocked cells just inside, with a gap at each door.

/// Returns the wall terrain of a lot or floor: an impassable terrain that covers most cells along its border.
std::optional<TerrainIndex> wallTerrainOf(const Map& map, const Surface& surface);
/// Returns the most common passable terrain among the surface's cells.
TerrainIndex floorTerrainOf(const Map& map, const Surface& surface);
/// Paints the cells along the border, and leaves a gap at each portal there.
void buildWalls(Map& map, SurfaceIndex surface, TerrainIndex wall);
void removeWalls(Map& map, SurfaceIndex surface, TerrainIndex wall);
/// Closes the wall gaps of doors that were removed or moved since `before`, and opens gaps for the present doors.
void updateDoorways(const Map& before, Map& after);

/// Whether a point lies on the border, or near enough for a door there to be in the wall.
bool isOnBorder(const Surface& surface, Vec2 point);

} // namespace waywright::editor
