#pragma once

#include <waywright/navmesh/world_data.h>

namespace waywright::detail {

/// Endpoints on the world surface that are connected off it. Travel between two costs at least `rate` times their
/// distance.
struct Hub {
    std::vector<EndpointId> endpoints;
    double rate = 0;
    double price = 0;    ///< It is paid on top.
    bool isRide = false; ///< An agent that waits for portals may be carried between them for nothing.
};

/// Lists a hub for each group of connected surfaces other than the world, and for each portal within the world. Locks,
/// widths and directions can only raise costs, so a lower bound may ignore them. `layout` may be a welded one.
std::vector<Hub> listHubs(const WorldData& world, const WorldLayout& layout, const AreaCosts& areaCosts);

/// Returns a cost from a landmark that few places exceed. Capping costs there keeps the bounds true and the quantum
/// small.
float costCapOf(std::span<const float> costs);

} // namespace waywright::detail
