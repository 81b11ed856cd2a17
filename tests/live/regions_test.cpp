#include "nav/asking.h"

#include <waywright/bake/live_world.h>
#include <waywright/navmesh/world_data.h>

#include <map>

namespace waywright {
namespace {

/// The labels must divide the triangles as the index does, which is built from nothing and by another method.
void expectLabelsToMatchTheIndex(const detail::NavMesh& mesh, const detail::RegionLabels& labels) {
    std::map<std::uint32_t, std::uint32_t> labelOf;
    std::map<std::uint32_t, std::uint32_t> regionOf;
    for (detail::TriangleId triangle = 0; triangle < mesh.triangles.size(); ++triangle) {
        if (!mesh.isGround(triangle))
            continue;
        const std::uint32_t region = mesh.connectivity().regionOf(triangle, labels.squaredWidth());
        const std::uint32_t label = labels.regionOf(triangle);
        ASSERT_EQ(labelOf.emplace(region, label).first->second, label);
        ASSERT_EQ(regionOf.emplace(label, region).first->second, region);
    }
}

TEST(RegionProperties, RepairedLabelsMatchAFreshIndex) {
    int compared = 0;
    for (int seed = 0; seed < oracle::trials(8); ++seed) {
        Random random(seed);
        LiveWorld live(seed % 4 == 3 ? oracle::randomCliffs(seed, 30) : oracle::randomObstacles(seed, 30));
        std::vector<World> held;
        for (int step = 0; step < 60 && !HasFailure(); ++step) {
            SCOPED_TRACE("seed " + std::to_string(seed) + " step " + std::to_string(step));
            const Vec2 at{random.between(0, 26), random.between(0, 26)};
            const Cell cell = cellAt(at, 1);
            const std::string id = "added" + std::to_string(random.below(6));
            if (random.chance(0.5))
                (void)live.paint("", {cell.x, cell.y, cell.x + 1 + random.below(4), cell.y + 1},
                                 random.chance(0.6) ? "wall" : "ground");
            else if (!live.removeShape("", id))
                (void)live.addShape("", id, "wall", oracle::randomPolygon(random, at, 6, random.chance(0.5)));
            // Holding some snapshots makes the repair reuse meshes of different ages.
            held.resize(random.below(held.size() + 1), live.snapshot());
            const detail::WorldData& world = held.emplace_back(live.snapshot()).data();
            const detail::NavMesh& mesh = *world.baked(0, world.costTable->byType[0]).mesh;
            for (const detail::RegionLabels& labels : mesh.regions) {
                expectLabelsToMatchTheIndex(mesh, labels);
                ++compared;
            }
            // The next repair labels any radius that has had to use the index.
            if (mesh.isGround(0))
                mesh.regionOf(0, step % 7 == 0 ? 0 : world.map.agentTypes[step % 3].radius);
        }
    }
    EXPECT_GT(compared, oracle::trials(1000));
}

TEST(Regions, AQueryAfterARepairBuildsNoIndex) {
    Map map = Map::blank(60, 60);
    for (int y = 2; y < 60; y += 4)
        for (int x = 2; x < 60; x += 4)
            map.editWorld().cells.set({x, y}, oracle::Wall);
    LiveWorld live(map);
    PathQuery query = between({1, 1}, {59.5, 57}, 0.3, PathMode::Exists);
    for (const auto& [terrain, status] : {std::pair("wall", PathStatus::Unreachable), {"ground", PathStatus::Found}}) {
        ASSERT_TRUE(live.paint("", {0, 32, 60, 33}, terrain));
        const World world = live.snapshot();
        EXPECT_EQ(ask(world, query).status, status);
        EXPECT_FALSE(world.data().baked(0, world.data().costTable->byType[0]).mesh->connectivityIfBuilt());
    }
}

TEST(SharedMeshes, AgentTypesPartWhenATerrainTellsThemApart) {
    LiveWorld live(oracle::randomObstacles(0, 30));
    ASSERT_TRUE(live.paint("", {0, 0, 30, 3}, "ground"));
    const auto shares = [](const World& world) {
        const auto& costs = world.data().costTable->byType;
        return &world.data().baked(0, costs[oracle::Pedestrian]) == &world.data().baked(0, costs[oracle::Swimmer]);
    };
    EXPECT_TRUE(shares(live.snapshot()));
    ASSERT_TRUE(live.paint("", {0, 0, 30, 3}, "deep-water"));
    EXPECT_FALSE(shares(live.snapshot()));
    PathQuery query = between({1, 1.5}, {29, 1.5}, 0.3);
    EXPECT_EQ(ask(live.snapshot(), query).status, PathStatus::Invalid);
    query.who.agent = "swimmer";
    EXPECT_EQ(ask(live.snapshot(), query).status, PathStatus::Found);
}

} // namespace
} // namespace waywright
