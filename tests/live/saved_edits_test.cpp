#include "nav/asking.h"
#include "oracles/random_edits.h"
#include "oracles/town.h"
#include "runtime/packed.h"
#include "support/results.h"
#include "support/small_town.h"

#include <waywright/runtime/game_world.h>

#include <fstream>

namespace waywright {
namespace {

using testing::HasSubstr;

std::string sampleFile(const std::string& name) {
    std::ostringstream bytes;
    bytes << std::ifstream(WAYWRIGHT_SOURCE_DIR "/tests/" + name, std::ios::binary).rdbuf();
    return bytes.str();
}

/// The original is queried all along, which builds indices and fills caches. Its twin is loaded from a save now and
/// then, into a world that is new or has other edits.
void expectToRunOnIdentically(const std::string& file, int seed, int steps) {
    GameWorld original = valueOf(GameWorld::fromBytes(file));
    GameWorld twin = valueOf(GameWorld::fromBytes(file));
    oracle::Dice dice(seed);
    Random random(seed);
    for (int step = 0; step < steps && !testing::Test::HasFailure(); ++step) {
        SCOPED_TRACE("seed " + std::to_string(seed) + " step " + std::to_string(step));
        if (random.chance(0.2)) {
            oracle::Dice other(random.next());
            if (random.chance(0.3))
                twin = valueOf(GameWorld::fromBytes(file));
            (void)oracle::editAnythingAtRandom(twin, World(twin.snapshot()), other);
            ASSERT_EQ(refusalOf(twin.loadEdits(original.saveEdits())), "accepted");
        } else {
            oracle::Dice same = dice;
            ASSERT_EQ(refusalOf(oracle::editAnythingAtRandom(original, World(original.snapshot()), dice)),
                      refusalOf(oracle::editAnythingAtRandom(twin, World(twin.snapshot()), same)));
        }
        ASSERT_TRUE(original.snapshot().map() == twin.snapshot().map());
        ASSERT_EQ(oracle::trianglesOf(original.snapshot()), oracle::trianglesOf(twin.snapshot()));
        oracle::answersOf(original.snapshot(), random.next(), 4);
        ASSERT_EQ(oracle::answersOf(original.snapshot(), step, 4), oracle::answersOf(twin.snapshot(), step, 4));
    }
}

TEST(SavedEdits, ALoadedWorldRunsOnIdentically) {
    for (int seed = 0; seed < oracle::trials(6) && !HasFailure(); ++seed) {
        const Map map = seed % 3 == 0   ? smallTown()
                        : seed % 3 == 1 ? oracle::randomCliffsAndTerrain(seed, 14)
                                        : oracle::cutIntoLots(oracle::randomTerrain(seed, 16), seed);
        expectToRunOnIdentically(packed(map), seed, 60);
    }
}

TEST(SavedEdits, SoDoesOneWithARoadmap) {
    const std::string file = packed(oracle::Town(2).map);
    ASSERT_TRUE(valueOf(GameWorld::fromBytes(file)).snapshot().data().landmarksOf(0)->roadmap());
    for (int seed = 0; seed < oracle::trials(1) && !HasFailure(); ++seed)
        expectToRunOnIdentically(file, seed, 60);
}

TEST(SavedEdits, SoDoesOneFromAFileOfAnyVersion) {
    for (const std::string version : {"1", "1-cliffs", "2", "3"})
        for (int seed = 0; seed < oracle::trials(1) && !HasFailure(); ++seed)
            expectToRunOnIdentically(sampleFile("runtime/samples/version-" + version + ".wwnav"), seed, 30);
}

TEST(SavedEdits, SettledLandmarksSurviveAndSoDoesTheirAbsence) {
    const std::string file = packed(oracle::Town(2).map);
    GameWorld game = valueOf(GameWorld::fromBytes(file));
    const auto expectSameSearches = [&] {
        GameWorld loaded = valueOf(GameWorld::fromBytes(file));
        ASSERT_EQ(refusalOf(loaded.loadEdits(game.saveEdits())), "accepted");
        EXPECT_EQ(oracle::answersOf(loaded.snapshot(), 1, 40), oracle::answersOf(game.snapshot(), 1, 40));
    };
    ASSERT_TRUE(game.addShape("", "cart", "wall", cornersOf({{30, 30}, {31, 32}})));
    expectSameSearches();
    ASSERT_TRUE(game.paint("", {0, 28, 40, 31}, "shallow-water"));
    const std::string unsettled = oracle::answersOf(game.snapshot(), 1, 40);
    expectSameSearches();
    game.settle(/*onDemand=*/true);
    EXPECT_NE(oracle::answersOf(game.snapshot(), 1, 40), unsettled);
    ASSERT_TRUE(game.removeShape("", "cart"));
    ASSERT_TRUE(game.addAgentType({"ogre", 0.6, 1, {"walk"}}));
    expectSameSearches();
}

TEST(SavedEdits, TheirSizeDoesNotGrowWithTheNumberOfEdits) {
    GameWorld game = valueOf(GameWorld::fromBytes(packed(oracle::randomObstacles(1, 24))));
    EXPECT_LT(game.saveEdits().size(), 32U);
    ASSERT_TRUE(game.addShape("", "cart", "wall", cornersOf({{1, 1}, {2, 2}})));
    Random random(1);
    const auto sizeAfter = [&](int moves) {
        while (moves-- > 0) {
            const Vec2 at{random.between(0, 22), random.between(0, 22)};
            requireSuccess(game.moveShape("", "cart", cornersOf({at, at + Vec2{2, 1}})));
        }
        return static_cast<double>(game.saveEdits().size());
    };
    const double early = sizeAfter(100);
    EXPECT_LT(sizeAfter(2000), 1.1 * early);
}

TEST(SavedEdits, TheSampleOfVersion1Opens) {
    GameWorld game = valueOf(GameWorld::fromBytes(sampleFile("live/samples/yard.wwnav")));
    ASSERT_EQ(refusalOf(game.loadEdits(sampleFile("live/samples/version-1.edits"))), "accepted");
    const Map& map = game.snapshot().map();
    EXPECT_EQ(map.world().shapes.back().id, "cart");
    EXPECT_EQ(map.portals[0].keyHolders, std::vector<std::string>{"guard"});
    EXPECT_EQ(game.snapshot().findAgentType("guard"), map.agentTypes.size() - 1);
    const PathQuery query{.from = Place::inWorld({1, 1}), .to = {"hut-2", {1, 1}}, .who = {"guard"}};
    EXPECT_EQ(ask(game.snapshot(), query).status, PathStatus::Found);
    EXPECT_NEAR(ask(game.snapshot(), query).cost, ask(bake(map), query).cost, 1e-6);
}

TEST(SavedEdits, DamageThatIsAcceptedLeavesAWorldThatCanBeQueriedAndEdited) {
    GameWorld game = valueOf(GameWorld::fromBytes(sampleFile("live/samples/yard.wwnav")));
    const std::string saved = sampleFile("live/samples/version-1.edits");
    oracle::Dice dice(1);
    Random random(1);
    int refused = 0;
    int edited = 0;
    for (int trial = 0; trial < oracle::trials(400); ++trial) {
        std::string damaged = saved;
        damaged[random.below(static_cast<int>(saved.size()))] ^= static_cast<char>(1 << random.below(8));
        if (!game.loadEdits(damaged)) {
            ++refused;
            continue;
        }
        for (int count = 0; count < 3; ++count)
            edited += oracle::editGroundAtRandom(game, World(game.snapshot()), dice) ? 1 : 0;
        oracle::answersOf(game.snapshot(), trial, 2);
    }
    EXPECT_GT(refused, oracle::trials(100));
    EXPECT_GT(edited, oracle::trials(100));
}

TEST(SavedEdits, ARefusalSaysWhyAndChangesNothing) {
    GameWorld game = valueOf(GameWorld::fromBytes(packed(smallTown())));
    ASSERT_TRUE(game.paint("", {1, 1, 3, 3}, "wall"));
    const std::string saved = game.saveEdits();
    const World before = game.snapshot();
    EXPECT_THAT(refusalOf(game.loadEdits(valueOf(GameWorld::fromBytes(packed(Map::blank(30, 10)))).saveEdits())),
                HasSubstr("different .wwnav"));
    EXPECT_THAT(refusalOf(game.loadEdits("\x02" + saved.substr(1))), HasSubstr("newer"));
    EXPECT_THAT(refusalOf(game.loadEdits(saved + " ")), HasSubstr("damaged"));
    for (std::size_t size = 0; size < saved.size(); ++size)
        ASSERT_THAT(refusalOf(game.loadEdits(saved.substr(0, size))), HasSubstr("damaged")) << size;
    EXPECT_EQ(&game.snapshot().data(), &before.data());
}

TEST(GameEdits, CopiesOfAWorldGoTheirOwnWays) {
    GameWorld first = valueOf(GameWorld::fromBytes(packed(oracle::randomTerrain(1, 16))));
    oracle::Dice dice(1);
    const auto editTwenty = [](GameWorld& game, oracle::Dice& source) {
        for (int count = 0; count < 20; ++count)
            (void)oracle::editGroundAtRandom(game, World(game.snapshot()), source);
    };
    editTwenty(first, dice);
    GameWorld second = first;
    const std::string atCopy = oracle::trianglesOf(second.snapshot());
    oracle::Dice same = dice;
    editTwenty(first, dice);
    EXPECT_EQ(oracle::trianglesOf(second.snapshot()), atCopy);
    editTwenty(second, same);
    EXPECT_EQ(oracle::trianglesOf(second.snapshot()), oracle::trianglesOf(first.snapshot()));
}

} // namespace
} // namespace waywright
