#pragma once

#include <waywright/nav/navigator.h>

#include <vector>

namespace waywright {

/// What holds at one point of a path.
struct PathSample {
    double distance = 0; ///< From the start.
    double cost = 0;     ///< So far.
    double clearance = 0;
    double height = 0; ///< In the world.
};

/// About `count` evenly spaced samples of the answer to a query, and one at each corner.
std::vector<PathSample> profileOf(Navigator& navigator, const World& world, const PathQuery& query, const Path& path,
                                  int count = 200);

/// The farthest that a point of either path lies from the other, in the world. Each path is of its own world.
double shiftBetween(const World& oneWorld, const Path& one, const World& otherWorld, const Path& other,
                    double time = 0);

/// The answer to "why not this way?".
struct Detour {
    Path there;                      ///< From the start to the waypoint.
    Path onward;                     ///< From the waypoint to the goal. It has no legs unless the waypoint is reached.
    std::optional<double> extraCost; ///< Over the direct path, if both get there.
    std::string verdict;             ///< A sentence: what it costs, or what forbids it.

    /// The part that does not get through, or null.
    const Path* failure() const;
};

/// Compares the query's own path with the best that passes a waypoint.
Result<Detour> weighDetour(Navigator& navigator, const World& world, const PathQuery& query, const Place& waypoint);

} // namespace waywright
