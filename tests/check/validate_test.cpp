#include "support/small_town.h"

#include <waywright/bake/bake.h>
#include <waywright/check/validate.h>
#include <waywright/map/structure.h>

#include <gmock/gmock.h>

namespace waywright {
namespace {

class Validate : public testing::Test {
protected:
    std::optional<Problem> find(ProblemKind kind) const {
        for (const Problem& problem : validate(bake(map)))
            if (problem.kind == kind)
                return problem;
        return std::nullopt;
    }

    /// The problem must name the thing, and its quick fix, if it has one, must cure it.
    void expectProblem(ProblemKind kind, const std::string& id) {
        const std::optional<Problem> problem = find(kind);
        ASSERT_TRUE(problem) << nameOf(kind);
        EXPECT_THAT(problem->message, testing::HasSubstr(id));
        if (!problem->fix)
            return;
        problem->fix->apply(map);
        ASSERT_TRUE(checkStructure(map));
        EXPECT_FALSE(find(kind)) << problem->fix->name;
    }

    Map map = smallTown();
};

TEST_F(Validate, FindsMarkersThatAreOffTheMapOrTangled) {
    map.markers = {{.id = "exit", .place = Place::inWorld({-1, 2}), .area = cornersOf({{0, 0}, {2, 2}})}};
    EXPECT_FALSE(find(ProblemKind::MarkerOffMap));
    for (const Place& place : {Place::inWorld({-3, 2}), Place{"house", {9, 2}}, Place{"", {2, 2}, -5}}) {
        map.markers = {{.id = "chest", .place = place}};
        expectProblem(ProblemKind::MarkerOffMap, "chest");
    }
    map.markers = {{.id = "bow", .place = Place::inWorld({1, 1}), .area = {{0, 0}, {2, 2}, {2, 0}, {0, 2}}}};
    expectProblem(ProblemKind::ShapeCrossesItself, "bow");
}

TEST_F(Validate, ASeamIsOfUseOnlyWhereTheWallsOfBothSidesLeaveRoom) {
    const auto withGap = [&](double gap) {
        map = Map::blank(20, 30);
        map.agentTypes.resize(1);
        map.surfaces.push_back(blankSurface("yard", SurfaceKind::Lot, "world", {{10, 0}}, {10, 30}));
        map.portals.push_back(
            {.id = "gate", .from = {"world", {{10, 0}, {10, 30}}}, .to = {"yard", {{0, 0}, {0, 30}}}});
        oracle::addShape(map.editWorld(), oracle::Wall, cornersOf({{9.9, 0}, {10, 5.3}}));
        oracle::addShape(map.surfaces.edit(1), oracle::Wall, cornersOf({{0, 5.3 + gap}, {0.1, 30}}));
    };
    withGap(0.5);
    expectProblem(ProblemKind::PortalUnusable, "gate");
    withGap(0.61);
    EXPECT_THAT(validate(bake(map)), testing::IsEmpty());
}

TEST_F(Validate, ASoundTownHasNoProblems) {
    map.agents.push_back({"ann", "", Place::inWorld({2, 5}), Place::inWorld({28, 5})});
    for (const Problem& problem : validate(bake(map)))
        ADD_FAILURE() << problem.message;
}

TEST_F(Validate, FindsAShapeThatCrossesItself) {
    map.editWorld().shapes.push_back({"bow", oracle::Wall, {{1, 1}, {3, 3}, {3, 1}, {1, 3}}});
    expectProblem(ProblemKind::ShapeCrossesItself, "bow");
}

TEST_F(Validate, FindsLotsThatOverlapOrHaveNoWayIn) {
    map.surfaces.push_back(blankSurface("shed", SurfaceKind::Lot, "world", {{6, 0}}, {3, 3}));
    expectProblem(ProblemKind::LotsOverlap, "shed");
    expectProblem(ProblemKind::NoWayIn, "shed");
}

TEST_F(Validate, FindsPortalsThatCannotBeUsed) {
    editPortal(map, "stairs").to.span = {{5, 1}, {5, 1}};
    expectProblem(ProblemKind::PortalEndOffSurface, "stairs");
    map.editWorld().cells.set({7, 5}, oracle::Wall);
    map.editWorld().cells.set({7, 4}, oracle::Wall);
    expectProblem(ProblemKind::PortalEndInWall, "front");
    editPortal(map, "back").width = 0.2;
    expectProblem(ProblemKind::PortalTooNarrow, "back");
    editPortal(map, "east").maxGap = 0.1;
    expectProblem(ProblemKind::PortalNeverOpens, "east");
}

TEST_F(Validate, FindsAnIsland) {
    oracle::addShape(map.editWorld(), oracle::Wall, cornersOf({{3, 0}, {4, 10}}));
    EXPECT_LT(find(ProblemKind::UnreachableIsland).value().place.at.x, 3);
}

TEST_F(Validate, FindsAgentsThatCannotStartOrArrive) {
    map.editWorld().cells.set({1, 1}, oracle::Wall);
    editPortal(map, "stairs").lockedFor = {"pedestrian"};
    map.agents = {{"ann", "", Place::inWorld({1.5, 1.5}), Place::inWorld({40, 5})},
                  {"bob", "", Place::inWorld({5, 5}), Place{"loft", {2, 5}}}};
    expectProblem(ProblemKind::StartInWall, "ann");
    expectProblem(ProblemKind::GoalOffMap, "ann");
    expectProblem(ProblemKind::GoalUnreachable, "bob");
}

TEST_F(Validate, AGoalAreaNeedsOnePartThatTheAgentCanReach) {
    // The goal point is in the river, which does not matter beside a goal area.
    map.agents = {{.id = "ann", .start = Place::inWorld({2, 5}), .goal = Place::inWorld({20, 1}), .goalArea = "exit"}};
    const auto problemsWith = [&](const Place& place, const Polygon& area) {
        map.markers = {{.id = "exit", .place = place, .area = area}};
        std::vector<ProblemKind> kinds;
        for (const Problem& problem : validate(bake(map)))
            if (problem.subjects.front().id == "ann") {
                EXPECT_THAT(problem.message, testing::HasSubstr("marker \"exit\""));
                kinds.push_back(problem.kind);
            }
        return kinds;
    };
    const auto problemsIn = [&](const Box& box) { return problemsWith(Place::inWorld({0, 0}), cornersOf(box)); };
    using enum ProblemKind;
    using testing::ElementsAre;
    EXPECT_THAT(problemsIn({{17.6, 0}, {23, 3}}), ElementsAre());
    EXPECT_THAT(problemsWith(Place::inWorld({0, 0}), {{13, 1}, {17, 8}, {17, 8.001}}), ElementsAre());
    EXPECT_THAT(problemsWith({"loft", {2, 8}}, {}), ElementsAre());
    EXPECT_THAT(problemsIn({{17.8, 0}, {23, 3}}), ElementsAre(GoalTooTight));
    EXPECT_THAT(problemsIn({{19, 0}, {23, 3}}), ElementsAre(GoalInWall));
    EXPECT_THAT(problemsWith(Place::inWorld({20, 1}), {}), ElementsAre(GoalInWall));
    EXPECT_THAT(problemsIn({{40, 0}, {43, 3}}), ElementsAre(GoalOffMap));
    editPortal(map, "back").lockedFor = {"ann"};
    EXPECT_THAT(problemsIn({{13, 1}, {17, 3}}), ElementsAre(GoalUnreachable));
    EXPECT_THAT(problemsWith(Place::inWorld({17, 1}), cornersOf({{-6, 0}, {0, 2}})), ElementsAre());
}

TEST_F(Validate, AgentsMayShareAGoal) {
    map.agents = {{"ann", "", Place::inWorld({2, 5}), Place::inWorld({5, 5})},
                  {"bob", "", Place::inWorld({2, 7}), Place::inWorld({5, 5})}};
    EXPECT_THAT(validate(bake(map)), testing::IsEmpty());
}

TEST_F(Validate, FindsASpeedForAModeThatHasNoCost) {
    map.terrains[oracle::DeepWater].speeds = {{"swim", 0.4}, {"wade", 0.5}};
    expectProblem(ProblemKind::SpeedWithoutCost, "wade");
    EXPECT_THAT(map.terrains[oracle::DeepWater].speeds, testing::ElementsAre(ModeSpeed{"swim", 0.4}));
}

} // namespace
} // namespace waywright
