#include "editor_fixture.h"
#include "edits/brushes.h"

#include <waywright/base/random.h>

namespace waywright::editor {
namespace {

using testing::ElementsAre;
using Tools = Editing;

TEST_F(Tools, AStrokeHasNoGapsAndIsOneUndoStep) {
    drag(brushTool, {{0.5, 0.5}, {7.5, 0.5}, {7.5, 4.5}});
    EXPECT_THAT(rows(), ElementsAre("########", ".......#", ".......#", ".......#", ".......#"));
    const Map painted = open.map();
    open.document().undo();
    EXPECT_EQ(open.map(), blank);
    EXPECT_FALSE(open.document().modified());
    open.document().redo();
    EXPECT_EQ(open.map(), painted);
}

TEST(PaintLine, TakesTheFewestSideStepsAndStaysNearTheTrueLine) {
    Random random(1);
    for (int trial = 0; trial < 200; ++trial) {
        const Cell from{random.below(20), random.below(20)};
        const Cell to{random.below(20), random.below(20)};
        const std::vector<Cell> cells = cellsAlong(from, to);
        for (const Cell cell : cells)
            EXPECT_LT(distance(Segment{centreOf(from, 1), centreOf(to, 1)}, centreOf(cell, 1)), 0.71);
        EXPECT_EQ(cells.front(), from);
        EXPECT_EQ(cells.back(), to);
        EXPECT_EQ(std::ssize(cells), std::abs(to.x - from.x) + std::abs(to.y - from.y) + 1);
    }
}

TEST_F(Tools, AWideBrushMayBeginOffTheMap) {
    open.set(&ToolSettings::brushSize, 3);
    drag(brushTool, {{-9, 0.5}, {1.5, 0.5}});
    EXPECT_THAT(rows(), ElementsAre("###.....", "###.....", "........", "........", "........"));
}

TEST_F(Tools, LineAndRectangleKeepOnlyTheirLastShape) {
    drag(lineTool, {{0.5, 0.5}, {0.5, 4.5}, {3.5, 0.5}});
    drag(rectangleTool, {{6.5, 4.5}, {0.5, 1.5}, {5.5, 2.5}});
    drag(eraserTool, {{1.5, 0.5}});
    EXPECT_THAT(rows(), ElementsAre("#.##....", "........", ".....##.", ".....##.", ".....##."));
}

TEST_F(Tools, FillGoesRoundWallsButNotThroughCorners) {
    for (const Vec2 at : {Vec2{1.5, 0.5}, {0.5, 1.5}, {4.5, 2.5}})
        drag(brushTool, {at});
    open.set(&ToolSettings::terrain, 6);
    drag(fillTool, {{7.5, 4.5}});
    EXPECT_THAT(rows(), ElementsAre(".#~~~~~~", "#~~~~~~~", "~~~~#~~~", "~~~~~~~~", "~~~~~~~~"));
}

TEST_F(Tools, CancellingAnyToolLeavesNoTrace) {
    for (const Tool* tool : {&brushTool, &lineTool, &rectangleTool, &fillTool, &agentTool, &probeTool}) {
        tools.choose(*tool);
        tools.press({{1.5, 1.5}});
        tools.move({{6.5, 3.5}});
        EXPECT_TRUE(open.map() != blank || open.probeSettings().to) << tool->name;
        EXPECT_TRUE(tools.cancel());
        tools.release({{6.5, 3.5}});
        EXPECT_EQ(open.map(), blank) << tool->name;
        EXPECT_EQ(open.probeSettings(), ProbeSettings());
        EXPECT_EQ(open.document().nextUndo(), nullptr);
    }
}

TEST_F(Tools, AStrokeThatChangesNothingIsNoUndoStep) {
    drag(eraserTool, {{1.5, 1.5}, {5.5, 1.5}});
    EXPECT_EQ(open.document().nextUndo(), nullptr);
}

TEST_F(Tools, TheSecondaryButtonTakesUpATerrain) {
    drag(brushTool, {{1.5, 1.5}}, {.secondary = true});
    EXPECT_EQ(open.toolSettings().terrain, 0);
    EXPECT_EQ(open.map(), blank);
}

TEST_F(Tools, PaintGoesOnTheSurfaceThatIsSeenInItsOwnCells) {
    Map map = blank;
    map.surfaces.push_back({"hut", SurfaceKind::Lot, "world", {{4, 1}, 90}, 0.5, {3, 2}});
    ASSERT_TRUE(open.document().edit("Add Lot", map));
    drag(brushTool, {{3.25, 2.25}});
    EXPECT_THAT(rows(1), ElementsAre("...", "..#"));
    EXPECT_EQ(open.map().world(), blank.world());
}

TEST_F(Tools, AgentsAndGoalsArePlacedMovedAndDeleted) {
    drag(agentTool, {{1.2, 1.9}, {6.1, 3.3}});
    const auto isOnly = [](Vec2 start, const std::optional<Place>& goal) {
        return ElementsAre(Agent{"agent-1", "", Place::inWorld(start), goal});
    };
    EXPECT_THAT(open.map().agents, isOnly({1.5, 1.5}, Place::inWorld({6.5, 3.5})));
    drag(agentTool, {{1.5, 1.5}, {2.5, 0.5}});
    drag(agentTool, {{6.5, 3.5}, {7.5, 4.5}, {30, 30}});
    EXPECT_THAT(open.map().agents, isOnly({2.5, 0.5}, Place::inWorld({7.5, 4.5})));
    drag(agentTool, {{7.5, 4.5}}, {.secondary = true});
    EXPECT_THAT(open.map().agents, isOnly({2.5, 0.5}, std::nullopt));
    drag(agentTool, {{4.5, 4.5}}, {.secondary = true});
    EXPECT_THAT(open.map().agents, isOnly({2.5, 0.5}, Place::inWorld({4.5, 4.5})));
    drag(agentTool, {{2.5, 0.5}}, {.secondary = true});
    EXPECT_EQ(open.map(), blank);
}

TEST_F(Tools, ANewAgentTakesAnIdThatIsFree) {
    drag(agentTool, {{0.5, 0.5}});
    drag(agentTool, {{2.5, 0.5}});
    open.select({{EntityKind::Agent, "agent-1"}});
    ASSERT_TRUE(deleteSelection(open));
    drag(agentTool, {{4.5, 0.5}});
    EXPECT_THAT(open.map().agents,
                ElementsAre(testing::Field(&Agent::id, "agent-2"), testing::Field(&Agent::id, "agent-3")));
}

TEST_F(Tools, TheProbeIsLaidByADragAndItsEndsMoveAlone) {
    const auto ends = [&] { return std::array{open.probeSettings().from, open.probeSettings().to}; };
    drag(probeTool, {{1, 1}, {7, 1}});
    EXPECT_THAT(ends(), ElementsAre(Place::inWorld({1, 1}), Place::inWorld({7, 1})));
    drag(probeTool, {{1.1, 1}, {1, 4}});
    drag(probeTool, {{5, 3}});
    EXPECT_THAT(ends(), ElementsAre(Place::inWorld({1, 4}), Place::inWorld({5, 3})));
    drag(probeTool, {{2, 2}}, {.secondary = true});
    EXPECT_THAT(ends(), ElementsAre(Place::inWorld({2, 2}), Place::inWorld({5, 3})));
    EXPECT_FALSE(open.document().modified());
}

} // namespace
} // namespace waywright::editor
