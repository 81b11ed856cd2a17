#pragma once

#include "mesh/tri_mesh.h"

namespace waywright::detail {

/// Paths keep this share of the radius from walls, so a start with that much room counts as fitting.
inline constexpr double leastRoom = 0.99;

struct NearestWall {
    double distance = 0;
    Vec2 at;
};

/// The nearest wall, if one is nearer than `limit`; else the distance is `limit`. Every vertex must be on a wall.
NearestWall nearestWall(const TriMesh& mesh, Spot from, double limit);

inline bool fits(const TriMesh& mesh, Spot spot, double radius) {
    return spot && (radius == 0 || nearestWall(mesh, spot, radius).distance >= radius - mesh.tolerance);
}

/// How far something gets along a straight line.
struct Travel {
    double fraction = 1;
    Vec2 normal;                ///< Of the wall that stops it.
    TriangleId triangle = none; ///< For a point that arrives, the triangle that it ends in.
};

/// A point may graze walls, but not slip between two that touch.
Travel castPoint(const TriMesh& mesh, Spot from, Vec2 to, Flood& flood);
/// The disc must fit at the start.
Travel castDisc(const TriMesh& mesh, Spot from, Vec2 to, double radius, Flood& flood);

} // namespace waywright::detail
