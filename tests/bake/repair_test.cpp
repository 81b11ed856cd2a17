#include "../nav/asking.h"
#include "mesh_faults.h"

#include <waywright/bake/live_world.h>
#include <waywright/navmesh/world_data.h>

namespace waywright {
namespace {

using namespace oracle;

constexpr int side = 24;

void editAtRandom(Map& map, Random& random, bool onLattice, bool withTerrain) {
    Surface& world = map.editWorld();
    const Vec2 centre{random.between(0, side), random.between(0, side)};
    const auto terrain = static_cast<TerrainIndex>(random.chance(0.6) ? Wall : withTerrain ? random.below(7) : 0);
    const int kind = random.below(world.shapes.empty() ? 3 : 6);
    const std::size_t shape = random.below(static_cast<int>(world.shapes.size()));
    if (kind == 0) {
        for (int count = 1 + random.below(6); count > 0; --count)
            if (const Cell cell = cellAt(centre + Vec2{random.between(-2, 2), random.between(-2, 2)}, 1);
                world.cells.contains(cell))
                world.cells.set(cell, terrain);
    } else if (kind == 1) {
        addShape(world, terrain, randomPolygon(random, centre, 3, onLattice));
    } else if (kind == 2 && map.surfaces.size() > 2) {
        map.surfaces.erase(1);
    } else if (kind == 2) {
        const Pose pose =
            onLattice ? Pose{{std::round(centre.x), std::round(centre.y)}} : Pose{centre, random.between(0, 360)};
        map.surfaces.push_back({"lot" + std::to_string(random.next()), SurfaceKind::Lot, "world", pose, 1, {3, 2}});
    } else if (kind == 3) {
        world.shapes.erase(shape);
    } else {
        const Vec2 shift = onLattice ? Vec2{random.below(3) - 1.0, random.below(3) - 1.0}
                                     : Vec2{random.between(-1, 1), random.between(-1, 1)};
        world.shapes.edit(shape).polygon = Transform({shift}).apply(world.shapes[shape].polygon);
    }
}

void expectSameAnswers(const World& live, const World& fresh, std::size_t type, Random& random) {
    ASSERT_EQ(faultOfMesh(live, 0, type), "");
    EXPECT_THAT(areasByTerrain(live, 0, type),
                testing::Pointwise(testing::DoubleNear(1e-5), areasByTerrain(fresh, 0, type)));
    EXPECT_EQ(live.mesh(0, type).stats().groups, fresh.mesh(0, type).stats().groups);
    EXPECT_EQ(live.mesh(0, type).stats().levels[3], fresh.mesh(0, type).stats().levels[3]);
    for (int count = 0; count < 12 && type == Pedestrian; ++count) {
        const auto anyPoint = [&] { return Vec2{random.between(0, side), random.between(0, side)}; };
        PathQuery query =
            between(anyPoint(), anyPoint(), count % 3 == 0 ? 0 : random.between(0, 1), PathMode::Shortest);
        query.corridorWidth = query.budget = 0;
        const Path ours = ask(live, query);
        const Path theirs = ask(fresh, query);
        SCOPED_TRACE(describe(0, query));
        ASSERT_EQ(ours.status, theirs.status);
        EXPECT_NEAR(ours.cost, theirs.cost, ours.proved && theirs.proved ? 1e-5 : 0.1 * theirs.cost);
        if (ours.status == PathStatus::Partial) {
            EXPECT_EQ(ours.reason.kind, theirs.reason.kind);
            EXPECT_NEAR(ours.reason.maxRadius, theirs.reason.maxRadius, 1e-6);
        }
    }
}

} // namespace

/// Edits random maps, and compares each repaired world with a fresh bake for the pedestrian and `otherType`.
void expectRepairsMatchBakes(int seeds, int steps, bool withCliffs, std::size_t otherType) {
    int edits = 0;
    std::uint64_t rebuilds = 0;
    for (int seed = 0; seed < trials(seeds) && !testing::Test::HasFailure(); ++seed) {
        const bool withTerrain = seed % 8 >= 4;
        Map map = withCliffs ? (withTerrain ? randomCliffsAndTerrain : randomCliffs)(seed, side)
                             : (withTerrain ? randomTerrain : randomObstacles)(seed, side);
        LiveWorld live(map);
        Random random(~seed);
        for (int step = 0; step < steps && !testing::Test::HasFailure(); ++step) {
            SCOPED_TRACE("seed " + std::to_string(seed) + " step " + std::to_string(step));
            if (withCliffs && random.chance(0.5))
                sculptAtRandom(map.editWorld(), random, {random.below(side), random.below(side)});
            else
                for (int count = withCliffs ? 1 : 1 + random.below(2); count > 0; --count)
                    editAtRandom(map, random, seed % 2 == 0, withTerrain);
            live.update(map);
            ++edits;
            const World fresh = bake(map);
            for (const std::size_t type : {std::size_t{Pedestrian}, otherType})
                expectSameAnswers(live.snapshot(), fresh, type, random);
        }
        rebuilds += live.rebuildCount();
    }
    EXPECT_GT(edits, 100);
    EXPECT_LT(rebuilds, edits * 0.01) << "edits should be repaired, not baked again";
}

TEST(Repair, RandomEditsAnswerAsAFreshBakeDoes) {
    expectRepairsMatchBakes(24, 25, false, Swimmer);
}

TEST(Repair, CliffsComeAndGoAsInAFreshBake) {
    expectRepairsMatchBakes(12, 20, true, Climber);
}

TEST(Repair, OldSnapshotsStayAsTheyWere) {
    Map map = randomObstacles(1, side);
    LiveWorld live(map);
    Random random(5);
    std::vector<World> kept;
    for (int step = 0; step < 60; ++step) {
        editAtRandom(map, random, false, false);
        live.update(map);
        if (random.chance(0.3))
            kept.push_back(live.snapshot());
    }
    for (const World& world : kept)
        expectSameAnswers(world, bake(world.map()), Pedestrian, random);
}

TEST(Repair, AMovingShapeLeavesNothingBehind) {
    Map map = randomObstacles(3, side);
    addShape(map.editWorld(), Wall, cornersOf({{1, 1}, {2, 2}}));
    const Map start = map;
    LiveWorld live(map);
    const MeshStats before = live.snapshot().mesh(0).stats();
    Random random(1);
    for (int step = 0; step < 1500; ++step) {
        const Vec2 centre{random.between(0, side), random.between(0, side)};
        map.editWorld().shapes.edit(start.world().shapes.size() - 1).polygon = randomPolygon(random, centre, 2, false);
        live.update(map);
    }
    live.update(start);
    EXPECT_NEAR(live.snapshot().mesh(0).stats().triangles, before.triangles, before.triangles * 0.02);
}

} // namespace waywright
