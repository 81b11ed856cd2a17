#pragma once

#include "query/trail.h"
#include "world/ground.h"

#include <waywright/nav/world.h>

namespace waywright::detail {

/// A spot of a ground's mesh of walls in its terrain mesh, on the same side of any wall that it lies on. Ground with
/// no terrain mesh gives the spot back.
Spot inTerrainMesh(const Ground& ground, Spot inWalls, Trail& trail);
Spot inWallMesh(const Ground& ground, Spot inTerrain, Trail& trail);

/// From the coordinates of a surface to those of a ground that it is, or is part of.
Transform toGround(const Ground& ground, SurfaceIndex surface);

/// The open ground under a point of such a surface, in the mesh of walls.
Spot spotOn(const Ground& ground, const Location& location, Flood& flood, Trail& trail);

} // namespace waywright::detail
