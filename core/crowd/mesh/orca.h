#pragma once

#include <waywright/geometry/vec2.h>

#include <span>

namespace waywright::detail::mesh {

/// A half-plane of allowed velocities: those whose component along the unit vector `normal` is at most `maxSpeed`.
struct OrcaHalfPlane {
    Vec2 normal;
    double maxSpeed = 0;
};

/// A moving disc to avoid.
struct OrcaNeighbour {
    Vec2 offset;   ///< From the agent's centre to the disc's.
    Vec2 velocity; ///< Its absolute velocity.
    double reach;  ///< The distance to keep between the two centres.
};

/// The constraint of optimal reciprocal collision avoidance (ORCA). It keeps the two apart for `horizon` seconds, if
/// the agent makes `share` of the necessary change in velocity and the other makes the rest.
OrcaHalfPlane orcaHalfPlane(const OrcaNeighbour& other, Vec2 velocity, double horizon, double share);

/// Returns the velocity nearest to `preferred`, and no faster than `speed`, that lies in all the half-planes, by
/// incremental linear programming. No `maxSpeed` may be negative, so standing still is always allowed.
Vec2 nearestAllowedVelocity(Vec2 preferred, double speed, std::span<const OrcaHalfPlane> planes);

/// The unit tangent to a disc, on its right for `side` 1 and its left for -1. From inside the disc, it circles it.
Vec2 tangentTo(Vec2 offset, double reach, double side);

} // namespace waywright::detail::mesh
