#pragma once

#include <waywright/base/result.h>
#include <waywright/navmesh/world_data.h>

namespace waywright::detail {

/// Checks an edit to a LiveWorld. Design faults that the map already had are ignored.
Result<> checkEdit(const WorldData& before, const Map& after);

} // namespace waywright::detail
