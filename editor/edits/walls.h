#pragma once

#include <waywright/map/map.h>

namespace waywright::editor {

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
