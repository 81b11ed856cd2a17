#pragma once

#include <waywright/base/result.h>
#include <waywright/navmesh/world_data.h>

namespace waywright::detail {

/// Whether a live world may take this step. Faults of design that the map already had do not count.
Result<> checkEdit(const WorldData& before, const Map& after);

} // namespace waywright::detail
