#include "editor_fixture.h"
#include "tools/library.h"

namespace waywright::editor {
namespace {

using testing::ElementsAre;

class GridTools : public Editing {
protected:
    /// Paints an L of walls in the top left corner, and selects the 2 by 3 cells round it.
    void selectAnL() {
        drag(brushTool, {{0.5, 0.5}, {0.5, 2.5}, {1.5, 2.5}});
        drag(cellSelectTool, {{0.5, 0.5}, {1.5, 2.5}});
    }
    float height(int x, int y) const { return open.map().world().heights.at({x, y}); }
};

TEST_F(GridTools, RectanglesAndEllipsesAreFilledOrOutlined) {
    drag(ellipseTool, {{0.5, 0.5}, {4.5, 4.5}});
    EXPECT_THAT(rows(), ElementsAre(".###....", "#####...", "#####...", "#####...", ".###...."));
    open.document().undo();
    open.set(&ToolSettings::outlined, true);
    drag(rectangleTool, {{6.5, 3.5}, {1.5, 0.5}});
    EXPECT_THAT(rows(), ElementsAre(".######.", ".#....#.", ".#....#.", ".######.", "........"));
}

TEST_F(GridTools, ShiftClickDrawsALineFromTheLastCell) {
    drag(brushTool, {{1.5, 1.5}});
    drag(brushTool, {{6.5, 1.5}}, {.shift = true});
    drag(brushTool, {{6.5, 3.5}}, {.shift = true});
    EXPECT_THAT(rows(), ElementsAre("........", ".######.", "......#.", "......#.", "........"));
}

TEST_F(GridTools, ASelectionIsAddedToAndCutIntoAndConfinesPaint) {
    drag(cellSelectTool, {{0.5, 0.5}, {3.5, 2.5}});
    drag(cellSelectTool, {{5.5, 3.5}, {7.5, 4.5}}, {.shift = true});
    drag(cellSelectTool, {{1.5, 1.5}, {2.5, 1.5}}, {.ctrl = true});
    drag(rectangleTool, {{0.5, 0.5}, {7.5, 4.5}});
    EXPECT_THAT(rows(), ElementsAre("####....", "#..#....", "####....", ".....###", ".....###"));
}

TEST_F(GridTools, TheWandTakesOnlyWhatIsConnected) {
    drag(lineTool, {{1.5, 0.5}, {1.5, 4.5}});
    drag(lineTool, {{5.5, 0.5}, {5.5, 2.5}});
    drag(wandTool, {{1.5, 2.5}});
    ASSERT_TRUE(deleteSelection(open));
    EXPECT_THAT(rows(), ElementsAre(".....#..", ".....#..", ".....#..", "........", "........"));
}

TEST_F(GridTools, SelectedCellsFlipAndFourTurnsBringThemBack) {
    drag(brushTool, {{2.5, 1.5}, {2.5, 3.5}, {3.5, 3.5}});
    drag(cellSelectTool, {{2.5, 1.5}, {4.5, 3.5}});
    ASSERT_TRUE(reorient(open, Reorientation::FlipHorizontal, false));
    const std::vector<std::string> flipped = rows();
    EXPECT_THAT(flipped, ElementsAre("........", "....#...", "....#...", "...##...", "........"));
    ASSERT_TRUE(reorient(open, Reorientation::RotateRight, false));
    EXPECT_THAT(rows(), ElementsAre("........", "........", "..#.....", "..###...", "........"));
    for (int turn = 1; turn < 4; ++turn)
        ASSERT_TRUE(reorient(open, Reorientation::RotateRight, false));
    EXPECT_EQ(rows(), flipped);
}

TEST_F(GridTools, CopiedCellsBringTheirTerrainsToAnotherMap) {
    Map custom = blank;
    custom.terrains[1].id = "hedge";
    load(custom);
    selectAnL();
    Clipboard clipboard = copySelection(open);
    open.set(&ToolSettings::cells, nullptr);
    load(blank);
    ASSERT_TRUE(paste(open, clipboard, {}));
    drag(brushTool, {{5.5, 2.5}});
    int hedges = 0;
    for (int index = 0; index < 40; ++index)
        hedges += terrainUnder(centreOf({index % 8, index / 8}, 1)) == "hedge" ? 1 : 0;
    EXPECT_EQ(hedges, 4);
    EXPECT_EQ(open.map().terrains.size(), blank.terrains.size() + 1);
}

TEST_F(GridTools, AStampOutlivesItsMapInTheLibrary) {
    const Library library(testing::TempDir() + "waywright-stamps");
    std::filesystem::remove_all(library.folder());
    selectAnL();
    ASSERT_TRUE(library.saveSelection(open, "../corner"));
    ASSERT_TRUE(library.saveSelection(open, "../corner"));
    ASSERT_EQ(library.entries().size(), 2U);
    open.set(&ToolSettings::cells, nullptr);
    load(blank);
    ASSERT_TRUE(Library::activate(open, library.entries().front()));
    drag(rectangleTool, {{2.5, 1.5}, {5.5, 3.5}});
    EXPECT_THAT(rows(), ElementsAre("........", "..#.#...", "..#.#...", "..####..", "........"));
    std::filesystem::remove_all(library.folder());
}

TEST_F(GridTools, ResizingKeepsEverythingOnItsGround) {
    drag(brushTool, {{2.5, 1.5}});
    drag(agentTool, {{3.5, 1.5}});
    drag(boxTool, {{4, 2}, {5, 3}});
    ASSERT_TRUE(resizeWorld(open, "Resize", {-1, 1, 5, 4}));
    EXPECT_THAT(rows(), ElementsAre("...#..", "......", "......"));
    EXPECT_EQ(open.map().agents[0].start.at, (Vec2{4.5, 0.5}));
    EXPECT_EQ(terrainUnder({5.5, 1.5}), "wall");
}

TEST_F(GridTools, OneStrokeRaisesByOneStepHoweverOftenItPasses) {
    open.set(&ToolSettings::heightBrushSize, 5);
    drag(raiseTool, {{3.5, 2.5}, {4.5, 2.5}, {3.5, 2.5}, {4.5, 2.5}});
    EXPECT_FLOAT_EQ(height(3, 2), 0.5F);
    EXPECT_THAT(height(3, 1), testing::AllOf(testing::Gt(0), testing::Lt(0.5F)));
    EXPECT_EQ(height(0, 0), 0);
    drag(raiseTool, {{3.5, 2.5}}, {.secondary = true});
    EXPECT_NEAR(height(3, 2), 0, 1e-6);
}

TEST_F(GridTools, SmoothingSoftensAPeakAndLevellingSpreadsAHeight) {
    open.set(&ToolSettings::heightBrushSize, 1);
    drag(raiseTool, {{3.5, 2.5}});
    open.set(&ToolSettings::heightBrushSize, 5);
    drag(smoothTool, {{3.5, 2.5}});
    EXPECT_LT(height(3, 2), 0.5F);
    EXPECT_GT(height(4, 2), 0);
    open.document().undo();
    drag(levelTool, {{3.5, 2.5}, {7.5, 2.5}});
    EXPECT_FLOAT_EQ(height(7, 2), 0.5F);
}

} // namespace
} // namespace waywright::editor
