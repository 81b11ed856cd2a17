#include "asking.h"
#include "support/small_town.h"

namespace waywright {
namespace {

using testing::ElementsAre;

class Portals : public RouteTest {
protected:
    Portals() {
        map = smallTown();
        query = between({2, 5}, {16, 5}, 0.3);
    }

    std::vector<std::string> portalsTaken() const {
        std::vector<std::string> ids;
        for (const Path path = route(); const Leg& leg : path.legs)
            if (!leg.portal.empty())
                ids.push_back(leg.portal);
        return ids;
    }
};

TEST_F(Portals, ALotIsCrossedByItsDoorsInItsOwnCoordinates) {
    editPortal(map, "front").animation = "knock";
    const Path path = route();
    EXPECT_NEAR(path.cost, 14, 1e-6);
    ASSERT_EQ(path.legs.size(), 3U);
    EXPECT_EQ(path.legs[0].animation, "knock");
    EXPECT_THAT(path.legs[1].points, ElementsAre(IsAt(Vec2{0.5, 5}), IsAt(Vec2{3.5, 5})));
}

// So many free links leave no estimate of the cost to come, and the start is where borders between costs meet.
TEST_F(Portals, ASearchEndsThoughTheRouteMayCostNothing) {
    map = Map::blank(11, 10);
    for (const Box& wall : {Box{{7, 0}, {9, 1}}, Box{{5, 1}, {6, 2}}})
        oracle::addShape(map.editWorld(), oracle::Wall, cornersOf(wall));
    oracle::addShape(map.editWorld(), oracle::Footpath, cornersOf({{6, 1}, {9, 2}}));
    oracle::addShape(map.editWorld(), oracle::Street, cornersOf({{1, 3}, {3, 5}}));
    const auto link = [&](PortalKind kind, const std::vector<Segment>& links) {
        for (const Segment& ends : links) {
            Portal portal = portalBetween(std::to_string(map.portals.size()), "world", ends.a, "world", ends.b);
            portal.kind = kind;
            map.portals.push_back(portal);
        }
    };
    link(PortalKind::Walk,
         {{{3.5, 10.5}, {2.5, 7.5}}, {{4.5, 7.5}, {2.5, 10.5}}, {{3.5, 11.5}, {5.5, 9.5}}, {{4.5, 1.5}, {1.5, 1.5}}});
    link(PortalKind::Teleport, {{{10.5, 10.5}, {5.5, 2.5}},
                                {{6.5, 10.5}, {2.5, 5.5}},
                                {{11, 6}, {2.5, 3.5}},
                                {{4.3, 1.1}, {1.1, 11.1}},
                                {{3.5, 1.5}, {4.5, 8.5}},
                                {{8.0, 8.7}, {8.2, 2.3}},
                                {{3.5, 1.5}, {9.5, 1.5}},
                                {{0.5, 3.5}, {10.5, 8.5}},
                                {{10.5, 3.5}, {1.5, 3.5}}});
    const Path path = ask(bake(map), between({1, 3}, {7.062, 5.03}, 0.33, PathMode::Shortest));
    EXPECT_EQ(path.status, PathStatus::Found);
    EXPECT_LT(path.cost, distance(Vec2{1, 3}, Vec2{7.062, 5.03}));
}

TEST_F(Portals, AHeightPicksTheFloor) {
    query.to = {{}, {10, 8}, 3.5};
    EXPECT_THAT(portalsTaken(), ElementsAre("front", "stairs"));
    query.to.z = 2.7;
    EXPECT_THAT(portalsTaken(), ElementsAre("front"));
}

TEST_F(Portals, AQuerysLocksHoldForItAlone) {
    const World world = bake(map);
    for (const std::string id : {"back", "house"}) {
        query.lock = {id};
        EXPECT_EQ(ask(world, query).reason.kind, ReasonKind::Locked);
        query.lock = {};
        EXPECT_EQ(ask(world, query).status, PathStatus::Found);
    }
    Path path;
    query.lock = {"cellar"};
    EXPECT_THAT(Navigator().findPath(world, query, path).error().message(), testing::HasSubstr("\"cellar\""));
}

TEST_F(Portals, ALockForOneTypeLetsOthersThrough) {
    editPortal(map, "back").lockedFor = {"pedestrian"};
    expectStoppedBy(ReasonKind::Locked, "back");
    query.who.agent = "climber";
    EXPECT_EQ(route().status, PathStatus::Found);
}

TEST_F(Portals, AOneWayDoorOpensOneWay) {
    editPortal(map, "front").oneWay = true;
    EXPECT_EQ(route().status, PathStatus::Found);
    std::swap(query.from, query.to);
    expectStoppedBy(ReasonKind::OneWay, "front");
}

TEST_F(Portals, AWidthAdmitsAnExactFit) {
    editPortal(map, "back").width = 0.6;
    EXPECT_EQ(route().status, PathStatus::Found);
    query.who.radius = 0.31;
    expectStoppedBy(ReasonKind::TooNarrow, "back");
    EXPECT_NEAR(route().reason.maxRadius, 0.3, 1e-3);
}

TEST_F(Portals, ClutterMakesATeleportPay) {
    map.portals.push_back(portalBetween("jump", "world", {2, 5}, "world", {16, 5}));
    editPortal(map, "jump").kind = PortalKind::Teleport;
    editPortal(map, "jump").cost = 15;
    EXPECT_THAT(portalsTaken(), ElementsAre("front", "back"));
    oracle::addShape(map.surfaces.edit(1), oracle::Wall, cornersOf({{1.5, 2}, {2.5, 9}}));
    EXPECT_THAT(portalsTaken(), ElementsAre("jump"));
}

TEST_F(Portals, AFerryIsBoardedOnlyAtTheBank) {
    query.from.at = {15, 5};
    query.to = {"ferry", {1, 1}};
    EXPECT_THAT(portalsTaken(), ElementsAre("west"));
    query.time = 5;
    expectStoppedBy(ReasonKind::Closed, "west");
    const World world = bake(map);
    EXPECT_THAT(world.toWorld(*world.findSurface("ferry"), 25).apply(Vec2{1, 1}), IsAt(Vec2{21, 5}));
    EXPECT_NEAR(world.nextOpening(4, 0).value(), 8.75, 0.1);
    query.to = Place::inWorld({28, 5});
    query.waitForPortals = true;
    EXPECT_THAT(portalsTaken(), ElementsAre("west", "east"));
}

/// The least cost by Floyd-Warshall over the ends and all portal ends, with exact lengths across each surface.
double cheapestOverPortals(const Map& map, const PathQuery& query) {
    std::vector<Place> places{query.from, query.to};
    for (const Portal& portal : map.portals)
        for (const PortalEnd* end : {&portal.from, &portal.to})
            places.push_back({end->surface, end->span.a});
    std::vector costs(places.size(), std::vector(places.size(), infinity));
    for (SurfaceIndex surface = 0; surface < map.surfaces.size(); ++surface) {
        const oracle::FreeSpace space(map, surface);
        for (std::size_t a = 0; a < places.size(); ++a)
            for (std::size_t b = 0; b < a; ++b)
                if (places[a].surface == map.surfaces[surface].id && places[b].surface == places[a].surface)
                    costs[a][b] = costs[b][a] = oracle::shortestLength(space, places[a].at, places[b].at, 0);
    }
    for (std::size_t index = 0; index < map.portals.size(); ++index) {
        const Portal& portal = map.portals[index];
        const std::size_t entry = 2 + 2 * index;
        if (std::ranges::count(query.lock, portal.id) > 0)
            continue;
        costs[entry][entry + 1] = std::min(costs[entry][entry + 1], *portal.cost);
        if (!portal.oneWay)
            costs[entry + 1][entry] = std::min(costs[entry + 1][entry], *portal.cost);
    }
    for (std::size_t via = 0; via < places.size(); ++via)
        for (std::vector<double>& row : costs)
            for (std::size_t to = 0; to < places.size(); ++to)
                row[to] = std::min(row[to], row[via] + costs[via][to]);
    return costs[0][1];
}

TEST(PortalProperties, RoutesThroughRandomFloorsAreTheCheapest) {
    int found = 0;
    for (int seed = 0; seed < oracle::trials(40); ++seed) {
        Random random(seed);
        Map map = oracle::randomObstacles(seed, 8);
        for (int level = 1; level <= 2; ++level) {
            Surface floor = oracle::randomObstacles(seed + 1000 * level, 8).world();
            floor.id = "floor" + std::to_string(level);
            floor.kind = SurfaceKind::Floor;
            floor.parent = "world";
            floor.pose = {{}, random.between(0, 90), 3.0 * level};
            map.surfaces.push_back(floor);
        }
        const auto anywhere = [&] {
            for (;;) {
                const auto surface = static_cast<SurfaceIndex>(random.below(3));
                if (const auto stand = oracle::randomClearPoint(random, oracle::FreeSpace(map, surface), 0.01))
                    return Place{map.surfaces[surface].id, *stand};
            }
        };
        for (int count = 0; count < 6; ++count) {
            const std::array ends{anywhere(), anywhere()};
            Portal portal =
                portalBetween("p" + std::to_string(count), ends[0].surface, ends[0].at, ends[1].surface, ends[1].at);
            portal.cost = random.between(0, 6);
            portal.oneWay = random.below(3) == 0;
            map.portals.push_back(portal);
        }
        PathQuery query{anywhere(), anywhere(), {.radius = 0}};
        query.lock = {"p0"};
        const double cheapest = cheapestOverPortals(map, query);
        const World world = bake(map);
        SCOPED_TRACE(describe(seed, query));
        for (const PathMode mode : {PathMode::Exists, PathMode::Fast, PathMode::Shortest}) {
            query.mode = mode;
            const Path path = ask(world, query);
            ASSERT_EQ(path.status == PathStatus::Found, cheapest < infinity) << nameOf(mode);
            if (cheapest == infinity || mode == PathMode::Exists)
                continue;
            EXPECT_GE(path.cost, cheapest - 1e-3);
            EXPECT_LE(path.cost, cheapest * (mode == PathMode::Fast ? 1.1 : 1) + 1e-4) << nameOf(mode);
            ++found;
        }
    }
    EXPECT_GT(found, 30);
}

} // namespace
} // namespace waywright
