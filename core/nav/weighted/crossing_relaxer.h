#pragma once

#include "weighted/wave.h"

#include <span>

namespace waywright::detail {

/// Slides each point at which a path crosses a border along that border, until the path obeys Snell's law there. A
/// Wavefront's refraction is approximate, and would leave small kinks. This ignores what lies between the points, so
/// the caller must check the result.
class CrossingRelaxer {
public:
    /// Returns false if it moved nothing.
    bool relax(std::span<Waypoint> waypoints);

private:
    /// One crossing's row of the tridiagonal system of Newton's method.
    struct Row {
        Vec2 along; ///< The border's unit direction, or zero while the crossing is held.
        double width = 0;
        double offset = 0; ///< From the border's start.
        double gradient = 0;
        double diagonal = 0;
        double coupling = 0; ///< With the next crossing.
        double step = 0;
    };

    bool improve(std::span<Waypoint> run);
    void solve(std::span<const Waypoint> run);

    std::vector<Row> rows_;
};

} // namespace waywright::detail
