#pragma once

#include <waywright/navmesh/baked_surface.h>
#include <waywright/navmesh/line_walker.h>
#include <waywright/navmesh/world.h>

namespace waywright::detail {

/// A mesh point with its surface. For a WeldedMesh, `surface` is the root and the point is in the root's coordinates.
struct MeshLocation {
    SurfaceIndex surface = 0;
    MeshPoint meshPoint;
};

/// Converts a point of the wall mesh to the terrain mesh, staying on the same side of any wall that it lies on. If
/// there is no terrain mesh, the point is returned unchanged.
MeshPoint inTerrainMesh(const BakedSurface& baked, MeshPoint inWalls, LineWalker& lineWalker);
MeshPoint inWallMesh(const BakedSurface& baked, MeshPoint inTerrain, LineWalker& lineWalker);

/// Returns the transform from a surface's coordinates to those of its meshes. It is the identity unless they are
/// welded.
Transform toMesh(const BakedSurface& baked, SurfaceIndex surface);

/// Locates a point of a surface in the wall mesh, welded or not.
MeshPoint meshPointOn(const BakedSurface& baked, const Location& location, FloodFill& flood, LineWalker& lineWalker);

} // namespace waywright::detail
