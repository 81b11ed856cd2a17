#include <waywright/map/map_index.h>
#include <waywright/navmesh/seams.h>
#include <waywright/navmesh/world_data.h>

namespace waywright::detail {
namespace {

/// If it must build them, it first bakes `bare`, unless a type with the same meshes has done so.
const Landmarks* findLandmarks(const WorldData& world, std::size_t type, std::shared_ptr<const BakedSurface>& bare) {
    if (!world.landmarks)
        return nullptr;
    const std::size_t first = world.firstAlike(type);
    return &(*world.landmarks)[first].get([&] {
        if (!Landmarks::areWorthBuilding(world, first))
            return std::make_shared<Landmarks>();
        if (!bare)
            bare = bakeBare(world, world.costTable->byType[first]);
        return std::make_shared<Landmarks>(world, first, bare);
    });
}

} // namespace

const BakedSurface* SurfaceData::ownBake(std::size_t terrainSet) const {
    const BakedSurface* const baked = bakes[terrainSet].ifBuilt();
    for (std::size_t earlier = 0; earlier < terrainSet; ++earlier)
        if (bakes[earlier].ifBuilt() == baked)
            return nullptr;
    return baked;
}

std::shared_ptr<WorldData> WorldData::of(const Map& map) {
    auto world = std::make_shared<WorldData>(
        WorldData{map, WorldLayout::of(map), std::make_shared<CostTable>(map), std::make_shared<IdIndex>(map.agents)});
    world->renewLandmarks();
    world->renewSeams();
    return world;
}

Result<> WorldData::checkChangeTo(const Map& after) const {
    const auto countReferencesTo = [&](SurfaceIndex surface) {
        return layout->surfaces[surface].children.size() + layout->portalsOn(surface).size();
    };
    return checkChange(map, after, {layout->surfaceIds, layout->portalIds, layout->cells, countReferencesTo});
}

void WorldData::renewLandmarks() {
    landmarks = std::make_shared<std::vector<Lazy<Landmarks>>>(map.agentTypes.size());
}

std::size_t WorldData::firstAlike(std::size_t type) const {
    const auto differsIn = [&](std::size_t other) {
        return map.agentTypes[other].radius != map.agentTypes[type].radius ||
               std::ranges::any_of(terrainsUsed, [&](TerrainIndex terrain) {
                   return costTable->byType[other].costs[areaTypeOf(terrain)] !=
                          costTable->byType[type].costs[areaTypeOf(terrain)];
               });
    };
    std::size_t first = 0;
    while (differsIn(first))
        ++first;
    return first;
}

const Landmarks* WorldData::landmarksOf(std::size_t type) const {
    std::shared_ptr<const BakedSurface> bare;
    return findLandmarks(*this, type, bare);
}

void WorldData::buildLandmarksAhead() const {
    const std::vector<TerrainSet>& sets = costTable->terrainSets;
    for (std::size_t terrainSet = 0; terrainSet < sets.size(); ++terrainSet) {
        std::shared_ptr<const BakedSurface> bare;
        for (std::size_t type = 0; type < map.agentTypes.size(); ++type)
            if (surfaces[layout->world]->bakes[terrainSet].ifBuilt() &&
                givesSameMeshes(sets[terrainSet], sets[costTable->byType[type].terrainSet]))
                findLandmarks(*this, type, bare);
    }
}

void WorldData::renewSeams() {
    lazySeams = std::make_shared<Lazy<Seams>>();
}

const Seams& WorldData::seams() const {
    return lazySeams->get([this] { return std::make_shared<Seams>(*this); });
}

std::shared_ptr<const WeldedWorld> WorldData::weldFixedSeams(std::size_t agentType) const {
    std::vector<std::uint32_t> portals;
    seams().listAt(*this, 0, portals);
    const AgentType& type = map.agentTypes[agentType];
    std::erase_if(portals, [&](std::uint32_t index) {
        const Portal& portal = map.portals[index];
        return seams().moves(index) || portal.width.value_or(infinity) < 2 * type.radius ||
               portal.isLockedFor(type.id, type.id);
    });
    return seams().weld(*this, costTable->byType[agentType], portals, 0);
}

void WorldData::weldAhead() const {
    if (!seams().anyMoves())
        weldFixedSeams(0);
}

std::shared_ptr<const BakedSurface> WorldData::bakeOrShare(SurfaceIndex surface, std::uint32_t terrainSet) const {
    const std::vector<TerrainSet>& sets = costTable->terrainSets;
    std::uint32_t first = 0;
    while (!givesSameMeshes(sets[first], sets[terrainSet]))
        ++first;
    if (first == terrainSet)
        return bakeSurface(*this, surface, sets[terrainSet]);
    // The same SurfaceData owns both, so this pointer need not.
    return {std::shared_ptr<const BakedSurface>(), &baked(surface, {.terrainSet = first})};
}

} // namespace waywright::detail
