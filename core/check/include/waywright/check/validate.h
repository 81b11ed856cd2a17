#pragma once

#include <waywright/base/progress.h>
#include <waywright/check/problem.h>
#include <waywright/navmesh/world.h>

namespace waywright {

/// Finds the design faults of a map. They are sorted with errors first, then by kind, then in the map's order.
std::vector<Problem> validate(const World& world);
/// A cancellable validate(), which returns nothing if it is cancelled.
std::optional<std::vector<Problem>> validate(const World& world, Progress& progress);

} // namespace waywright
