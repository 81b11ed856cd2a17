#include <waywright/navmesh/world_data.h>

namespace waywright::detail {
namespace {

/// Each set of costs may hold a grid for each surface, and each exclusion a pair of meshes.
constexpr std::size_t maxOverridesKept = 32;
constexpr std::size_t maxExclusionsKept = 8;

std::uint64_t newAreaCostsId() {
    static std::atomic<std::uint64_t> last = 0;
    return ++last;
}

/// Looks in a list that is ordered by last use. If nothing matches, `make()` replaces the oldest entry of a full list.
template <class T, class Matches, class Make>
std::shared_ptr<const T> findOrKeep(std::vector<std::shared_ptr<const T>>& kept, std::size_t limit, Matches matches,
                                    Make make) {
    const auto found = std::find_if(kept.rbegin(), kept.rend(), [&](const auto& each) { return matches(*each); });
    if (found != kept.rend()) {
        std::rotate(kept.rbegin(), found, found + 1);
        return kept.back();
    }
    if (kept.size() == limit)
        kept.erase(kept.begin());
    return kept.emplace_back(std::make_shared<const T>(make()));
}

} // namespace

CostTable::CostTable(const Map& map) {
    for (const AgentType& type : map.agentTypes)
        byType.push_back({type.modes});
    byType.emplace_back();
    for (const Terrain& terrain : map.terrains)
        for (const ModeCost& entry : terrain.costs)
            byType.back().modes.push_back(entry.mode);

    for (AreaCosts& areaCosts : byType) {
        TerrainSet usable;
        areaCosts.id = newAreaCostsId();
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

std::shared_ptr<const AreaCosts> CostTable::overridden(std::size_t type, const std::array<double, 256>& costs) const {
    const AreaCosts& own = byType[type];
    TerrainSet usable;
    for (std::size_t areaType = 1; areaType < costs.size(); ++areaType)
        usable[areaType - 1] = costs[areaType] < infinity;
    // Another type's meshes may lack some or all of the excluded terrains already.
    const auto holds = [](const TerrainSet& outer, const TerrainSet& inner) { return (inner & ~outer).none(); };
    std::uint32_t source = own.terrainSet;
    for (std::uint32_t index = 0; index < terrainSets.size(); ++index)
        if (holds(terrainSets[source], terrainSets[index]) && holds(terrainSets[index], usable))
            source = index;
    const Exclusion wanted{source, terrainSets[source] & ~usable};

    const std::lock_guard lock(mutex_);
    std::shared_ptr<const Exclusion> exclusion;
    if (wanted.terrains.any()) {
        const auto isWanted = [&](const Exclusion& each) { return each == wanted; };
        exclusion = findOrKeep(exclusions_, maxExclusionsKept, isWanted, [&] { return wanted; });
        // Costs must not keep alive an exclusion that has been evicted.
        std::erase_if(overrides_, [&](const auto& each) {
            return each->exclusion && std::ranges::count(exclusions_, each->exclusion) == 0;
        });
    }
    return findOrKeep(
        overrides_, maxOverridesKept,
        [&](const AreaCosts& each) { return each.costs == costs && each.modes == own.modes; },
        [&] {
            return AreaCosts{own.modes, costs, source, exclusion, newAreaCostsId()};
        });
}

} // namespace waywright::detail
