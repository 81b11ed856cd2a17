#pragma once

#include "edits/basics.h"

namespace waywright::editor {

/// A lot on the convex hull of points of the world, cut into `parent`. Its cells are half the size of the parent's, so
/// that its walls are thin.
Result<Edited> addLot(const draw::PosedMap& posedMap, SurfaceIndex parent, const Polygon& points, bool walled);
/// The lot or object that a floor belongs to, or else the surface itself.
SurfaceIndex buildingOf(const draw::PosedMap& posedMap, SurfaceIndex surface);
/// A floor of the building's outline over its top one, or with a `step` of -1 under its lowest.
Edited addFloor(const draw::PosedMap& posedMap, SurfaceIndex building, int step);
/// Gives a lot, floor or object the convex hull of points of the world as its border. Its grid, walls and doors
/// follow, and so do its floors of the same outline.
Result<Map> reshapeSurface(const draw::PosedMap& posedMap, SurfaceIndex surface, const Polygon& points);
/// The first terrain that blocks everyone, "wall" before others.
std::optional<TerrainIndex> wallTerrain(const Map& map);

} // namespace waywright::editor
