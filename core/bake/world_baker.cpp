#include "world_baker.h"

#include "repairer.h"

#include <waywright/bake/bake.h>
#include <waywright/navmesh/seams.h>

namespace waywright::detail {
namespace {

/// Below this many triangles, a new build is as quick as a repair.
constexpr std::uint32_t minTrianglesToRepair = 200;

std::shared_ptr<const BakedSurface> bakeOnce(const WorldData& world, SurfaceIndex surface, const TerrainSet& usable) {
    return std::make_shared<BakedSurface>(Repairer(usable).build(world, surface));
}

std::shared_ptr<const BakedSurface> bakeForRepair(const WorldData& world, SurfaceIndex surface,
                                                  const TerrainSet& usable) {
    auto repairer = std::make_shared<Repairer>(usable);
    BakedSurface baked = repairer->build(world, surface);
    if (baked.mesh->triangles.size() >= minTrianglesToRepair)
        baked.repairer = std::move(repairer);
    return std::make_shared<BakedSurface>(std::move(baked));
}

bool keepsAgentIds(const Map& before, const Map& after) {
    bool keeps = before.agents.size() == after.agents.size();
    if (keeps)
        before.agents.forEachUnshared(after.agents, [&](std::size_t index) {
            keeps = keeps && before.agents[index].id == after.agents[index].id;
        });
    return keeps;
}

/// Indexed by TerrainIndex.
using TerrainFlags = std::array<bool, 256>;

/// Returns the terrains that a change may have introduced.
TerrainFlags terrainsOf(const WorldData& world, const SurfaceChange& change) {
    const Surface& surface = world.map.surfaces[change.after];
    TerrainFlags isUsed{};
    if (const auto slope = indexOfId(world.map.terrains, world.map.slopeTerrain); slope && !surface.heights.empty())
        isUsed[*slope] = true;
    for (const std::uint32_t slot : change.shapeSlots)
        if (slot < surface.shapes.size())
            isUsed[surface.shapes[slot].terrain] = true;
    for (std::size_t slot = 0; change.isWhole && slot < surface.shapes.size(); ++slot)
        isUsed[surface.shapes[slot].terrain] = true;
    const Box bounds = surface.gridBounds();
    std::vector<TerrainIndex> row;
    for (const Box& box : change.isWhole ? std::span(&bounds, 1) : change.boxes) {
        const Box centres = bounds.grown(-surface.cellSize / 4);
        const Cell first = cellAt(centres.clamp(box.min), surface.cellSize);
        const Cell last = cellAt(centres.clamp(box.max), surface.cellSize);
        row.resize(last.x - first.x + 1);
        for (int y = first.y; y <= last.y; ++y) {
            surface.cells.readRow({first.x, y}, row);
            for (const TerrainIndex terrain : row)
                isUsed[terrain] = true;
        }
    }
    return isUsed;
}

void addUsedTerrains(WorldData& world, TerrainFlags isUsed) {
    for (const TerrainIndex terrain : world.terrainsUsed)
        isUsed[terrain] = true;
    world.terrainsUsed.clear();
    for (std::size_t terrain = 0; terrain < world.map.terrains.size(); ++terrain)
        if (isUsed[terrain])
            world.terrainsUsed.push_back(static_cast<TerrainIndex>(terrain));
}

/// Whether any of these terrains is new to a surface, and could make it a cheaper way through than the landmarks allow.
bool addsCheapTerrain(const WorldData& world, const SurfaceData* earlier, TerrainFlags isAdded) {
    for (std::size_t terrainSet = 0; earlier && terrainSet < earlier->bakes.size(); ++terrainSet)
        if (const BakedSurface* const baked = earlier->ownBake(terrainSet))
            for (const TerrainIndex terrain : baked->terrains)
                isAdded[terrain] = false;
    return std::ranges::any_of(world.terrainsUsed, [&](TerrainIndex terrain) {
        return isAdded[terrain] && world.costTable->ofEveryMode().costs[areaTypeOf(terrain)] < 1;
    });
}

/// Repairs or rebakes a surface for each terrain set that is in use. The other sets are baked or shared when first
/// needed.
void updateBakes(const WorldData& world, const SurfaceChange& change, const SurfaceData* earlier, SurfaceData& data) {
    for (std::size_t terrainSet = 0; terrainSet < data.bakes.size(); ++terrainSet) {
        const BakedSurface* const old = earlier ? earlier->ownBake(terrainSet) : nullptr;
        if ((!old && terrainSet > 0) || world.bakeSurface == bakeOnce)
            continue;
        std::optional<BakedSurface> repaired;
        if (old && old->repairer && !change.isWhole && (repaired = old->repairer->repair(world, change)))
            repaired->repairer = old->repairer;
        data.bakes[terrainSet].reset(
            repaired ? std::make_shared<BakedSurface>(std::move(*repaired))
                     : bakeForRepair(world, change.after, world.costTable->terrainSets[terrainSet]));
    }
}

} // namespace

std::shared_ptr<const WorldData> bakeWorld(const Map& map, Baking baking) {
    auto world = WorldData::of(map);
    world->bakeSurface = baking == Baking::ForRepair ? bakeForRepair : bakeOnce;
    for (SurfaceIndex surface = 0; surface < map.surfaces.size(); ++surface) {
        world->surfaces.push_back(std::make_shared<SurfaceData>(*world->costTable));
        if (baking != Baking::OnDemand)
            world->baked(surface, world->costTable->byType.front());
        addUsedTerrains(*world, terrainsOf(*world, {.after = surface, .isWhole = true}));
    }
    if (baking != Baking::OnDemand) {
        world->weldAhead();
        world->buildLandmarksAhead();
    }
    return world;
}

std::shared_ptr<const WorldData> updateWorld(const WorldData& before, const Map& map,
                                             std::span<const SurfaceIndex> posed) {
    auto world = std::make_shared<WorldData>(before);
    world->map = map;
    if (!world->bakeSurface) {
        world->bakeSurface = bakeOnce;
    }
    if (map.terrains != before.map.terrains || map.agentTypes != before.map.agentTypes)
        world->costTable = std::make_shared<CostTable>(map);
    if (!keepsAgentIds(before.map, map))
        world->agentIds = std::make_shared<IdIndex>(map.agents);
    world->layout = WorldLayout::updated(before.layout, before.map, map, posed);
    if (world->layout != before.layout) {
        world->landmarks.reset();
        world->surfaces =
            Renumbering(ListChange(before.map.surfaces, map.surfaces)).carry(before.surfaces, [&](SurfaceIndex index) {
                const auto earlier = before.layout->surfaceIds.find(map.surfaces[index].id);
                return earlier ? before.surfaces[*earlier] : nullptr;
            });
    }
    const Seams* const seams = before.lazySeams->ifBuilt();
    bool keepsSeams = seams && world->layout == before.layout && map.stepHeight == before.map.stepHeight;
    for (const SurfaceChange& change : compareSurfaces(before, *world)) {
        const bool isBySeam = seams && world->layout == before.layout && seams->touches(change.after);
        keepsSeams = keepsSeams && !isBySeam;
        if (world->landmarks && change.after != world->layout->world && before.seams().touches(change.after))
            world->landmarks.reset();
        if (!change.isOnlySmallObstacles) {
            const TerrainFlags added = terrainsOf(*world, change);
            addUsedTerrains(*world, added);
            if (change.after == world->layout->world || world->terrainsUsed != before.terrainsUsed ||
                addsCheapTerrain(*world, world->surfaces[change.after].get(), added))
                world->landmarks.reset();
        }
        auto data = std::make_shared<SurfaceData>(*world->costTable);
        updateBakes(*world, change,
                    world->costTable == before.costTable ? world->surfaces[change.after].get() : nullptr, *data);
        world->surfaces.edit(change.after) = std::move(data);
    }
    if (!keepsSeams)
        world->renewSeams();
    return world;
}

} // namespace waywright::detail

namespace waywright {

World bake(const Map& map) {
    return World(detail::bakeWorld(map, detail::Baking::Once));
}

World bakeOnDemand(const Map& map) {
    return World(detail::bakeWorld(map, detail::Baking::OnDemand));
}

World rebake(const World& before, const Map& map) {
    return World(detail::updateWorld(before.data(), map));
}

} // namespace waywright
