#include "cgal_triangulator.h"

#include <waywright/bake/bake.h>
#include <waywright/repair/world_update.h>

namespace waywright {
namespace {

std::shared_ptr<const detail::BakedSurface> buildWithCgal(const detail::WorldData& world, SurfaceIndex surface,
                                                          const detail::TerrainSet& usable) {
    return detail::buildSurface(world, surface, usable, {detail::cgal::overlay, detail::cgal::triangulate});
}

} // namespace

World bakeOnDemand(const Map& map) {
    auto world = detail::WorldData::of(map);
    world->bakeSurface = buildWithCgal;
    for (SurfaceIndex surface = 0; surface < map.surfaces.size(); ++surface) {
        world->surfaces.push_back(std::make_shared<detail::SurfaceData>(*world->costTable));
        addUsedTerrains(*world, detail::terrainsOf(map, {.after = surface, .isWhole = true}));
    }
    return World(std::move(world));
}

World bake(const Map& map) {
    World world = bakeOnDemand(map);
    const detail::WorldData& data = world.data();
    for (SurfaceIndex surface = 0; surface < map.surfaces.size(); ++surface)
        data.baked(surface, data.costTable->byType.front());
    data.weldAhead();
    data.buildLandmarksAhead();
    return world;
}

World rebake(const World& before, const Map& map) {
    auto world = std::make_shared<detail::WorldData>(before.data());
    world->map = map;
    world->bakeSurface = buildWithCgal;
    updateWorld(before.data(), *world, {}, [](const auto&, const auto*, auto&) {});
    return World(std::move(world));
}

} // namespace waywright
