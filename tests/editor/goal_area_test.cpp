#include "editor_fixture.h"
#include "edits/agents.h"
#include "edits/references.h"
#include "support/busy_town.h"

namespace waywright::editor {
namespace {

using testing::HasSubstr;

const EntityRef ann{EntityKind::Agent, "ann"};
const EntityRef trap{EntityKind::Marker, "trap"};

class GoalAreas : public Editing {
protected:
    GoalAreas() { load(busyTown()); }

    const Agent& firstAgent() const { return open.map().agents[0]; }

    Clipboard clipboard;
    std::string userMessage;
    Subscription listener = open.userMessage.subscribe([this](const std::string& text) { userMessage = text; });
};

TEST_F(GoalAreas, FollowARenamedMarker) {
    load(renameEntity(renameEntity(open.map(), trap, "pit"), {EntityKind::Marker, "deck"}, "aboard"));
    EXPECT_EQ(firstAgent().goalArea, "pit");
    EXPECT_EQ(open.map().spawners[0].goalArea, "aboard");
}

TEST_F(GoalAreas, GoWithTheirMarkerAndThatIsReported) {
    open.select({trap, {EntityKind::Surface, "ferry"}});
    ASSERT_TRUE(deleteSelection(open));
    EXPECT_EQ(firstAgent().goalArea + open.map().spawners[0].goalArea, "");
    EXPECT_THAT(userMessage, HasSubstr(R"(2 goal areas of "ann" and "den")"));
}

TEST_F(GoalAreas, ReturnWithACutMarkerUnlessAGoalWasSetInBetween) {
    for (const bool setsGoal : {false, true}) {
        open.select({trap});
        ASSERT_TRUE(cutSelection(open, clipboard));
        ASSERT_EQ(firstAgent().goalArea, "");
        if (setsGoal)
            load(assignGoals(open.posedMap(), {ann}, {{3, 3}, {4, 4}}));
        ASSERT_TRUE(paste(open, clipboard, {4, 7}));
        EXPECT_EQ(firstAgent().goalArea, setsGoal ? "" : "trap");
    }
}

TEST_F(GoalAreas, ACopyHeadsForTheCopiedMarkerOrElseTheOriginal) {
    open.select({ann});
    ASSERT_TRUE(duplicateSelection(open));
    EXPECT_EQ(open.map().agents.back().goalArea, "trap");
    EXPECT_EQ(open.map().agents.back().traits, firstAgent().traits);
    EXPECT_EQ(open.map().markers, busyTown().markers);
    open.select({ann, trap});
    ASSERT_TRUE(duplicateSelection(open));
    EXPECT_EQ(open.map().agents.back().goalArea, "trap-2");
}

TEST_F(GoalAreas, AnAgentBringsItsMarkerToAMapThatLacksIt) {
    open.select({ann, {EntityKind::Spawner, "den"}});
    clipboard = copySelection(open);
    load(Map::blank(30, 10));
    ASSERT_TRUE(paste(open, clipboard, {1, 4.5}));
    ASSERT_EQ(open.map().markers.size(), 2U);
    EXPECT_EQ(open.map().markers[0].area, busyTown().markers[2].area);
    EXPECT_EQ(open.map().markers[0].place.at - firstAgent().start.at, (Vec2{6, 5}));
    EXPECT_EQ(firstAgent().goalArea, "trap");
    EXPECT_EQ(open.map().spawners[0].goalArea, "deck");
}

TEST_F(GoalAreas, ScatteringGoalsReplacesThem) {
    load(assignGoals(open.posedMap(), {ann}, {{3, 3}, {4, 4}}));
    EXPECT_TRUE(firstAgent().goal);
    EXPECT_EQ(firstAgent().goalArea, "");
}

} // namespace
} // namespace waywright::editor
