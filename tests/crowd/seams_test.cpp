#include "crowd_fixtures.h"

namespace waywright {
namespace {

/// Checks the rules of movement in world coordinates, as if the crowd's map were the single surface `whole`.
testing::AssertionResult walksAsOnOneSurface(Crowd& crowd, const Map& whole, double seconds) {
    const oracle::FreeSpace space(whole);
    const auto inWorld = [&](const CrowdAgent& agent) { return crowd.world().toWorld(agent.location).xy(); };
    for (const double end = crowd.seconds() + seconds; crowd.seconds() < end && !crowd.allArrived();) {
        const std::vector<CrowdAgent> before = agentsOf(crowd);
        crowd.step();
        for (std::size_t index = 0; index < before.size(); ++index) {
            const CrowdAgent& agent = crowd.agents()[index];
            const auto overlaps = [&](const CrowdAgent& other) {
                return distance(inWorld(agent), inWorld(other)) < 0.8 * (agent.radius + other.radius);
            };
            const char* const fault =
                agent.passage ? "is inside a seam"
                : distance(inWorld(agent), inWorld(before[index])) > 1.001 * agent.speed * crowd.secondsPerStep()
                    ? "goes too fast"
                : space.clearance(inWorld(agent)) < 0.9 * agent.radius                            ? "is in a wall"
                : std::ranges::any_of(crowd.agents().first(index), overlaps)                      ? "overlaps another"
                : !crowd.world().map().surfaces[agent.location.surface].covers(agent.location.at) ? "is off its surface"
                                                                                                  : nullptr;
            if (fault)
                return testing::AssertionFailure()
                       << agent.id << " " << fault << " at step " << crowd.stats().steps << ": " << describe(agent);
        }
    }
    return testing::AssertionSuccess();
}

/// A hall fills the east half of a field 20 by 10, with a doorway from y = 4 to 6.
Map hallWithDoor(bool oneWay = false) {
    Map map = Map::blank(20, 10);
    map.surfaces.push_back({"hall", SurfaceKind::Lot, "world", {{20, 0}, 90}, 1, {10, 10}});
    map.portals = {{"door", PortalKind::Door, {"world", {{10, 4}, {10, 6}}}, {"hall", {{4, 10}, {6, 10}}}, oneWay}};
    return map;
}

TEST(CrowdsOverSeams, WalkAsOnOneSurfaceAndArrive) {
    for (int seed = 0; seed < oracle::trials(12); ++seed) {
        SCOPED_TRACE(seed);
        const Map whole = seed % 2 == 0 ? oracle::randomObstacles(seed, 16) : oracle::randomTerrain(seed, 16);
        Crowd crowd = crowdOn(oracle::cutIntoLots(whole, seed), {}, onMesh);
        addRandomJourneys(crowd, oracle::FreeSpace(whole), Random(seed));
        EXPECT_TRUE(walksAsOnOneSurface(crowd, whole, 300));
        EXPECT_TRUE(MeshChecker(crowd).allArriveWithin(0));
    }
}

TEST(CrowdsOverSeams, LoseNoTimeAtOne) {
    const auto secondsOn = [](const Map& map) {
        Crowd crowd = crowdOn(map, {between("a", {2, 4.6}, {18, 5.4})}, onMesh);
        EXPECT_TRUE(walksAsOnOneSurface(crowd, Map::blank(20, 10), 60));
        return crowd.seconds();
    };
    EXPECT_NEAR(secondsOn(hallWithDoor()), secondsOn(Map::blank(20, 10)), 0.06);
}

TEST(CrowdsOverSeams, ReachAGoalOnTheVeryLine) {
    for (const Place& goal : {Place{"hall", {5, 10}}, Place{"world", {10, 5}}})
        for (const double x : {2.0, 18.0}) {
            Crowd crowd = crowdOn(hallWithDoor(), {{.id = "a", .start = Place::inWorld({x, 3}), .goal = goal}}, onMesh);
            EXPECT_TRUE(walksAsOnOneSurface(crowd, Map::blank(20, 10), 20));
            EXPECT_TRUE(crowd.allArrived()) << goal.surface << " from " << x;
        }
}

TEST(CrowdsOverSeams, HeedOneWaysAndLocks) {
    Crowd crowd = crowdOn(
        hallWithDoor(true),
        {between("in", {8, 5}, {18, 5}), between("out", {15, 8}, {2, 2}), between("late", {1, 9}, {18, 2})}, onMesh);
    EXPECT_TRUE(walksAsOnOneSurface(crowd, Map::blank(20, 10), 4));
    ASSERT_TRUE(crowd.setLocked("door", true));
    EXPECT_TRUE(walksAsOnOneSurface(crowd, Map::blank(20, 10), 30));
    EXPECT_EQ(crowd.agents()[0].state, AgentState::Arrived);
    EXPECT_EQ(crowd.agents()[1].location.surface, 1U);
    EXPECT_EQ(crowd.agents()[2].location.surface, 0U);
    EXPECT_EQ(crowd.agents()[2].state, AgentState::CutOff);
}

TEST(CrowdsOverSeams, GoOverAndUnderABridgeThatOverlapsItsBanks) {
    Map map = Map::blank(20, 10);
    map.surfaces.push_back({"deck", SurfaceKind::Object, "world", {{7, 3}}, 1, {6, 4}});
    map.portals = {{"west", PortalKind::Walk, {"world", {{6.9, 3}, {6.9, 7}}}, {"deck", {{0, 0}, {0, 4}}}},
                   {"east", PortalKind::Walk, {"world", {{13, 3}, {13, 7}}}, {"deck", {{6, 0}, {6, 4}}}}};
    oracle::addShape(map.editWorld(), oracle::DeepWater, cornersOf({{8, 0}, {12, 10}}));
    Map whole = map;
    whole.surfaces.erase(1);
    oracle::addShape(whole.editWorld(), oracle::Ground, cornersOf({{8, 3}, {12, 7}}));
    Crowd crowd = crowdOn(map,
                          {between("over", {2, 5}, {18, 5}), between("back", {18, 9}, {2, 1}),
                           between("along", {7.1, 1}, {7.1, 9}), between("round", {7.6, 0.5}, {12.5, 1})},
                          onMesh);
    EXPECT_TRUE(walksAsOnOneSurface(crowd, whole, 60));
    EXPECT_TRUE(MeshChecker(crowd).allArriveWithin(0));
}

/// A river from x = 6 to 10, and an object with a seam at its west end, from y = 4 on.
Map riverWith(int columns, int rows, double cellSize, double west) {
    const double width = rows * cellSize;
    Map map = Map::blank(16, 10);
    map.surfaces.push_back({"deck", SurfaceKind::Object, "world", {{west, 4}}, cellSize, {columns, rows}});
    map.portals = {
        {"west", PortalKind::Walk, {"world", {{west, 4}, {west, 4 + width}}}, {"deck", {{0, 0}, {0, width}}}}};
    oracle::addShape(map.editWorld(), oracle::DeepWater, cornersOf({{6, 0}, {10, 10}}));
    return map;
}

TEST(CrowdsOverSeams, GetOntoADeckFromAnySide) {
    std::array maps{riverWith(5, 2, 1, 5), riverWith(5, 2, 1, 5.8), riverWith(9, 1, 0.6, 5), riverWith(4, 2, 1, 6)};
    maps.back().surfaces.edit(1).motion.keys = {{30}, {40, Vec2{7, 4}}};
    maps.back().portals.edit(0).maxGap = 0.2;
    for (std::size_t index = 0; index < maps.size(); ++index)
        for (const double x : {1.0, 4.5, 5.4})
            for (const double y : {1.0, 4.3, 5.0, 7.0, 9.0}) {
                Crowd crowd =
                    crowdOn(maps[index],
                            {{.id = "a", .start = Place::inWorld({x, y}), .goal = Place{"deck", {3, 0.3}}}}, onMesh);
                while (crowd.seconds() < 25 && !crowd.allArrived())
                    crowd.step();
                EXPECT_TRUE(MeshChecker(crowd).allArriveWithin(0)) << "map " << index << " from " << x << ", " << y;
            }
}

} // namespace
} // namespace waywright
