#pragma once

#include <waywright/nav/navigator.h>

#include <vector>

namespace waywright {

/// The measurements at one point of a path.
struct PathSample {
    double distance = 0;  ///< Map units along the path from its start.
    double cost = 0;      ///< The cost from the start.
    double clearance = 0; ///< The distance to the nearest wall.
    double height = 0;    ///< In the world.
};

/// Samples a query's path at about `count` evenly spaced points, and at each corner.
std::vector<PathSample> profileOf(Navigator& navigator, const World& world, const PathQuery& query, const Path& path,
                                  int count = 200);

/// Returns the sampled Hausdorff distance between two paths, in world coordinates. Each path has its own world.
double shiftBetween(const World& oneWorld, const Path& one, const World& otherWorld, const Path& other,
                    double time = 0);

/// The best path through a waypoint, which shows why the search did not go that way.
struct Detour {
    Path there;                      ///< From the start to the waypoint.
    Path onward;                     ///< From the waypoint to the goal. It has no legs unless the waypoint is reached.
    std::optional<double> extraCost; ///< The cost above the direct path's, if the detour reaches the goal.
    std::string verdict;             ///< A sentence that says what the detour costs, or what blocks it.

    /// Returns the half of the detour that fails, or null.
    const Path* failure() const;
};

/// Compares the query's path with the best path through a waypoint.
Result<Detour> weighDetour(Navigator& navigator, const World& world, const PathQuery& query, const Place& waypoint);

} // namespace waywright
