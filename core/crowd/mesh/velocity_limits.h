#pragma once

#include <waywright/geometry/vec2.h>

#include <span>

namespace waywright::detail::mesh {

/// A half-plane of allowed velocities: those whose component along the unit vector `normal` is at most `maxSpeed`.
/// No `maxSpeed` is negative, so standing still is always allowed.
struct VelocityLimit {
    Vec2 normal;
    double maxSpeed = 0;
};

/// Returns the allowed velocity nearest to `preferred`, and no faster than `speed`, by incremental linear programming.
Vec2 nearestAllowedVelocity(Vec2 preferred, double speed, std::span<const VelocityLimit> limits);
/// Returns the velocity, slowed as far as the limits demand.
Vec2 slowedToLimits(Vec2 velocity, std::span<const VelocityLimit> limits);

} // namespace waywright::detail::mesh
