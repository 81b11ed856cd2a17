#pragma once

#include <waywright/navmesh/world_data.h>

namespace waywright::detail {

enum class Baking { Once, ForRepair, OnDemand };

/// Bakes every surface for the default agent type. With `forRepair`, large ones keep what local repair needs.
std::shared_ptr<const WorldData> bakeWorld(const Map& map, Baking baking);

/// The snapshot after `before`, which must be the latest of its line. `posed` lists objects that the game moves.
std::shared_ptr<const WorldData> updateWorld(const WorldData& before, const Map& map,
                                             std::span<const SurfaceIndex> posed = {});

} // namespace waywright::detail
