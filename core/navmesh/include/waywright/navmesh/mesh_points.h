#pragma once

#include <waywright/navmesh/baked_surface.h>
#include <waywright/navmesh/line_walker.h>
#include <waywright/navmesh/world.h>

namespace waywright::detail {

/// A spot on a known surface. Searches know a whole WeldedMesh by its root, and so use the root's coordinates.
struct MeshLocation {
    SurfaceIndex surface = 0;
    MeshPoint meshPoint;
};

/// A spot of a ground's mesh of walls in its terrain mesh, on the same side of any wall that it lies on. Ground with
/// no terrain mesh gives the spot back.
MeshPoint inTerrainMesh(const BakedSurface& baked, MeshPoint inWalls, LineWalker& lineWalker);
MeshPoint inWallMesh(const BakedSurface& baked, MeshPoint inTerrain, LineWalker& lineWalker);

/// From the coordinates of a surface to those of a ground that it is, or is part of.
Transform toMesh(const BakedSurface& baked, SurfaceIndex surface);

/// The open ground under a point of such a surface, in the mesh of walls.
MeshPoint meshPointOn(const BakedSurface& baked, const Location& location, FloodFill& flood, LineWalker& lineWalker);

} // namespace waywright::detail
