#pragma once

#include <waywright/geometry/polygon.h>
#include <waywright/nav/path.h>

namespace waywright {

/// A convex piece of ground that an agent can reach, in its surface's own coordinates.
struct ReachedArea {
    SurfaceIndex surface = 0;
    std::vector<Vec2> corners;
    std::vector<double> costs; ///< The cost of reaching each corner.
};

/// One of a query's goals that the agent can reach.
struct ReachedGoal {
    std::size_t goal = 0; ///< An index into PathQuery::goals, unless `marker` is set.
    std::string marker;   ///< The id of the marker, if PathQuery::goalTag supplied the goal.
    double cost = 0;
};

/// Everything that an agent can reach within a cost. Reuse one for many queries to save allocations.
struct Reach {
    PathStatus status = PathStatus::Invalid; ///< Found, or Invalid if the agent cannot start.
    Reason reason;                           ///< Valid only if the status is Invalid.
    ReusedList<ReachedArea> areas;           ///< Where the agent's centre can be. The areas do not overlap.
    ReusedList<ReachedGoal> goals;           ///< The cheapest comes first.

    /// Returns the sum of the areas, in square map units.
    double area() const {
        double total = 0;
        for (const ReachedArea& each : areas)
            total += std::abs(signedArea(each.corners));
        return total;
    }
};

} // namespace waywright
