#include "paper_motion.h"

#include <numbers>

namespace waywright::detail {

void PaperMotion::tickToward(Vec2 target) {
    constexpr double stride = 1.0 / ticksPerStep;
    if (hasReached(target)) {
        at = distance(at, target) <= stride ? target : at + normalized(target - at) * stride;
        return;
    }
    const double turn = 2 * std::numbers::pi / ticksPerStep;
    const Vec2 toward = normalized(target - at);
    if (dot(heading, toward) >= std::cos(turn))
        heading = toward;
    else
        heading = normalized(heading * std::cos(turn) +
                             perpendicular(heading) * std::copysign(std::sin(turn), cross(heading, toward)));
    if (dot(heading, toward) >= std::cos(angleThreshold * std::numbers::pi / 180))
        at += heading * stride;
}

} // namespace waywright::detail
