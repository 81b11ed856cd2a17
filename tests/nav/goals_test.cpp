#include "asking.h"
#include "oracles/lattice.h"
#include "oracles/town.h"

namespace waywright {
namespace {

Marker taggedMarker(std::string id, Place place, std::string tag) {
    Marker marker{.id = std::move(id), .place = std::move(place)};
    marker.data.tags.push_back(std::move(tag));
    return marker;
}

TEST(ManyGoals, TheCheapestIsWithinThreePerCentOfALattice) {
    for (int seed = 0; seed < oracle::trials(24) && !HasFailure(); ++seed) {
        const Map map = seed % 5 == 0 ? oracle::randomObstacles(seed) : oracle::randomCosts(seed);
        const World world = bake(map);
        const oracle::Lattice lattice(oracle::FreeSpace(map), 0.3);
        const std::vector<Vec2>& points = lattice.points();
        Random random(seed);
        const std::size_t start = random.below(points.size());
        const std::vector<double> costs = lattice.costsFrom(start);
        for (const int count : {1, 2, 5, 12, 40}) {
            PathQuery query = between(points[start], {}, 0.3);
            double known = infinity;
            while (std::ssize(query.goals) < count) {
                const std::size_t goal = random.below(points.size());
                query.goals.push_back(Place::inWorld(points[goal]));
                known = std::min(known, costs[goal]);
            }
            if (known == infinity)
                continue;
            const Path path = ask(world, query);
            ASSERT_EQ(path.status, PathStatus::Found) << describe(seed, query);
            EXPECT_LE(path.cost, 1.03 * known) << describe(seed, query);
            EXPECT_EQ(path.legs.back().points.back(), query.goals.at(path.goal).at);
        }
    }
}

TEST(ManyGoals, AgreeWithOneQueryEachIndoorsAndOut) {
    const oracle::Town town(3);
    const World world = bake(town.map);
    Random random(5);
    for (int trial = 0; trial < 30; ++trial) {
        PathQuery query = town.randomQuery(random);
        std::vector<Place> goals;
        double least = infinity;
        for (int count = 1 + random.below(12); count > 0; --count) {
            goals.push_back(query.to = town.randomQuery(random).to);
            if (const Path one = ask(world, query); one.status == PathStatus::Found)
                least = std::min(least, one.cost);
        }
        query.goals = goals;
        const Path path = ask(world, query);
        ASSERT_EQ(path.status == PathStatus::Found, least < infinity);
        if (least < infinity) {
            EXPECT_NEAR(path.cost, least, 0.03 * least) << trial;
        }
    }
}

TEST(ManyGoals, TaggedMarkersAreChosenByCostInEveryMode) {
    Map map = oracle::mapOf({"..#..#.", "..#..#.", "..#..##", "..#....", "......."});
    map.markers.push_back(taggedMarker("behind-the-wall", Place::inWorld({3.5, 0.5}), "food"));
    map.markers.push_back(taggedMarker("in-the-wall", Place::inWorld({2.5, 0.5}), "food"));
    map.markers.push_back(taggedMarker("down-the-hall", Place::inWorld({1.5, 4.5}), "food"));
    map.markers.push_back(taggedMarker("close", Place::inWorld({0.5, 0.5}), "drink"));
    map.markers.push_back(taggedMarker("walled-in", Place::inWorld({6.5, 0.5}), "gold"));
    const World world = bake(map);
    PathQuery query = between({1.5, 0.5}, {}, 0.3);
    query.goalTag = "food";
    for (const PathMode mode : {PathMode::Fast, PathMode::Shortest, PathMode::Grid}) {
        query.mode = mode;
        const Path path = ask(world, query);
        EXPECT_EQ(path.marker, "down-the-hall");
        EXPECT_NEAR(path.cost, 4, 1e-9);
    }
    query.mode = PathMode::Exists;
    EXPECT_EQ(ask(world, query).status, PathStatus::Found);

    query.mode = PathMode::Fast;
    query.goalTag = "gold";
    Path path = ask(world, query);
    EXPECT_EQ(path.status, PathStatus::Partial);
    EXPECT_EQ(path.marker, "walled-in");
    query.goals = {Place::inWorld({-5, 0}), Place::inWorld({4.5, 4.5})};
    path = ask(world, query);
    EXPECT_EQ(path.status, PathStatus::Found);
    EXPECT_EQ(path.marker, "");
    EXPECT_EQ(path.goal, 1U);

    query.goals.clear();
    query.goalTag = "wood";
    EXPECT_THAT(Navigator().findPath(world, query, path).error().message(), testing::HasSubstr("\"wood\""));
}

} // namespace
} // namespace waywright
