#pragma once

#include <waywright/geometry/vec2.h>

// Exact geometric predicates, after Shewchuk. Each first computes its determinant in doubles, and trusts the sign if it
// exceeds the rounding error. Otherwise it computes the determinant exactly. Coordinates must have passed flushed(),
// and be below 1e60.

namespace waywright::detail {

/// Rounds to zero a coordinate so small that products of it could underflow.
inline Vec2 flushed(Vec2 point) {
    constexpr double least = 1e-30;
    return {std::abs(point.x) < least ? 0 : point.x, std::abs(point.y) < least ? 0 : point.y};
}

int exactOrientation(Vec2 a, Vec2 b, Vec2 c);

/// The sign of orient(): 1 if c lies to the right of the line from a to b on screen, and 0 if it lies on that line.
inline int orientation(Vec2 a, Vec2 b, Vec2 c) {
    const double first = (b.x - a.x) * (c.y - a.y);
    const double second = (b.y - a.y) * (c.x - a.x);
    const double error = 4e-16 * (std::abs(first) + std::abs(second));
    if (std::abs(first - second) > error)
        return first > second ? 1 : -1;
    return error == 0 ? 0 : exactOrientation(a, b, c);
}

/// Returns 1 if d lies inside the circle through a, b and c, whose orientation must be 1, and 0 if it lies on it.
int inCircle(Vec2 a, Vec2 b, Vec2 c, Vec2 d);

} // namespace waywright::detail
