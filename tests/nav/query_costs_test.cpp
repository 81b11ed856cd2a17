#include "asking.h"
#include "runtime/packed.h"
#include "support/small_town.h"

#include <thread>

namespace waywright {
namespace {

/// Returns the map that a query with these costs must behave like.
Map withCosts(Map map, const std::vector<TerrainCost>& costs) {
    for (const TerrainCost& entry : costs) {
        Terrain& terrain = map.terrains[indexOfId(map.terrains, entry.terrain).value()];
        for (ModeCost& way : terrain.costs)
            way.cost = entry.cost;
        if (entry.cost == infinity)
            terrain.costs.clear();
    }
    return map;
}

std::vector<TerrainCost> randomCosts(Random& random, double chanceToExclude) {
    std::vector<TerrainCost> costs;
    for (const char* terrain : {"ground", "footpath", "street", "shallow-water", "deep-water"})
        if (random.chance(costs.empty() && terrain[0] == 'g' ? chanceToExclude / 4 : chanceToExclude))
            costs.push_back({terrain, infinity});
        else if (random.chance(0.5))
            costs.push_back({terrain, std::pow(10, random.between(-1, 1.5))});
    return costs;
}

/// Calls `check(world, real, space, query)`. The query has costs, and `real` and `space` are of a map that has them.
/// `world` is loaded from a file, so it cannot bake, and every other one is cut into lots.
template <class Check>
void forRandomCosts(int maps, double chanceToExclude, Map (*makeMap)(int, int), Check check) {
    for (int seed = 0; seed < oracle::trials(maps) && !testing::Test::HasFailure(); ++seed) {
        Random random(seed);
        const Map map = makeMap(seed, 12);
        const bool isCut = seed % 2 == 1 && map.world().heights.empty();
        for (const std::size_t type : {oracle::Pedestrian, oracle::Swimmer}) {
            const std::vector<TerrainCost> costs = randomCosts(random, chanceToExclude);
            const World real = bake(withCosts(map, costs));
            // The cuts avoid the excluded ground, since a portal that lies wholly in a wall is no seam.
            Map asked = isCut ? oracle::cutIntoLots(real.map(), seed) : map;
            asked.terrains = map.terrains;
            const World world(detail::decodeNavFile(packed(asked))->world);
            const oracle::FreeSpace space(real.map(), 0, type);
            for (const double radius : {0.0, 0.5, random.between(0.02, 0.5), random.between(0.02, 1)}) {
                const auto from = oracle::randomClearPoint(random, space, radius);
                const auto to = oracle::randomClearPoint(random, space, radius);
                if (!from || !to)
                    continue;
                PathQuery query = between(*from, *to, radius);
                query.who = {map.agentTypes[type].id, radius, costs};
                SCOPED_TRACE(describe(seed, query));
                check(world, real, space, query);
            }
        }
    }
}

PathQuery withoutCosts(PathQuery query) {
    query.who.costs.clear();
    return query;
}

std::vector<Vec2> pointsInWorld(const World& world, const Path& path) {
    std::vector<Vec2> points;
    for (const Leg& leg : path.legs)
        for (const Vec2 point : leg.points)
            points.push_back(world.toWorld(world.findSurface(leg.surface).value()).apply(point));
    return points;
}

TEST(QueryCosts, AnExcludedTerrainIsAWallToTheWholeDisc) {
    for (const auto makeMap : {oracle::randomTerrain, oracle::randomCliffsAndTerrain})
        forRandomCosts(
            50, 0.5, makeMap,
            [](const World& world, const World& real, const oracle::FreeSpace& space, PathQuery query) {
                const Path expected = ask(real, withoutCosts(query));
                const Path path = ask(world, query);
                ASSERT_EQ(path.status, expected.status);
                const Leg whole{.points = pointsInWorld(world, path), .length = path.length};
                EXPECT_EQ(oracle::faultOfLeg(space, whole, query.who.radius.value()), "");

                Navigator navigator;
                const Location here = world.locate(query.from).value();
                EXPECT_NEAR(navigator.nearestWall(world, query.who, here)->distance, space.clearance(query.from.at),
                            1e-5);
                const Vec2 there = world.toWorld(here.surface).unapply(query.to.at);
                EXPECT_NEAR(navigator.raycast(world, query.who, here, there)->fraction,
                            navigator.raycast(real, withoutCosts(query).who, {0, query.from.at}, query.to.at)->fraction,
                            1e-3);
                if (world.map().surfaces.size() == 1 && world.map().world().heights.empty())
                    expectFoundExactlyWhenItFits(world, space, query, [](const Path&, double) {});
            });
}

TEST(QueryCosts, APathCostsWhatItWouldOnAMapWithThoseCosts) {
    double total = 0;
    double expectedTotal = 0;
    forRandomCosts(40, 0.2, oracle::randomTerrain,
                   [&](const World& world, const World& real, const oracle::FreeSpace& space, PathQuery query) {
                       const Path path = ask(world, query);
                       const Path expected = ask(real, withoutCosts(query));
                       if (path.status == PathStatus::Found) {
                           const double sampled = space.costAlong(pointsInWorld(world, path));
                           EXPECT_NEAR(path.cost, sampled, 0.02 * sampled + 0.2);
                           total += path.cost;
                           expectedTotal += expected.cost;
                       }
                       if (world.map().surfaces.size() > 1)
                           return;
                       query.mode = PathMode::Grid;
                       EXPECT_NEAR(ask(world, query).cost, ask(real, withoutCosts(query)).cost, 1e-9);
                   });
    EXPECT_GT(total, 500);
    EXPECT_NEAR(total, expectedTotal, 0.01 * expectedTotal);
}

TEST(QueryCosts, NoQueryReadsTheCachesOfAnother) {
    Map map = smallTown();
    map.surfaces.edit(1).cells.set({2, 5}, oracle::Street);
    const World world = bake(map);
    PathQuery query = between({2, 5}, {16, 5}, 0.3);
    // There are more sets of costs than are kept, so their addresses are reused.
    for (int round = 0; round < 80; ++round) {
        query.who.costs = {{"ground", 1.0 + round % 40}, {"street", round % 2 == 0 ? infinity : 0.5}};
        EXPECT_NEAR(ask(world, query).cost, ask(bake(withCosts(map, query.who.costs)), withoutCosts(query)).cost,
                    0.01 * (1 + round % 40));
    }
    EXPECT_EQ(ask(world, withoutCosts(query)).cost, ask(bake(map), withoutCosts(query)).cost);
}

TEST(QueryCosts, ThreadsMayEvictWhatOthersAreUsing) {
    const Map map = oracle::cutIntoLots(oracle::randomTerrain(3, 16), 3);
    const auto costsOn = [](const World& world, int first) {
        Navigator navigator;
        Path path;
        std::vector<double> costs(60);
        for (int count = 0; count < 60; ++count) {
            const int index = (first + count) % 60;
            Random random(index);
            const auto anywhere = [&] { return Vec2{random.between(0, 16), random.between(0, 16)}; };
            PathQuery query = between(anywhere(), anywhere(), 0.2, static_cast<PathMode>(index % 3));
            query.who = {"swimmer", 0.2, randomCosts(random, 0.4)};
            costs[index] = navigator.findPath(world, query, path) ? path.cost : -1;
        }
        return costs;
    };
    const std::vector<double> expected = costsOn(bake(map), 0);
    const World shared = bake(map);
    std::vector<std::jthread> threads;
    for (const int first : {0, 20, 40})
        threads.emplace_back([&, first] { EXPECT_EQ(costsOn(shared, first), expected); });
}

TEST(QueryCosts, ReasonsAndSharesFollowTheQuery) {
    Map map = Map::blank(9, 3);
    oracle::addShape(map.editWorld(), oracle::Street, cornersOf({{4, 0}, {5, 3}}));
    const World world = bake(map);
    PathQuery query = between({1, 1.5}, {8, 1.5}, 0.3);
    query.who.costs = {{"street", infinity}, {"street", 20}};
    const Path dear = ask(world, query);
    EXPECT_NEAR(dear.cost, 26, 1e-6);
    EXPECT_NEAR(std::ranges::find(dear.terrains, oracle::Street, &TerrainShare::terrain)->cost, 20, 1e-6);
    EXPECT_NEAR(*Navigator().costAlong(world, query.who, {0, query.from.at}, query.to.at), 26, 1e-6);

    query.who.costs.pop_back();
    const Path stopped = ask(world, query);
    EXPECT_EQ(stopped.reason.kind, ReasonKind::Terrain);
    EXPECT_THAT(stopped.reason.message, testing::HasSubstr("the query excludes"));
    EXPECT_THAT(stopped.reason.place.at, IsAt(Vec2{4, 1.5}));
    EXPECT_NEAR(stopped.legs.back().points.back().x, 3.7, 1e-6);

    query.who.costs = {{"ground", infinity}, {"street", infinity}};
    EXPECT_EQ(ask(world, query).reason.kind, ReasonKind::StartBlocked);
    EXPECT_EQ(ask(bake(Map::blank(9, 3)), query).reason.kind, ReasonKind::StartBlocked);
}

TEST(QueryCosts, ACostOpensNoTerrain) {
    PathQuery query = between({0.5, 0.5}, {2.5, 0.5}, 0.3);
    query.who.costs = {{"wall", 1}};
    EXPECT_EQ(ask(bake(oracle::mapOf({".#."})), query).status, PathStatus::Partial);
}

TEST(QueryCosts, BadIdsAndCostsAreNamed) {
    const World world = bake(Map::blank(3, 3));
    const auto errorOf = [&](const TerrainCost& cost) {
        return Navigator().nearestWall(world, {.costs = {cost}}, {0, {1, 1}}).error().message();
    };
    EXPECT_EQ(errorOf({"lava", 2}), "costs: there is no terrain \"lava\"");
    for (const double cost : {0.0, -1.0, -infinity, 1e300, std::nan("")})
        EXPECT_THAT(errorOf({"street", cost}), testing::HasSubstr("the cost of \"street\" must be above 0"));
}

} // namespace
} // namespace waywright
