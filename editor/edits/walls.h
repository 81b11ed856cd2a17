#pragma once

#include <waywright/map/map.h>

namespace waywright::editor {

// A lot's border stops agents by itself. Its walls are a ring of blocked cells just inside, with a gap at each door.

/// The terrain of a lot's or a floor's walls, if most cells along its border block everyone.
std::optional<TerrainIndex> wallsOf(const Map& map, const Surface& surface);
/// The commonest terrain of its cells that someone can cross.
TerrainIndex flooringOf(const Map& map, const Surface& surface);
/// Paints the cells along the border, but for a gap at each portal there.
void buildWalls(Map& map, SurfaceIndex surface, TerrainIndex wall);
void removeWalls(Map& map, SurfaceIndex surface, TerrainIndex wall);
/// Walls up the gaps of the doors that have gone or moved, and opens one for each door that has come.
void refitDoorways(const Map& before, Map& after);

/// Whether a point lies on the border, or near enough for a door there to be in the wall.
bool isOnBorder(const Surface& surface, Vec2 point);

} // namespace waywright::editor
