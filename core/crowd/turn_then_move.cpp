#include "turn_then_move.h"

#include <algorithm>
#include <numbers>

namespace waywright::detail {

Stride turnThenMove(Vec2 facing, Vec2 direction, double fractionOfStep) {
    constexpr double turnPerStep = 2 * std::numbers::pi;
    // The least turn on the grid, so that a gentle bend needs no pause.
    constexpr double angleThreshold = std::numbers::pi / 4;

    const double turn = std::atan2(cross(facing, direction), dot(facing, direction));
    const double setOff = std::max(0.0, std::abs(turn) - angleThreshold) / turnPerStep;
    const double left = std::copysign(std::max(0.0, std::abs(turn) - turnPerStep * fractionOfStep), turn);
    return {direction * std::cos(left) - perpendicular(direction) * std::sin(left),
            std::max(0.0, (fractionOfStep - setOff) / (1 - setOff))};
}

} // namespace waywright::detail
