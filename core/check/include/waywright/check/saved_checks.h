#pragma once

#include <waywright/base/progress.h>
#include <waywright/base/result.h>
#include <waywright/check/problem.h>
#include <waywright/nav/path.h>
#include <waywright/navmesh/world.h>

namespace waywright {

/// The result of running one of the map's saved checks.
struct Verdict {
    Check check;
    bool passed = false;
    std::string finding; ///< A sentence that says what was found, whether the check passed or not.
    Path path;           ///< The path that was found. Empty for a crowd check.
    /// For a crowd check that passed, the simulated time at which the last agent arrived.
    std::optional<double> arrivalSeconds;
    Place place; ///< Where to look. It names a surface of the map.
};

/// Describes what a check expects, such as "(1, 2) to (8, 3) costs under 12".
std::string describe(const Check& check);
PathQuery queryOf(const Check& check);

/// Runs one check. A crowd check that is cancelled through `progress` fails.
Verdict judge(const World& world, const Check& check, const Progress* progress = nullptr);

/// Converts a failed check to a Problem of the kind CheckFailed.
Problem problemOf(const Verdict& verdict);

} // namespace waywright
