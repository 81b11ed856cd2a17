#include "../nav/asking.h"
#include "mesh_faults.h"

namespace waywright {

using namespace oracle;
using testing::ElementsAre;
using testing::Gt;

TEST(Bake, LevelsFollowTheHoles) {
    EXPECT_THAT(bake(mapOf({"...", "..."})).mesh(0).stats().levels, ElementsAre(0, 2, 0, 0));
    const MeshStats ring = bake(mapOf({".....", "..#..", "....."})).mesh(0).stats();
    EXPECT_THAT(ring.levels, ElementsAre(0, testing::_, Gt(0U), 0));
    EXPECT_EQ(ring.corridors, 1U);
    const MeshStats pillars = bake(mapOf({".......#.", ".#.#.#.#.", ".......#."})).mesh(0).stats();
    EXPECT_EQ(pillars.levels[3], 4U);
    EXPECT_EQ(pillars.corridors, 6U);
    EXPECT_EQ(pillars.groups, 2U);
}

TEST(Bake, ALoneTriangleIsLevelZero) {
    Map map = mapOf({"###", "###"});
    EXPECT_EQ(bake(map).mesh(0).stats().triangles, 0U);
    EXPECT_EQ(ask(bake(map), between({1, 1}, {2, 1}, 0)).status, PathStatus::Invalid);
    addShape(map.editWorld(), oracle::Ground, {{0.5, 0.5}, {2.5, 0.5}, {0.5, 1.5}});
    EXPECT_THAT(bake(map).mesh(0).stats().levels, ElementsAre(1, 0, 0, 0));
}

TEST(Bake, CornersDrawnOnASlantedEdgeLeaveNoCrack) {
    for (int tenth = 1; tenth < 100; ++tenth) {
        Map map = Map::blank(10, 10);
        const double x = tenth / 10.0;
        addShape(map.editWorld(), Wall, {{0, 0}, {10, 0}, {10, 3}});
        addShape(map.editWorld(), Wall, {{x, x * 0.3}, {5.5, 11}, {4.5, 11}});
        ASSERT_EQ(bake(map).mesh(0).stats().groups, 2U) << x;
    }
}

TEST(Bake, GroundWithAnotherTerrainAllRoundItStaysOpen) {
    EXPECT_THAT(areasByTerrain(bake(mapOf({"===", "=.=", "==="}))), ElementsAre(1, 0, 0, 8, 0, 0, 0, 0));
}

TEST(Bake, RandomMapsGiveSoundMeshesOfTheRightGround) {
    for (int seed = 0; seed < trials(150); ++seed) {
        const Map map = randomTerrain(seed);
        const World world = bake(map);
        for (const std::size_t type : {Pedestrian, Swimmer}) {
            ASSERT_EQ(faultOfMesh(world, 0, type), "") << seed;
            const FreeSpace space(map, 0, type);
            Random random(seed);
            for (int count = 0; count < 100; ++count) {
                const Vec2 point{random.between(-1, 13), random.between(-1, 13)};
                ASSERT_EQ(world.mesh(0, type).triangleAt(point).has_value(), space.isFree(point))
                    << seed << textOf(point);
            }
        }
    }
}

TEST(Bake, TheViewShowsEveryTriangleAndCorridorOnce) {
    const World world = bake(randomObstacles(4, 30));
    const MeshView mesh = world.mesh(0);
    std::size_t triangles = 0;
    std::size_t corridors = 0;
    mesh.forEachTriangle({{-5, -5}, {50, 50}}, [&](const TriangleInfo& triangle) {
        ++triangles;
        EXPECT_LT(triangle.group, mesh.stats().groups);
    });
    mesh.forEachCorridor({{-5, -5}, {50, 50}}, [&](const CorridorInfo& corridor) {
        ++corridors;
        EXPECT_LE(corridor.length, polylineLength(corridor.line));
    });
    EXPECT_EQ(triangles, mesh.stats().triangles);
    EXPECT_EQ(corridors, mesh.stats().corridors);
}

} // namespace waywright
