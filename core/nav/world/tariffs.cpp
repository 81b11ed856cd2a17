#include "world/world_data.h"

namespace waywright::detail {

Tariffs::Tariffs(const Map& map) {
    for (const AgentType& type : map.agentTypes)
        byType.push_back({type.modes});
    byType.emplace_back();
    for (const Terrain& terrain : map.terrains)
        for (const ModeCost& entry : terrain.costs)
            byType.back().modes.push_back(entry.mode);

    for (Tariff& tariff : byType) {
        TerrainSet usable;
        tariff.costs.fill(infinity);
        for (std::size_t terrain = 0; terrain < map.terrains.size(); ++terrain) {
            const double cost = map.terrains[terrain].costFor(tariff.modes);
            tariff.costs[materialOf(static_cast<TerrainIndex>(terrain))] = cost;
            usable[terrain] = cost < infinity;
        }
        tariff.footing = static_cast<std::uint32_t>(std::ranges::find(footings, usable) - footings.begin());
        if (tariff.footing == footings.size())
            footings.push_back(usable);
    }
}

} // namespace waywright::detail
