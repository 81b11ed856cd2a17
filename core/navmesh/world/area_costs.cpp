#include <waywright/navmesh/world_data.h>

namespace waywright::detail {

CostTable::CostTable(const Map& map) {
    for (const AgentType& type : map.agentTypes)
        byType.push_back({type.modes});
    byType.emplace_back();
    for (const Terrain& terrain : map.terrains)
        for (const ModeCost& entry : terrain.costs)
            byType.back().modes.push_back(entry.mode);

    for (AreaCosts& areaCosts : byType) {
        TerrainSet usable;
        areaCosts.costs.fill(infinity);
        for (std::size_t terrain = 0; terrain < map.terrains.size(); ++terrain) {
            const double cost = map.terrains[terrain].costFor(areaCosts.modes);
            areaCosts.costs[areaTypeOf(static_cast<TerrainIndex>(terrain))] = cost;
            usable[terrain] = cost < infinity;
        }
        areaCosts.terrainSet = static_cast<std::uint32_t>(std::ranges::find(terrainSets, usable) - terrainSets.begin());
        if (areaCosts.terrainSet == terrainSets.size())
            terrainSets.push_back(usable);
    }
}

} // namespace waywright::detail
