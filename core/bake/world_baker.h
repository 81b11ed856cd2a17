#pragma once

#include <waywright/base/result.h>
#include <waywright/navmesh/world_data.h>

namespace waywright::detail {

enum class Baking { Once, ForRepair, OnDemand };

/// Bakes each surface for the default agent type, at once or on demand. ForRepair keeps a Repairer for large ones.
std::shared_ptr<const WorldData> bakeWorld(const Map& map, Baking baking);

/// Builds the next snapshot. `before` must be the latest one of its world. `posed` lists objects that the game moves.
std::shared_ptr<const WorldData> updateWorld(const WorldData& before, const Map& map,
                                             std::span<const SurfaceIndex> posed = {});

// edit_rules.cpp
/// Checks an edit to a LiveWorld. Design faults that the map already had are ignored.
Result<> checkEdit(const WorldData& before, const Map& after);

} // namespace waywright::detail
