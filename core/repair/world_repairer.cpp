#include "world_repairer.h"

#include <waywright/repair/world_update.h>

namespace waywright::detail {
namespace {

using SharedBake = std::shared_ptr<const BakedSurface>;

/// Whether the map has more terrains or agent types, while the rules for the ground that it had are the same.
bool onlyExtendsRules(const Map& before, const Map& after) {
    const auto startsWith = [](const auto& list, const auto& start) {
        return list.size() >= start.size() && std::equal(start.begin(), start.end(), list.begin());
    };
    return (after.terrains.size() > before.terrains.size() || after.agentTypes.size() > before.agentTypes.size()) &&
           startsWith(after.terrains, before.terrains) && startsWith(after.agentTypes, before.agentTypes) &&
           indexOfId(after.terrains, before.slopeTerrain) == indexOfId(before.terrains, before.slopeTerrain);
}

/// A window costs about as much as building 25 triangles, or reading 5,000 cells.
bool isQuickerToBuild(const Surface& surface, const BakedSurface& old, std::size_t windows) {
    const std::size_t triangles =
        old.mesh->triangles.size() + (old.terrainMesh ? old.terrainMesh->triangles.size() : 0);
    return triangles / 25 + static_cast<std::size_t>(surface.cells.width()) * surface.cells.height() / 5000 < windows;
}

} // namespace

SharedBake buildWithOwnTriangulator(const WorldData& world, SurfaceIndex surface, const TerrainSet& usable) {
    return buildSurface(world, surface, usable, ownTriangulator);
}

void WorldRepairer::update(const WorldData& before, WorldData& world, std::span<const SurfaceIndex> posed) {
    if (onlyExtendsRules(before.map, world.map)) {
        const WorldData between = extended(before, world.map);
        Map map = std::move(world.map);
        world = between;
        world.map = std::move(map);
        return update(between, world, posed);
    }
    world.bakeSurface = buildWithOwnTriangulator;
    updateWorld(before, world, posed, [&](const SurfaceChange& change, const SurfaceData* earlier, SurfaceData& data) {
        if (earlier && !change.isWhole)
            return repairMeshes(world, change, *earlier, data);
        caches_.erase(world.map.surfaces[change.after].id);
        buildMeshes(world, change.after, earlier, data);
    });
    if (world.layout != before.layout)
        for (const SurfaceIndex index : ListChange(before.map.surfaces, world.map.surfaces).removed)
            if (const std::string& id = before.map.surfaces[index].id; !world.layout->surfaceIds.find(id))
                caches_.erase(id);
}

/// Returns `before` with the terrains and agent types of `map`. It keeps every mesh and all landmarks.
WorldData WorldRepairer::extended(const WorldData& before, const Map& map) const {
    WorldData world = before;
    world.map.terrains = map.terrains;
    world.map.agentTypes = map.agentTypes;
    world.costTable = std::make_shared<CostTable>(world.map);
    world.bakeSurface = buildWithOwnTriangulator;
    world.renewSeams();
    const std::vector<TerrainSet>& oldSets = before.costTable->terrainSets;
    const std::vector<TerrainSet>& sets = world.costTable->terrainSets;
    for (SurfaceIndex surface = 0; surface < world.surfaces.size(); ++surface) {
        const std::shared_ptr<const SurfaceData>& earlier = before.surfaces[surface];
        auto data = std::make_shared<SurfaceData>(*world.costTable);
        for (std::size_t set = 0; set < sets.size(); ++set)
            for (std::size_t old = 0; old < oldSets.size() && !data->bakes[set].ifBuilt(); ++old)
                if (world.givesSameMeshes(sets[set], oldSets[old]))
                    data->bakes[set].reset({earlier, earlier->bakes[old].ifBuilt()});
        if (buildsAll_)
            buildMeshes(world, surface, nullptr, *data);
        world.surfaces.edit(surface) = std::move(data);
    }
    if (before.landmarks) {
        auto landmarks = std::make_shared<std::vector<Lazy<Landmarks>>>(map.agentTypes.size());
        for (std::size_t type = 0; type < before.landmarks->size(); ++type)
            if (const Landmarks* const built = (*before.landmarks)[type].ifBuilt())
                (*landmarks)[type].reset({before.landmarks, built});
        world.landmarks = std::move(landmarks);
        if (buildsAll_)
            world.buildLandmarksAhead();
    }
    return world;
}

/// Builds the meshes that `data` lacks. Sets that agree on the surface's terrains share theirs.
void WorldRepairer::buildMeshes(const WorldData& world, SurfaceIndex surface, const SurfaceData* earlier,
                                SurfaceData& data) const {
    const std::vector<TerrainSet>& sets = world.costTable->terrainSets;
    std::optional<TerrainSet> present;
    for (std::size_t set = 0; set < sets.size(); ++set) {
        if (data.bakes[set].ifBuilt() || !(buildsAll_ || set == 0 || (earlier && earlier->ownBake(set))))
            continue;
        if (!present && set > 0)
            present = terrainsOf(world.map, {.after = surface, .isWhole = true});
        // The same SurfaceData owns a mesh that is shared, so the second pointer need not.
        for (std::size_t other = 0; present && other < sets.size() && !data.bakes[set].ifBuilt(); ++other)
            if (data.bakes[other].ifBuilt() && ((sets[other] ^ sets[set]) & *present).none())
                data.bakes[set].reset({SharedBake(), data.bakes[other].ifBuilt()});
        if (!data.bakes[set].ifBuilt())
            data.bakes[set].reset(buildWithOwnTriangulator(world, surface, sets[set]));
    }
}

void WorldRepairer::repairMeshes(const WorldData& world, const SurfaceChange& change, const SurfaceData& earlier,
                                 SurfaceData& data) {
    const Surface& surface = world.map.surfaces[change.after];
    const std::optional<std::vector<Box>> boxes = MeshRepairer::boxesToRepair(surface, change.boxes);
    if (!boxes) {
        caches_.erase(surface.id);
        return buildMeshes(world, change.after, &earlier, data);
    }
    SurfaceCache& cache = caches_[surface.id];
    if (!cache.shapes || surface.shapes.size() / 8 > cache.shapesExpected) {
        cache.shapes = indexShapes(surface);
        cache.shapesExpected = surface.shapes.size();
    }
    for (const std::uint32_t slot : change.shapeSlots)
        cache.shapes->set(slot, slot < surface.shapes.size() ? Box::around(surface.shapes[slot].polygon) : Box{});

    // Sets that shared their meshes go on doing so if they agree on every terrain where the surface changed.
    const std::vector<TerrainSet>& sets = world.costTable->terrainSets;
    std::optional<TerrainSet> nearby;
    const auto agreeNearby = [&](std::size_t one, std::size_t other) {
        if (world.givesSameMeshes(sets[one], sets[other]))
            return true;
        if (!nearby) {
            SurfaceChange covered{.after = change.after, .boxes = *boxes};
            for (const Box& box : *boxes)
                cache.shapes->forEachIn(box, [&](std::uint32_t slot) { covered.shapeSlots.push_back(slot); });
            nearby = terrainsOf(world.map, covered);
        }
        return ((sets[one] ^ sets[other]) & *nearby).none();
    };
    // Queries on other threads may still be building some.
    std::vector<const BakedSurface*> olds;
    for (const Lazy<BakedSurface>& bake : earlier.bakes)
        olds.push_back(bake.ifBuilt());
    cache.repairers.resize(sets.size());
    for (std::uint32_t set = 0; set < sets.size(); ++set) {
        std::uint32_t first = 0;
        while (first < set && !(olds[set] && olds[first] == olds[set] && agreeNearby(first, set)))
            ++first;
        std::unique_ptr<MeshRepairer>& repairer = cache.repairers[set];
        if (!olds[set] || first < set) {
            repairer.reset();
            data.bakes[set].reset({SharedBake(), olds[set] ? data.bakes[first].ifBuilt() : nullptr});
            continue;
        }
        SharedBake baked;
        if (!isQuickerToBuild(surface, *olds[set], boxes->size())) {
            if (!repairer)
                repairer = std::make_unique<MeshRepairer>();
            baked = repairer->repair({world, change.after, *cache.shapes, *boxes}, set, *olds[set]);
            rebuildCount_ += baked ? 0 : 1;
        }
        if (!baked) {
            repairer.reset();
            baked = buildWithOwnTriangulator(world, change.after, sets[set]);
        }
        data.bakes[set].reset(std::move(baked));
    }
}

std::optional<std::size_t> WorldRepairer::findShape(const Surface& surface, std::string_view id) {
    IdIndex& slots = caches_[surface.id].shapeSlots;
    if (const auto slot = slots.find(id); slot && *slot < surface.shapes.size() && surface.shapes[*slot].id == id)
        return *slot;
    slots = IdIndex(surface.shapes);
    return slots.find(id);
}

} // namespace waywright::detail
