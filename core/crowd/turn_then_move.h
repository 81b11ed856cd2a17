#pragma once

#include <waywright/geometry/vec2.h>

namespace waywright::detail {

/// Where an agent is in a step from one cell to the next.
struct Stride {
    Vec2 heading;
    double progress = 0; ///< From 0 to 1.
};

/// The agent turns the shorter way from `facing`, a full circle a step. Once within 45 degrees of `direction` it sets
/// off, still turning, and it reaches its target as the step ends. Both are unit vectors.
Stride turnThenMove(Vec2 facing, Vec2 direction, double fractionOfStep);

} // namespace waywright::detail
