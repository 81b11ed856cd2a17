#include "../nav/asking.h"
#include "mesh_faults.h"
#include "oracles/random_edits.h"

#include <waywright/navmesh/nav_file.h>
#include <waywright/runtime/game_world.h>

namespace waywright {
namespace {

constexpr int cellsAcross = 14;

void expectSameGround(const World& edited, const World& fresh, std::size_t type, Random& random) {
    ASSERT_EQ(faultOfMesh(edited, 0, type), "");
    ASSERT_THAT(areasByTerrain(edited, 0, type),
                testing::Pointwise(testing::DoubleNear(1e-4), areasByTerrain(fresh, 0, type)));
    for (const PathMode mode : {PathMode::Exists, PathMode::Exists, PathMode::Shortest}) {
        const auto anyPoint = [&] { return Vec2{random.between(0, cellsAcross), random.between(0, cellsAcross)}; };
        PathQuery query = between(anyPoint(), anyPoint(), random.chance(0.3) ? 0.001 : random.between(0.01, 0.6), mode);
        query.who.agent = fresh.map().agentTypes[type].id;
        // With even costs the shortest path is exact, so that any difference is the mesh's.
        for (const Terrain& terrain : fresh.map().terrains)
            query.who.costs.push_back({terrain.id, 1});
        query.corridorWidth = 0;
        const Path ours = ask(edited, query);
        const Path theirs = ask(fresh, query);
        SCOPED_TRACE(describe(0, query));
        ASSERT_EQ(ours.status, theirs.status);
        if (ours.status == PathStatus::Found) {
            ASSERT_NEAR(ours.cost, theirs.cost, ours.proved && theirs.proved ? 1e-4 : 0.03 * theirs.cost);
        }
        if (ours.status == PathStatus::Partial && theirs.reason.kind == ReasonKind::TooNarrow) {
            ASSERT_NEAR(ours.reason.maxRadius, theirs.reason.maxRadius, 1e-5);
        }
    }
}

class DegenerateEdits : public testing::TestWithParam<int> {};

/// The four parts make 100,000 edits with WAYWRIGHT_TRIALS=50.
TEST_P(DegenerateEdits, AnswerAsAFreshCgalBakeDoes) {
    constexpr int editsOnOneMap = 125;
    constexpr std::array makers{oracle::randomObstacles, oracle::randomTerrain, oracle::randomCliffs,
                                oracle::randomCliffsAndTerrain};
    int edits = 0;
    std::uint64_t rebuilds = 0;
    for (int seed = 0; seed < oracle::trials(4) && !HasFailure(); ++seed) {
        const World start = bake(makers[GetParam()](seed, cellsAcross));
        GameWorld game = *GameWorld::fromBytes(detail::encodeNavFile(start.data()));
        oracle::Dice dice(4 * seed + GetParam());
        Random random(~seed);
        for (int step = 0; step < editsOnOneMap && !HasFailure();) {
            SCOPED_TRACE("seed " + std::to_string(seed) + " step " + std::to_string(step));
            if (!oracle::editGroundAtRandom(game, World(game.snapshot()), dice))
                continue;
            const std::size_t type = ++step % 2 == 0 ? 0 : random.below(6);
            expectSameGround(game.snapshot(), bakeOnDemand(game.snapshot().map()), type, random);
            ++edits;
        }
        rebuilds += game.rebuildCount();
    }
    RecordProperty("edits", edits);
    RecordProperty("rebuilds", static_cast<int>(rebuilds));
    EXPECT_LT(rebuilds, edits / 20) << "edits should be repaired, not baked again";
}

INSTANTIATE_TEST_SUITE_P(Maps, DegenerateEdits, testing::Range(0, 4));

} // namespace
} // namespace waywright
