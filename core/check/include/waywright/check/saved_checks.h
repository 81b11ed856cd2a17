#pragma once

#include <waywright/base/progress.h>
#include <waywright/base/result.h>
#include <waywright/check/problem.h>
#include <waywright/nav/path.h>
#include <waywright/navmesh/world.h>

namespace waywright {

/// How one of the map's checks came out.
struct Verdict {
    Check check;
    bool passed = false;
    std::string finding; ///< What was found, as a sentence, whether it passed or not.
    Path path;           ///< Of a check of a path.
    /// Of a crowd check: the simulated time at which all had arrived, if they did.
    std::optional<double> arrivalSeconds;
    Place place; ///< Where to look. It names a surface of the map.
};

/// What a check asks, such as "(1, 2) to (8, 3) costs under 12".
std::string describe(const Check& check);
PathQuery queryOf(const Check& check);

/// A crowd check that is cancelled fails.
Verdict judge(const World& world, const Check& check, const Progress* progress = nullptr);

/// The error that stands for a failed check among the problems.
Problem problemOf(const Verdict& verdict);

} // namespace waywright
