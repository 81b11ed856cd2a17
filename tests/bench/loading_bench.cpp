#include "measure.h"
#include "oracles/town.h"
#include "suites.h"

#include <waywright/bake/bake.h>
#include <waywright/navmesh/nav_file.h>
#include <waywright/runtime/game_world.h>

namespace waywright::bench {
namespace {

void measureLoading(const std::string& name, const Map& map) {
    const std::string file = detail::encodeNavFile(bake(map).data());
    // A bake leaves the meshes of other agent types for when they are asked for, but a file holds them all.
    const auto bakeAll = [&] {
        const World world = bake(map);
        for (SurfaceIndex surface = 0; surface < map.surfaces.size(); ++surface)
            for (std::size_t type = 0; type < map.agentTypes.size(); ++type)
                (void)world.mesh(surface, type);
    };
    const auto load = [&] { requireSuccess(GameWorld::fromBytes(file)); };
    const std::vector<double> seconds = race({[&] { (void)bake(map); }, bakeAll, load});
    printRow({name, rounded(static_cast<double>(file.size()) / 1000), rounded(1000 * seconds[0]),
              rounded(1000 * seconds[1]), rounded(1000 * seconds[2]), times(seconds[1] / seconds[2])});
}

void runLoading(const std::vector<BenchMap>& maps) {
    printHead("Loading a .wwnav from memory, beside baking its map",
              {"Map", "File, kB", "Bake one type, ms", "Bake all types, ms", "Load, ms", "Speed over baking all"});
    for (const BenchMap& subject : maps)
        measureLoading(subject.name, subject.map);
    measureLoading("town", oracle::Town(10).map);
}

const Suite loadingSuite("loading", "loading a .wwnav, beside a bake", runLoading);

} // namespace
} // namespace waywright::bench
