// Tests 1, 4, 6, 9 and 12 of the RiMEA guideline for evacuation models, and the flow through openings.

#include "crowd/crowd_fixtures.h"
#include "support/pedestrian_measures.h"

namespace waywright {
namespace {

using oracle::Opening;

void addWall(Map& map, const Box& box) {
    oracle::addShape(map.editWorld(), oracle::Wall, cornersOf(box));
}

/// Runs until all are in the ground that `isOut` names, and takes each out of the crowd there. Returns the time.
template <class IsOut, class Watch>
double evacuate(const Map& map, IsOut isOut, Watch watch) {
    Crowd crowd = valueOf(Crowd::create(bake(map)));
    while (!crowd.agents().empty() && crowd.seconds() < 600) {
        crowd.advanceSeconds(0.25);
        watch(crowd);
        for (std::size_t index = crowd.agents().size(); index-- > 0;)
            if (isOut(crowd.agents()[index].location.at))
                requireSuccess(crowd.removeAgent(std::string(crowd.agents()[index].id)));
    }
    EXPECT_TRUE(crowd.agents().empty());
    return crowd.seconds();
}

TEST(Rimea, Test1OnePersonKeepsItsSpeedAlongACorridor) {
    Map map = oracle::pedestrianFloor(42, 2);
    map.agents = {between("a", {1, 1}, {41, 1})};
    Crowd crowd = valueOf(Crowd::create(bake(map)));
    ASSERT_TRUE(MeshChecker(crowd).allArriveWithin(34));
    EXPECT_NEAR(crowd.seconds(), 40 / oracle::freeSpeed, 0.6);
}

TEST(Rimea, Test4SpeedFallsWithDensityAsWeidmannFound) {
    for (const double density : {0.5, 1.0, 2.0, 3.0, 4.0}) {
        const CorridorMeasure measured = measureCorridor(density, 1);
        EXPECT_NEAR(measured.density, density, 0.15 * density);
        EXPECT_NEAR(measured.speed, oracle::weidmannSpeed(measured.density), 0.15) << "at " << density;
    }
}

TEST(Rimea, Test6TwentyPeopleGoRoundACornerWithoutEnteringAWall) {
    Map map = oracle::pedestrianFloor(12, 18);
    addWall(map, {{0, 0}, {10, 16}});
    Random random(6);
    oracle::scatterPeople(map, {{0, 16}, {6, 18}}, 20, random);
    map.markers = {{.id = "exit", .place = Place::inWorld({10, 0}), .area = cornersOf({{0, 0}, {2, 6}})}};
    for (std::size_t index = 0; index < map.agents.size(); ++index)
        map.agents.edit(index).goalArea = "exit";
    Crowd crowd = valueOf(Crowd::create(bake(map)));
    EXPECT_TRUE(MeshChecker(crowd).allArriveWithin(40));
}

TEST(Rimea, Test9HalfTheExitsTakeTwiceAsLong) {
    const auto secondsWith = [](bool hasSouthExits) {
        // The room is from (0, 3) to (30, 23), with exits 1 wide in its long walls.
        Map map = oracle::pedestrianFloor(30, 26);
        for (const double y : {2.7, 23.0})
            for (const auto& [west, east] : {std::pair{0.0, 7.0}, {8.0, 22.0}, {23.0, 30.0}})
                addWall(map, {{west, y}, {y > 3 && !hasSouthExits ? 30 : east, y + 0.3}});
        Random random(9);
        oracle::scatterPeople(map, {{2, 5}, {28, 21}}, 1000, random);
        for (std::size_t index = 0; index < map.agents.size(); ++index) {
            const Vec2 at = map.agents[index].start.at;
            map.agents.edit(index).goal =
                Place::inWorld({at.x < 15 ? 7.5 : 22.5, at.y > 13 && hasSouthExits ? 25.5 : 0.5});
        }
        return evacuate(
            map, [](Vec2 at) { return at.y < 2 || at.y > 24; }, [](const Crowd&) {});
    };
    EXPECT_NEAR(secondsWith(false) / secondsWith(true), 2, 0.2);
}

TEST(Rimea, Test12OnlyTheFirstOfTwoBottlenecksJams) {
    // Two rooms 10 by 10, joined by a corridor 5 long and 1 wide. The second has an exit 1 wide.
    Map map = oracle::pedestrianFloor(28, 10);
    for (const auto& [west, east] : {std::pair{10.0, 15.0}, {25.0, 25.3}}) {
        addWall(map, {{west, 0}, {east, 4.5}});
        addWall(map, {{west, 5.5}, {east, 10}});
    }
    Random random(12);
    oracle::scatterPeople(map, {{0, 0}, {5, 10}}, 150, random);
    for (std::size_t index = 0; index < map.agents.size(); ++index)
        map.agents.edit(index).goal = Place::inWorld({27.5, 5});
    std::array<std::ptrdiff_t, 2> mostNear{};
    const auto countQueues = [&](const Crowd& crowd) {
        for (std::size_t gap = 0; gap < 2; ++gap)
            mostNear[gap] = std::max(mostNear[gap], std::ranges::count_if(crowd.agents(), [&](const CrowdAgent& one) {
                                         const Vec2 offset = one.location.at - Vec2{gap == 0 ? 10.0 : 25.0, 5};
                                         return offset.x < 0 && length(offset) < 3;
                                     }));
    };
    evacuate(
        map, [](Vec2 at) { return at.x > 26; }, countQueues);
    EXPECT_GE(mostNear[0], 35);
    EXPECT_LE(mostNear[1], 10);
}

TEST(FlowThroughAGap, IsNeverCloggedByOneWhoIsWedgedAtItsCorner) {
    for (const double width : {0.9, 1.0, 1.3})
        for (int seed = 0; seed < oracle::trials(10); ++seed)
            EXPECT_GE(measureFlow(oracle::peopleAtOpening(Opening::Gap, width, false, seed)) / width, 1.4)
                << width << " wide, seed " << seed;
}

class FlowThrough : public testing::TestWithParam<std::tuple<Opening, bool>> {};

TEST_P(FlowThrough, RisesWithWidthAsItDoesForPeople) {
    const auto [opening, isTwoWay] = GetParam();
    double narrower = 0;
    for (const double width : {1.0, 1.5, 2.0, 3.0, 4.0}) {
        double sum = 0;
        for (int seed = 0; seed < oracle::trials(3); ++seed) {
            const double flow = measureFlow(oracle::peopleAtOpening(opening, width, isTwoWay, seed));
            EXPECT_GE(flow / width, isTwoWay ? 0.9 : 1.2) << width << " wide, seed " << seed;
            EXPECT_LE(flow / width, 2.4) << width << " wide, seed " << seed;
            sum += flow;
        }
        EXPECT_GT(sum, narrower) << width << " wide";
        narrower = sum;
    }
}

INSTANTIATE_TEST_SUITE_P(Openings, FlowThrough,
                         testing::Combine(testing::Values(Opening::Gap, Opening::Seam, Opening::PointDoor),
                                          testing::Bool()));

} // namespace
} // namespace waywright
