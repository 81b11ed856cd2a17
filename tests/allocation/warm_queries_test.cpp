#include "counting_new.h"
#include "nav/asking.h"
#include "support/small_town.h"

namespace waywright {
namespace {

TEST(WarmQueries, AllocateNothing) {
    for (const Map& map : {oracle::randomObstacles(3, 20), oracle::randomTerrain(1, 20), smallTown(),
                           oracle::randomCliffs(1, 20), oracle::cutIntoLots(oracle::randomTerrain(2, 20), 1)}) {
        const World world = bake(map);
        Navigator navigator;
        Path path;
        Path sliced;
        Slide slide;
        PathQuery query;
        const std::array<std::vector<TerrainCost>, 3> costs{{{}, {{"street", 0.2}}, {{"footpath", infinity}}}};
        int answered = 0;
        const auto allocationsOfARound = [&] {
            Random random(1);
            const std::size_t before = allocationsSoFar();
            for (int count = 0; count < 200; ++count) {
                const auto anywhere = [&] { return Vec2{random.between(0, 20), random.between(0, 10)}; };
                query.from.at = anywhere();
                query.to.at = anywhere();
                query.who.radius = count % 3 * 0.2;
                query.who.costs = costs[count / 12 % 3];
                query.mode = static_cast<PathMode>(count % 4);
                const Location here{0, query.from.at};
                const bool isBegun = static_cast<bool>(navigator.beginPath(world, query, sliced));
                while (!navigator.continuePath(7))
                    continue;
                answered += isBegun && navigator.findPath(world, query, path) &&
                            navigator.nearestPoint(world, query.who, here) &&
                            navigator.raycast(world, query.who, here, query.to.at) &&
                            navigator.slide(world, query.who, here, query.to.at, slide) &&
                            navigator.nearestWall(world, query.who, here) &&
                            navigator.randomPoint(world, query.who, here, 1);
            }
            return allocationsSoFar() - before;
        };
        EXPECT_GT(allocationsOfARound(), 0U);
        // Buffers are swapped, so each must have met the largest job.
        for (int round = 0; round < 3; ++round)
            allocationsOfARound();
        EXPECT_EQ(allocationsOfARound(), 0U);
        EXPECT_EQ(answered, 1000);
    }
}

} // namespace
} // namespace waywright
