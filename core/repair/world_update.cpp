#include <waywright/navmesh/seams.h>
#include <waywright/repair/world_update.h>

namespace waywright::detail {
namespace {

bool keepsAgentIds(const Map& before, const Map& after) {
    bool keeps = before.agents.size() == after.agents.size();
    if (keeps)
        before.agents.forEachUnshared(after.agents, [&](std::size_t index) {
            keeps = keeps && before.agents[index].id == after.agents[index].id;
        });
    return keeps;
}

/// Whether any of these terrains is new to a surface, and could make it a cheaper way through than the landmarks allow.
bool addsCheapTerrain(const WorldData& world, const SurfaceData* earlier, TerrainSet isAdded) {
    for (std::size_t terrainSet = 0; earlier && terrainSet < earlier->bakes.size(); ++terrainSet)
        if (const BakedSurface* const baked = earlier->ownBake(terrainSet))
            for (const TerrainIndex terrain : baked->terrains)
                isAdded[terrain] = false;
    return std::ranges::any_of(world.terrainsUsed, [&](TerrainIndex terrain) {
        return isAdded[terrain] && world.costTable->ofEveryMode().costs[areaTypeOf(terrain)] < 1;
    });
}

} // namespace

TerrainSet terrainsOf(const Map& map, const SurfaceChange& change) {
    const Surface& surface = map.surfaces[change.after];
    TerrainSet isUsed;
    if (const auto slope = indexOfId(map.terrains, map.slopeTerrain); slope && !surface.heights.empty())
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
            for (std::size_t x = 0; x < row.size(); ++x)
                if (x == 0 || row[x] != row[x - 1])
                    isUsed[row[x]] = true;
        }
    }
    return isUsed;
}

void addUsedTerrains(WorldData& world, TerrainSet terrains) {
    for (const TerrainIndex terrain : world.terrainsUsed)
        terrains[terrain] = true;
    world.terrainsUsed.clear();
    for (std::size_t terrain = 0; terrain < world.map.terrains.size(); ++terrain)
        if (terrains[terrain])
            world.terrainsUsed.push_back(static_cast<TerrainIndex>(terrain));
}

void updateWorld(const WorldData& before, WorldData& world, std::span<const SurfaceIndex> posed, MeshSupplier supply) {
    const Map& map = world.map;
    if (map.terrains != before.map.terrains || map.agentTypes != before.map.agentTypes)
        world.costTable = std::make_shared<CostTable>(map);
    if (!keepsAgentIds(before.map, map))
        world.agentIds = std::make_shared<IdIndex>(map.agents);
    world.layout = WorldLayout::updated(before.layout, before.map, map, posed);
    if (world.layout != before.layout) {
        // Landmarks give no bound on objects, so those may move.
        if (posed.empty())
            world.landmarks.reset();
        world.surfaces =
            Renumbering(ListChange(before.map.surfaces, map.surfaces)).carry(before.surfaces, [&](SurfaceIndex index) {
                const auto earlier = before.layout->surfaceIds.find(map.surfaces[index].id);
                return earlier ? before.surfaces[*earlier] : nullptr;
            });
    }
    const Seams* const seams = before.lazySeams->ifBuilt();
    bool keepsSeams = seams && world.layout == before.layout && map.stepHeight == before.map.stepHeight;
    for (const SurfaceChange& change : compareSurfaces(before, world)) {
        const bool isBySeam = seams && world.layout == before.layout && seams->touches(change.after);
        keepsSeams = keepsSeams && !isBySeam;
        if (world.landmarks && change.after != world.layout->world && before.seams().touches(change.after))
            world.landmarks.reset();
        if (!change.isOnlySmallObstacles) {
            const TerrainSet added = terrainsOf(map, change);
            addUsedTerrains(world, added);
            if (change.after == world.layout->world || world.terrainsUsed != before.terrainsUsed ||
                addsCheapTerrain(world, world.surfaces[change.after].get(), added))
                world.landmarks.reset();
        }
        auto data = std::make_shared<SurfaceData>(*world.costTable);
        supply(change, world.costTable == before.costTable ? world.surfaces[change.after].get() : nullptr, *data);
        world.surfaces.edit(change.after) = std::move(data);
    }
    if (!keepsSeams)
        world.renewSeams();
}

} // namespace waywright::detail
