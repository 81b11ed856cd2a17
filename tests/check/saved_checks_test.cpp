#include "oracles/random_maps.h"
#include "support/small_town.h"

#include <waywright/bake/bake.h>
#include <waywright/check/saved_checks.h>
#include <waywright/formats/map_file.h>

#include <gmock/gmock.h>

namespace waywright {
namespace {

using testing::HasSubstr;

Check across(CheckKind kind, double limit = 0, const std::string& portal = {}) {
    return {.id = "across",
            .kind = kind,
            .limit = limit,
            .portal = portal,
            .from = Place::inWorld({2, 5}),
            .to = Place::inWorld({15, 5})};
}

TEST(SavedChecks, EachKindPassesAndFails) {
    const World open = bake(smallTown());
    Map map = smallTown();
    editPortal(map, "back").lockedFor = {"pedestrian"};
    const World shut = bake(map);
    EXPECT_TRUE(judge(open, across(CheckKind::Reachable)).passed);
    EXPECT_FALSE(judge(shut, across(CheckKind::Reachable)).passed);
    EXPECT_TRUE(judge(shut, across(CheckKind::Unreachable)).passed);
    EXPECT_FALSE(judge(open, across(CheckKind::Unreachable)).passed);
    EXPECT_TRUE(judge(open, across(CheckKind::CostUnder, 13.01)).passed);
    EXPECT_FALSE(judge(open, across(CheckKind::CostUnder, 12.99)).passed);
    EXPECT_TRUE(judge(open, across(CheckKind::UsesPortal, 0, "back")).passed);
    EXPECT_FALSE(judge(open, across(CheckKind::UsesPortal, 0, "stairs")).passed);
    EXPECT_TRUE(judge(open, across(CheckKind::AvoidsPortal, 0, "stairs")).passed);
    EXPECT_FALSE(judge(open, across(CheckKind::AvoidsPortal, 0, "back")).passed);
}

TEST(SavedChecks, DoNotPassForTheWrongReason) {
    Map map = smallTown();
    editPortal(map, "back").lockedFor = {"pedestrian"};
    const World shut = bake(map);
    EXPECT_FALSE(judge(shut, across(CheckKind::CostUnder, 1000)).passed);
    EXPECT_FALSE(judge(shut, across(CheckKind::AvoidsPortal, 0, "stairs")).passed);
    EXPECT_FALSE(judge(bake(smallTown()), across(CheckKind::AvoidsPortal, 0, "gone")).passed);
    Check drowned = across(CheckKind::Unreachable);
    drowned.from.at = {21, 1};
    EXPECT_FALSE(judge(shut, drowned).passed);
    Check stranger = across(CheckKind::Unreachable);
    stranger.agent = "gone";
    EXPECT_FALSE(judge(shut, stranger).passed);
    EXPECT_FALSE(judge(shut, across(CheckKind::AllArrive, 100)).passed);
}

TEST(SavedChecks, ACrowdMustArriveInTime) {
    Map map = Map::blank(20, 3);
    map.agents = {{.id = "runner", .start = Place::inWorld({0.5, 0.5}), .goal = Place::inWorld({14.5, 0.5})}};
    EXPECT_NEAR(judge(bake(map), across(CheckKind::AllArrive, 10)).arrivalSeconds.value(), 14 / 1.4, 1e-9);
    const Verdict late = judge(bake(map), across(CheckKind::AllArrive, 9.9));
    EXPECT_FALSE(late.passed);
    EXPECT_THAT(late.finding, HasSubstr("0 of 1 have arrived; \"runner\" is moving"));
}

TEST(SavedChecks, AreKeptInTheMapFile) {
    Map map = smallTown();
    Check full = across(CheckKind::UsesPortal, 0, "back");
    full.agent = "cyclist";
    full.radius = 0.2;
    full.mode = PathMode::Shortest;
    full.snap = 1;
    full.lock = {"stairs"};
    full.time = 4;
    map.checks = {full, {.id = "all", .kind = CheckKind::AllArrive, .limit = 30}};
    EXPECT_EQ(parseMap(mapText(map))->map.checks, map.checks);
    map.checks.push_back(full);
    EXPECT_THAT(parseMap(mapText(map)).error().message(), HasSubstr("check \"across\": repeats the id"));
}

} // namespace
} // namespace waywright
