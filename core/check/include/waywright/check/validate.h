#pragma once

#include <waywright/base/progress.h>
#include <waywright/check/problem.h>
#include <waywright/navmesh/world.h>

namespace waywright {

/// Finds what is unfinished in the design of a map: errors first, then by kind, then in the map's own order.
std::vector<Problem> validate(const World& world);
/// The same, or nothing if it is cancelled.
std::optional<std::vector<Problem>> validate(const World& world, Progress& progress);

} // namespace waywright
