#include "measure.h"
#include "oracles/random_maps.h"
#include "suites.h"

#include <waywright/bake/bake.h>
#include <waywright/nav/navigator.h>
#include <waywright/navmesh/world_data.h>

namespace waywright::bench {
namespace {

void measureSeams(const std::string& name, const Map& whole) {
    const Map cut = oracle::cutIntoLots(whole, 0);
    const World wholeWorld = bake(whole);
    const World cutWorld = bake(cut);
    Navigator navigator;
    Path path;
    std::vector<PathQuery> queries;
    for (Random random(1); queries.size() < 300;) {
        const Vec2 size = whole.world().gridBounds().size();
        const auto anywhere = [&] { return Place::inWorld({random.between(0, size.x), random.between(0, size.y)}); };
        if (const PathQuery query{anywhere(), anywhere()};
            navigator.findPath(wholeWorld, query, path) && path.status == PathStatus::Found)
            queries.push_back(query);
    }
    const auto askAll = [&](const World& world) {
        for (const PathQuery& query : queries)
            (void)navigator.findPath(world, query, path);
    };
    const auto bakeMeshes = [&] {
        World world = bakeOnDemand(cut);
        for (SurfaceIndex surface = 0; surface < cut.surfaces.size(); ++surface)
            (void)world.mesh(surface);
        return world;
    };
    const std::vector<double> seconds = race(
        {[&] { askAll(wholeWorld); }, [&] { askAll(cutWorld); }, bakeMeshes, [&] { bakeMeshes().data().weldAhead(); }},
        5);
    const double microseconds = 1e6 / static_cast<double>(queries.size());
    printRow({name, std::to_string(wholeWorld.mesh(0).stats().triangles), rounded(seconds[0] * microseconds),
              rounded(seconds[1] * microseconds), rounded(1000 * seconds[2]),
              rounded(1000 * (seconds[3] - seconds[2]))});
}

void runSeams(const std::vector<BenchMap>& /*maps*/) {
    printHead("The default query on one surface, and on the same ground cut into five",
              {"Ground", "Triangles", "One surface, µs", "Five, µs", "Bake, ms", "Weld, ms"});
    measureSeams("walls", oracle::randomObstacles(0, 96));
    measureSeams("walls and terrains", oracle::randomTerrain(0, 96));
}

const Suite seamsSuite("seams", "paths across seams, beside the same ground as one surface", runSeams);

} // namespace
} // namespace waywright::bench
