#include "oracles/random_maps.h"
#include "runtime/packed.h"
#include "support/busy_town.h"
#include "support/results.h"

#include <waywright/bake/live_world.h>
#include <waywright/base/random.h>
#include <waywright/crowd/crowd.h>
#include <waywright/formats/files.h>
#include <waywright/formats/map_file.h>
#include <waywright/nav/navigator.h>
#include <waywright/navmesh/checksum.h>
#include <waywright/runtime/game_world.h>

#include <gmock/gmock.h>

#include <cstring>
#include <fstream>
#include <random>

namespace waywright {
namespace {

using testing::HasSubstr;

Map example(const std::string& name) {
    return loadMap(WAYWRIGHT_SOURCE_DIR "/maps/" + name + ".wwmap")->map;
}

/// Without `isExact`, a fast path need only cost about the same, since the two worlds may have prepared different
/// things.
void expectSameAnswers(const World& expected, const World& actual, int queries, bool isExact = true) {
    std::mt19937 random(7);
    const Vec2 size = expected.map().world().gridBounds().size();
    const auto place = [&] {
        return Place::inWorld({size.x * (random() % 1000) / 1000.0, size.y * (random() % 1000) / 1000.0});
    };
    Navigator navigator;
    Path one;
    Path other;
    for (int index = 0; index < queries; ++index) {
        const auto& types = expected.map().agentTypes;
        const PathQuery query{.from = place(),
                              .to = place(),
                              .who = {types[index % 2 == 0 ? 0 : random() % types.size()].id},
                              .mode = static_cast<PathMode>(index / 2 % 4),
                              .snap = 3,
                              .time = index * 1.0};
        ASSERT_TRUE(navigator.findPath(expected, query, one));
        ASSERT_TRUE(navigator.findPath(actual, query, other));
        if (!isExact && one.status == other.status && query.mode <= PathMode::Shortest) {
            ASSERT_NEAR(one.cost, other.cost, (query.mode == PathMode::Fast ? 0.03 : 0.002) * one.cost) << index;
            continue;
        }
        ASSERT_EQ(std::tuple(one.status, one.cost, one.legs.size()),
                  std::tuple(other.status, other.cost, other.legs.size()))
            << index;
        for (std::size_t leg = 0; leg < one.legs.size(); ++leg)
            ASSERT_EQ(std::tie(one.legs[leg].points, one.legs[leg].left),
                      std::tie(other.legs[leg].points, other.legs[leg].left));
        if (one.status == PathStatus::Partial) {
            EXPECT_EQ(one.reason.message, other.reason.message);
        }
    }
}

std::string refusalOf(std::string_view bytes) {
    return waywright::refusalOf(GameWorld::fromBytes(bytes));
}

TEST(GameWorld, WeldsSeamsAgainAsLocksChangeAndObjectsDock) {
    Map map = oracle::cutIntoLots(oracle::randomTerrain(4, 16), 1);
    oracle::addShape(map.editWorld(), oracle::Ground, cornersOf({{15, 7}, {16, 10}}));
    map.surfaces.push_back(blankSurface("raft", SurfaceKind::Object, "world", {{20, 0}}, {4, 16}));
    map.portals.push_back(
        {.id = "plank", .from = {"world", {{16, 0}, {16, 16}}}, .to = {"raft", {{0, 0}, {0, 16}}}, .maxGap = 0.2});
    LiveWorld live(map);
    GameWorld game = *GameWorld::fromBytes(packed(map));
    expectSameAnswers(live.snapshot(), game.snapshot(), 60);
    ASSERT_TRUE(live.setLocks("seam4", {"pedestrian"}) && game.setLocks("seam4", {"pedestrian"}));
    expectSameAnswers(live.snapshot(), game.snapshot(), 60);

    Navigator navigator;
    const auto reachesLand = [&] {
        return navigator.raycast(game.snapshot(), {.radius = 0}, {5, {1, 8.5}}, {-0.2, 8.5})->surface == 0;
    };
    EXPECT_FALSE(reachesLand());
    ASSERT_TRUE(game.setPose("raft", {{16.1, 0}}));
    EXPECT_TRUE(reachesLand());
    ASSERT_TRUE(game.setPose("raft", {{16.5, 0}}));
    EXPECT_FALSE(reachesLand());
}

TEST(GameWorld, AnswersAsTheBakedMapDoes) {
    std::vector<Map> maps{example("harbour-town"), example("dungeon"), example("market-day"), smallTown(),
                          Map::blank(1, 1)};
    for (int seed = 0; seed < 6; ++seed)
        maps.insert(maps.end(), {oracle::randomObstacles(seed), oracle::randomTerrain(seed), oracle::randomCliffs(seed),
                                 oracle::randomCliffsAndTerrain(seed)});
    for (Map& map : maps) {
        const auto loaded = valueOf(GameWorld::fromBytes(packed(map)));
        map.checks.clear();
        EXPECT_EQ(mapText(loaded.snapshot().map()), mapText(map));
        expectSameAnswers(bake(map), loaded.snapshot(), 48);
    }
}

TEST(GameWorld, RunsTheSameCrowds) {
    const Map map = example("market-day");
    for (const SolverKind solver : {SolverKind::Grid, SolverKind::Mesh}) {
        Crowd expected = *Crowd::create(bake(map), {.solver = solver});
        Crowd actual = *Crowd::create(GameWorld::fromBytes(packed(map))->snapshot(), {.solver = solver});
        expected.advanceSteps(60);
        actual.advanceSteps(60);
        EXPECT_GT(actual.stats().effort.length, 0);
        EXPECT_TRUE(std::ranges::equal(expected.agents(), actual.agents()));
    }
}

TEST(GameWorld, PosesAndLocksActAsInALiveWorld) {
    const Map map = example("harbour-town");
    GameWorld game = *GameWorld::fromBytes(packed(map));
    LiveWorld live(map);
    int posed = 0;
    for (const Surface& surface : map.surfaces)
        if (const Pose pose{surface.pose.position + Vec2{0.5, 2}, 10, 0};
            surface.kind == SurfaceKind::Object && !surface.solid) {
            ASSERT_TRUE(game.setPose(surface.id, pose) && live.setPose(surface.id, pose));
            ++posed;
        }
    ASSERT_GT(posed, 0);
    ASSERT_TRUE(game.setLocks(map.portals[0].id, {map.agentTypes[0].id}) &&
                live.setLocks(map.portals[0].id, {map.agentTypes[0].id}));
    live.settle();
    expectSameAnswers(live.snapshot(), game.snapshot(), 80, /*isExact=*/false);
    EXPECT_THAT(game.setLocks(map.portals[0].id, {"nobody"}).error().message(), HasSubstr("nobody"));
    EXPECT_THAT(game.setPose("world", {}).error().message(), HasSubstr("no object"));
}

TEST(GameWorld, CanBeRebakedAfterAnEdit) {
    Map map = smallTown();
    const World loaded = GameWorld::fromBytes(packed(map))->snapshot();
    map.editWorld().cells.set({2, 2}, 1);
    expectSameAnswers(bake(map), rebake(loaded, map), 24);
}

TEST(NavFile, NamesWhatIsWrongWithAFile) {
    const std::string file = packed(smallTown());
    EXPECT_EQ(detail::checksumOf("123456789"), 0xcbf43926U);
    EXPECT_THAT(refusalOf(""), HasSubstr("empty"));
    EXPECT_THAT(refusalOf("{}"), HasSubstr("not a .wwnav"));
    EXPECT_THAT(refusalOf(file.substr(0, file.size() / 2)), HasSubstr("cut short"));
    EXPECT_THAT(refusalOf(std::string(file).replace(8, 1, 1, static_cast<char>(detail::navFileVersion + 1))),
                HasSubstr("newer"));
    EXPECT_THAT(GameWorld::load("no/such.wwnav").error().message(), HasSubstr("no/such.wwnav: cannot be read"));
    for (std::size_t index = 0; index < file.size(); ++index) {
        std::string changed = file;
        changed[index] ^= 4;
        ASSERT_NE(refusalOf(changed), "accepted") << index;
    }
}

TEST(NavFile, ChecksItsContentsUnderAMatchingChecksum) {
    const std::string contents = packed(oracle::randomCliffs(1)).substr(24);
    std::mt19937 random(1);
    int refused = 0;
    for (int trial = 0; trial < 3000; ++trial) {
        std::string changed = contents;
        changed[random() % changed.size()] ^= static_cast<char>(1 << random() % 8);
        refused += GameWorld::fromBytes(detail::withNavHeader(changed)) ? 0 : 1;
    }
    EXPECT_GT(refused, 500);
}

TEST(NavFile, OpensTheSampleOfVersion1) {
    const auto loaded = valueOf(GameWorld::load(WAYWRIGHT_SOURCE_DIR "/tests/runtime/samples/version-1.wwnav"));
    const Map map = loadMap(WAYWRIGHT_SOURCE_DIR "/tests/formats/samples/version-1.wwmap")->map;
    EXPECT_EQ(loaded.snapshot().map().portals.size(), map.portals.size());
    EXPECT_EQ(loaded.snapshot().map().world().cells, map.world().cells);
    expectSameAnswers(bake(map), loaded.snapshot(), 32);
}

TEST(NavFile, KeepsHowTheCrowdMoves) {
    EXPECT_EQ(valueOf(GameWorld::fromBytes(packed(busyTown()))).snapshot().map(), busyTown());
}

TEST(NavFile, TakesAFollowDistanceOfOneAndAHalfInAnOldFileForTheDefault) {
    const auto distanceAfterStoring = [](double stored) {
        std::ostringstream bytes;
        bytes << std::ifstream(WAYWRIGHT_SOURCE_DIR "/tests/runtime/samples/version-1.wwnav", std::ios::binary).rdbuf();
        std::string contents = bytes.str().substr(detail::withNavHeader({}).size());
        // The distance follows the first mention of the leader.
        const std::string leader = "player";
        std::memcpy(contents.data() + contents.find(leader) + leader.size(), &stored, sizeof stored);
        const std::string file = detail::withNavHeader(contents).replace(8, 1, 1, '\1');
        const Map map = valueOf(GameWorld::fromBytes(file)).snapshot().map();
        return map.agents[indexOfId(map.agents, "pup").value()].behaviour.value().distance;
    };
    EXPECT_EQ(distanceAfterStoring(2.5), 2.5);
    EXPECT_EQ(distanceAfterStoring(1.5), std::nullopt);
}

/// The sample has streets and crates, so it holds landmarks and a roadmap.
TEST(NavFile, OpensTheSampleOfVersion3) {
    const World loaded =
        valueOf(GameWorld::load(WAYWRIGHT_SOURCE_DIR "/tests/runtime/samples/version-3.wwnav")).snapshot();
    const detail::Landmarks& landmarks = *loaded.data().landmarksOf(0);
    EXPECT_FALSE(landmarks.empty());
    EXPECT_NE(landmarks.roadmap(), nullptr);
    expectSameAnswers(bake(loaded.map()), loaded, 32, /*isExact=*/false);
}

TEST(NavFile, ADamagedRoadmapIsRefusedOrHarmless) {
    const World sound =
        valueOf(GameWorld::load(WAYWRIGHT_SOURCE_DIR "/tests/runtime/samples/version-3.wwnav")).snapshot();
    const std::string contents = packed(sound.map()).substr(detail::withNavHeader({}).size());
    const Vec2 size = sound.map().world().gridBounds().size();
    std::mt19937 random(3);
    const auto place = [&] {
        return Place::inWorld({size.x * (random() % 1000) / 1000.0, size.y * (random() % 1000) / 1000.0});
    };
    Navigator navigator;
    Path path;
    std::array<int, 2> counts{};
    for (int trial = 0; trial < 600; ++trial) {
        std::string damaged = contents;
        damaged[damaged.size() / 4 + random() % (damaged.size() * 3 / 4)] ^= static_cast<char>(1U << random() % 8);
        const auto loaded = GameWorld::fromBytes(detail::withNavHeader(damaged));
        ++counts[loaded ? 1 : 0];
        for (int query = 0; loaded && query < 10; ++query)
            EXPECT_TRUE(navigator.findPath(loaded->snapshot(), {.from = place(), .to = place()}, path));
    }
    EXPECT_THAT(counts, testing::Each(testing::Gt(50)));
}

/// Both samples were baked from terraces.wwmap, each by a release that wrote that version.
TEST(NavFile, OpensTheSamplesWithCliffs) {
    const std::string samples = WAYWRIGHT_SOURCE_DIR "/tests/runtime/samples/";
    Map map = loadMap(samples + "terraces.wwmap")->map;
    const auto second = valueOf(GameWorld::load(samples + "version-2.wwnav"));
    EXPECT_EQ(second.snapshot().map().stepHeight, 0.5);
    EXPECT_EQ(mapText(second.snapshot().map()), mapText(map));
    expectSameAnswers(bake(map), second.snapshot(), 32);

    // Version 1 has no step height, and keeps the meshes that it was baked with, which stop a cell short of a cliff.
    const auto first = valueOf(GameWorld::load(samples + "version-1-cliffs.wwnav"));
    map.stepHeight = Map().stepHeight;
    EXPECT_EQ(mapText(first.snapshot().map()), mapText(map));
    Path path;
    ASSERT_TRUE(Navigator().findPath(first.snapshot(), {Place::inWorld({1.5, 0.5}), Place::inWorld({4.5, 0.5})}, path));
    EXPECT_EQ(path.status, PathStatus::Partial);
    EXPECT_NEAR(path.legs[0].points.back().x, 3.7, 1e-6);
}

} // namespace
} // namespace waywright
