#pragma once

#include <waywright/geometry/vec2.h>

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
    void tickToward(Vec2 target);
    bool hasReached(Vec2 target) const { return distance(at, target) <= distanceThreshold; }
};

} // namespace waywright::detail
