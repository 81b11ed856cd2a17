#pragma once

#include "world/hubs.h"

#include <waywright/navmesh/roadmap.h>

namespace waywright::detail {

/// Picks landmarks round the edge of the roadmap's largest connected part, and stores each node's cost from them.
/// Returns false if that is too much work.
bool measureLandmarks(Roadmap& roadmap, std::span<const Hub> hubs);

} // namespace waywright::detail
