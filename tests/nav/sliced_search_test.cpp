#include "asking.h"
#include "oracles/town.h"
#include "support/small_town.h"

namespace waywright {
namespace {

void expectSamePath(const Path& path, const Path& expected) {
    ASSERT_EQ(path.status, expected.status);
    EXPECT_EQ(path.cost, expected.cost);
    EXPECT_EQ(path.steps, expected.steps);
    EXPECT_EQ(path.goal, expected.goal);
    EXPECT_EQ(path.lowerBound, expected.lowerBound);
    if (path.status == PathStatus::Partial) {
        EXPECT_EQ(path.reason.message, expected.reason.message);
    }
    ASSERT_EQ(path.legs.size(), expected.legs.size());
    for (std::size_t leg = 0; leg < path.legs.size(); ++leg) {
        EXPECT_EQ(path.legs[leg].points, expected.legs[leg].points);
        EXPECT_EQ(path.legs[leg].left, expected.legs[leg].left);
    }
}

class SlicedSearch : public testing::Test {
protected:
    /// Abandons the query part of the way through, runs it again in slices, and compares that with findPath().
    void expectSlicesAgree(const World& world, const PathQuery& query) {
        ask(world, query); // The first query may build an index, and take other steps.
        const Path whole = ask(world, query);
        ASSERT_TRUE(navigator.beginPath(world, query, path));
        navigator.continuePath(random.below(static_cast<int>(whole.steps) + 1));
        ASSERT_TRUE(navigator.beginPath(world, query, path));
        for (bool isDone = false; !isDone; ++slices[static_cast<std::size_t>(query.mode)]) {
            const std::int64_t before = navigator.stepsSearched();
            const int budget = 1 + random.below(4);
            isDone = navigator.continuePath(budget);
            ASSERT_LT(navigator.stepsSearched() - before, budget + 64);
            ASSERT_TRUE(isDone || navigator.stepsSearched() - before >= budget);
        }
        expectSamePath(path, whole);
    }

    Navigator navigator;
    Path path;
    Random random{1};
    std::array<int, 4> slices{}; ///< For each mode.
};

TEST_F(SlicedSearch, GivesTheSamePathInEveryModeOnAnyGround) {
    int count = 0;
    for (int seed = 0; seed < oracle::trials(8) && !HasFailure(); ++seed)
        for (const Map& map : {oracle::randomObstacles(seed), oracle::randomCosts(seed),
                               oracle::cutIntoLots(oracle::randomTerrain(seed), seed)}) {
            const World world = bake(map);
            const auto anywhere = [&] { return Vec2{random.between(0, 12), random.between(0, 12)}; };
            for (int index = 0; index < 24; ++index, ++count) {
                const Vec2 from = anywhere();
                PathQuery query = between(from, anywhere(), index % 3 * 0.2, static_cast<PathMode>(index % 4));
                if (index % 5 == 0)
                    query.goals = {query.to, Place::inWorld(anywhere())};
                if (index % 7 == 0)
                    query.tolls = {{.at = anywhere(), .radius = 2, .cost = 3}};
                SCOPED_TRACE(describe(seed, query));
                expectSlicesAgree(world, query);
            }
        }
    for (const PathMode mode : {PathMode::Fast, PathMode::Shortest, PathMode::Grid})
        EXPECT_GT(slices[static_cast<std::size_t>(mode)], count) << nameOf(mode) << " hardly paused";
}

TEST_F(SlicedSearch, GivesTheSamePathOverRoadmapsAndPortals) {
    const oracle::Town town(3);
    const World world = bake(town.map);
    for (int index = 0; index < oracle::trials(150) && !HasFailure(); ++index)
        expectSlicesAgree(world, town.randomQuery(random));
    EXPECT_GT(slices[static_cast<std::size_t>(PathMode::Fast)], oracle::trials(1500));
}

TEST_F(SlicedSearch, OutlivesItsArgumentsAndOtherQueries) {
    const PathQuery query = between({2, 5}, {29, 9}, 0.3);
    const Path expected = ask(bake(smallTown()), query);
    ASSERT_TRUE(navigator.beginPath(bake(smallTown()), PathQuery(query), path));
    const World other = bake(Map::blank(9, 9));
    Path another;
    int pauses = 0;
    for (; !navigator.continuePath(1); ++pauses) {
        EXPECT_TRUE(path.legs.empty());
        ASSERT_TRUE(navigator.findPath(other, between({1, 1}, {8, 1}, 0.3), another));
        EXPECT_EQ(another.cost, 7);
        navigator = Navigator(std::move(navigator));
    }
    EXPECT_GT(pauses, 2);
    expectSamePath(path, expected);
}

TEST_F(SlicedSearch, CancellingOrABadQueryLeavesThePathAlone) {
    const World world = bake(smallTown());
    path = ask(world, between({2, 5}, {16, 5}, 0.3));
    const Path old = path;
    ASSERT_TRUE(navigator.beginPath(world, between({2, 5}, {29, 9}, 0.3), path));
    EXPECT_FALSE(navigator.continuePath(0));
    EXPECT_FALSE(navigator.continuePath(2));
    navigator.cancelPath();
    EXPECT_FALSE(navigator.isSearching());
    EXPECT_TRUE(navigator.continuePath(1000));
    const Result<> refused = navigator.beginPath(world, {.who = {"dragon"}}, path);
    ASSERT_FALSE(refused);
    EXPECT_THAT(refused.error().message(), testing::HasSubstr("dragon"));
    EXPECT_FALSE(navigator.isSearching());
    expectSamePath(path, old);
}

} // namespace
} // namespace waywright
