#pragma once

#include <waywright/geometry/portable_math.h>
#include <waywright/geometry/vec2.h>

#include <numbers>

namespace waywright::detail {

/// The continuous movement of one of the paper solver's agents. Lengths are in cells.
struct PaperMotion {
    /// In one tick an agent advances by a sixteenth of a cell, and turns by a sixteenth of a circle.
    static constexpr int ticksPerStep = 16;
    static constexpr double angleThreshold = 25; ///< Degrees.
    static constexpr double distanceThreshold = 0.125;

    Vec2 at;
    Vec2 heading{1, 0};

    /// Turns the shorter way toward the target, and advances if it then faces within the angle threshold of it.
    /// Within the distance threshold it glides to a halt on the target.
    void tickToward(Vec2 target) {
        constexpr double stride = 1.0 / ticksPerStep;
        if (hasReached(target)) {
            at = distance(at, target) <= stride ? target : at + normalized(target - at) * stride;
            return;
        }
        const double turn = 2 * std::numbers::pi / ticksPerStep;
        const Vec2 toward = normalized(target - at);
        if (dot(heading, toward) >= cosine(turn))
            heading = toward;
        else
            heading = normalized(heading * cosine(turn) +
                                 perpendicular(heading) * std::copysign(sine(turn), cross(heading, toward)));
        if (dot(heading, toward) >= cosine(angleThreshold * std::numbers::pi / 180))
            at += heading * stride;
    }

    bool hasReached(Vec2 target) const { return distance(at, target) <= distanceThreshold; }
};

} // namespace waywright::detail
