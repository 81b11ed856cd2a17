#include "mesh_fixtures.h"
#include "oracles/cut_map.h"
#include "oracles/random_maps.h"

#include <waywright/nav/navigator.h>

namespace waywright {
namespace {

/// Holds a crowd to the rules of movement in the world's coordinates, as if its map were the one surface `whole`.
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
                return testing::AssertionFailure() << agent.id << " " << fault << " at step " << crowd.stats().steps
                                                   << ": " << describeState(crowd.world().map(), agent);
        }
    }
    return testing::AssertionSuccess();
}

/// A hall fills the east half of a field 20 by 10, with a doorway from y = 4 to 6.
Map hallWith(const std::string& doorFields) {
    return mapOfJson(R"("surfaces": [{"id": "world", "kind": "world", "size": [20, 10]},
        {"id": "hall", "kind": "lot", "parent": "world", "position": [20, 0], "rotation": 90, "size": [10, 10]}],
        "portals": [{"id": "door", "kind": "door", "from": {"surface": "world", "span": [[10, 4], [10, 6]]},
                     "to": {"surface": "hall", "span": [[4, 10], [6, 10]]})" +
                     doorFields + "}]");
}

Agent between(const std::string& id, Vec2 start, Vec2 goal) {
    return {.id = id, .start = Place::inWorld(start), .goal = Place::inWorld(goal)};
}

TEST(CrowdsOverSeams, WalkAsOnOneSurfaceAndArrive) {
    for (int seed = 0; seed < oracle::trials(12); ++seed) {
        SCOPED_TRACE(seed);
        Random random(seed);
        const Map whole = seed % 2 == 0 ? oracle::randomObstacles(seed, 16) : oracle::randomTerrain(seed, 16);
        const oracle::FreeSpace space(whole);
        Crowd crowd = crowdOn(oracle::cutIntoLots(whole, seed), {}, onMesh);
        Navigator navigator;
        Path path;
        std::vector<Vec2> goals;
        for (int tries = 0; tries < 20; ++tries) {
            const auto start = oracle::randomStand(random, space, 0.3);
            const auto goal = oracle::randomStand(random, space, 0.3);
            if (!start || !goal || std::ranges::any_of(goals, [&](Vec2 other) { return distance(other, *goal) < 0.8; }))
                continue;
            const Agent agent = between("a" + std::to_string(tries), *start, *goal);
            if (navigator.findPath(crowd.world(), {agent.start, Place::inWorld(*goal)}, path) &&
                path.status == PathStatus::Found && crowd.addAgent(agent))
                goals.push_back(*goal);
        }
        EXPECT_TRUE(walksAsOnOneSurface(crowd, whole, 300));
        EXPECT_TRUE(MeshReferee(crowd).allArriveWithin(0));
    }
}

TEST(CrowdsOverSeams, LoseNoTimeAtOne) {
    const auto secondsOn = [](const Map& map) {
        Crowd crowd = crowdOn(map, {between("a", {2, 4.6}, {18, 5.4})}, onMesh);
        EXPECT_TRUE(walksAsOnOneSurface(crowd, Map::blank(20, 10), 60));
        return crowd.seconds();
    };
    EXPECT_NEAR(secondsOn(hallWith("")), secondsOn(Map::blank(20, 10)), 0.06);
}

TEST(CrowdsOverSeams, ReachAGoalOnTheVeryLine) {
    for (const Place& goal : {Place{"hall", {5, 10}}, Place{"world", {10, 5}}})
        for (const double x : {2.0, 18.0}) {
            Crowd crowd = crowdOn(hallWith(""), {{.id = "a", .start = Place::inWorld({x, 3}), .goal = goal}}, onMesh);
            EXPECT_TRUE(walksAsOnOneSurface(crowd, Map::blank(20, 10), 20));
            EXPECT_TRUE(crowd.allArrived()) << goal.surface << " from " << x;
        }
}

TEST(CrowdsOverSeams, HeedOneWaysAndLocks) {
    Crowd crowd = crowdOn(
        hallWith(R"(, "oneWay": true)"),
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
    Map map = mapOfJson(R"("surfaces": [{"id": "world", "kind": "world", "size": [20, 10]},
        {"id": "deck", "kind": "object", "parent": "world", "position": [7, 3], "size": [6, 4]}],
        "portals": [{"id": "west", "kind": "walk", "from": {"surface": "world", "span": [[6.9, 3], [6.9, 7]]}, "to": {"surface": "deck", "span": [[0, 0], [0, 4]]}},
                    {"id": "east", "kind": "walk", "from": {"surface": "world", "span": [[13, 3], [13, 7]]}, "to": {"surface": "deck", "span": [[6, 0], [6, 4]]}}])");
    oracle::addShape(map.editWorld(), oracle::DeepWater, cornersOf({{8, 0}, {12, 10}}));
    Map whole = map;
    whole.surfaces.erase(1);
    oracle::addShape(whole.editWorld(), oracle::Ground, cornersOf({{8, 3}, {12, 7}}));
    Crowd crowd = crowdOn(map,
                          {between("over", {2, 5}, {18, 5}), between("back", {18, 9}, {2, 1}),
                           between("along", {7.1, 1}, {7.1, 9}), between("round", {7.6, 0.5}, {12.5, 1})},
                          onMesh);
    EXPECT_TRUE(walksAsOnOneSurface(crowd, whole, 60));
    EXPECT_TRUE(MeshReferee(crowd).allArriveWithin(0));
}

/// A river from x = 6 to 10, and an object with a seam at its west end, from y = 4 on.
Map riverWith(const std::string& deckFields, double west, double width, const std::string& seamFields) {
    const std::string x = std::to_string(west);
    Map map = mapOfJson(R"("surfaces": [{"id": "world", "kind": "world", "size": [16, 10]},
        {"id": "deck", "kind": "object", "parent": "world", "position": [)" +
                        x + ", 4], " + deckFields + R"(}],
        "portals": [{"id": "west", "from": {"surface": "world", "span": [[)" +
                        x + ", 4], [" + x + ", " + std::to_string(4 + width) +
                        R"(]]}, "to": {"surface": "deck", "span": [[0, 0], [0, )" + std::to_string(width) + "]]}" +
                        seamFields + "}]");
    oracle::addShape(map.editWorld(), oracle::DeepWater, cornersOf({{6, 0}, {10, 10}}));
    return map;
}

TEST(CrowdsOverSeams, GetOntoADeckFromAnySide) {
    const std::array maps{
        riverWith(R"("size": [5, 2])", 5, 2, ""), riverWith(R"("size": [5, 2])", 5.8, 2, ""),
        riverWith(R"("size": [9, 1], "cellSize": 0.6)", 5, 0.6, ""),
        riverWith(R"("size": [4, 2], "motion": {"keys": [{"time": 30}, {"time": 40, "position": [7, 4]}]})", 6, 2,
                  R"(, "maxGap": 0.2)")};
    for (std::size_t index = 0; index < maps.size(); ++index)
        for (const double x : {1.0, 4.5, 5.4})
            for (const double y : {1.0, 4.3, 5.0, 7.0, 9.0}) {
                Crowd crowd =
                    crowdOn(maps[index],
                            {{.id = "a", .start = Place::inWorld({x, y}), .goal = Place{"deck", {3, 0.3}}}}, onMesh);
                while (crowd.seconds() < 25 && !crowd.allArrived())
                    crowd.step();
                EXPECT_TRUE(MeshReferee(crowd).allArriveWithin(0)) << "map " << index << " from " << x << ", " << y;
            }
}

} // namespace
} // namespace waywright
