#pragma once

#include <waywright/geometry/vec2.h>

#include <span>

namespace waywright::detail::walking {

/// Allows the velocities whose part along the unit vector `toward` is at most `most`.
struct SpeedLimit {
    Vec2 toward;
    double most = 0;
};

/// A disc to keep clear of, as seen from the agent.
struct Encounter {
    Vec2 offset;   ///< To its centre.
    Vec2 velocity; ///< Its own.
    double reach;  ///< How far apart the two centres are to stay.
};

/// The limit of optimal reciprocal collision avoidance (ORCA): it keeps the two apart for `horizon` seconds, if the
/// agent makes `share` of the change that this takes and the other the rest.
SpeedLimit avoid(const Encounter& other, Vec2 velocity, double horizon, double share);

/// The velocity nearest to `wish`, and no faster than `speed`, that keeps all the limits. None may be negative, so
/// standing still always does.
Vec2 nearestAllowed(Vec2 wish, double speed, std::span<const SpeedLimit> limits);

/// The unit vector that grazes a disc, on its right for `hand` 1 and its left for -1. From inside, it runs round it.
Vec2 tangentTo(Vec2 offset, double reach, double hand);

} // namespace waywright::detail::walking
