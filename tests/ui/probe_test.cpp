#include "window_fixture.h"

namespace waywright::editor {
namespace {

using testing::HasSubstr;

class ProbeUi : public Ui {
protected:
    void load(const QByteArray& fields) {
        const QByteArray json = R"({"format": "waywright-map", "version": 1, )" + fields + "}";
        keyWithDialogs("Ctrl+O", {chooseFile(writeFile("probe.wwmap", json))});
        key("Q");
    }

    void tick(const char* table, const QString& name) {
        auto& tree = child<QTreeWidget>(table);
        const QRect row = tree.visualItemRect(tree.findItems(name, Qt::MatchExactly).value(0));
        click(*tree.viewport(), {row.left() + 10, row.center().y()});
    }

    void showTab(int index) {
        QTabBar& bar = *child<QTabWidget>("probeTabs").tabBar();
        click(bar, bar.tabRect(index).center());
    }

    const Path& path() { return open().probeResult().paths.at(0).path; }
};

const QByteArray wallWithDoor = R"("surfaces": [{"id": "world", "kind": "world", "rows": [
    "......#......", "......#......", "......#......", ".............",
    "......#......", "......#......", "......#......"]}])";

TEST_F(ProbeUi, ComparesTheModesThatAreTicked) {
    load(wallWithDoor);
    drag({1.5, 1.5}, {11.5, 1.5});
    enter("radius", "0");
    EXPECT_NEAR(std::stod(cell("modes", 1, 1)), 2 * std::hypot(4.5, 1.5) + 1, 0.03);
    EXPECT_NEAR(std::stod(cell("modes", 2, 1)), 6 + 4 * std::sqrt(2), 0.03);
    EXPECT_THAT(cell("modes", 0, 3), testing::EndsWith("s"));
    EXPECT_THAT(text("bound"), HasSubstr("is proved: lower bound " + cell("modes", 1, 2)));
    tick("modes", "grid");
    EXPECT_EQ(cell("modes", 2, 1), "");
    EXPECT_EQ(open().probeResult().paths.size(), 2U);
}

TEST_F(ProbeUi, GivesTheLengthOverAHillAndStopsAtACliff) {
    load(
        R"("surfaces": [{"id": "world", "kind": "world", "size": [7, 1], "heights": [[0, 0.75, 1.5, 2.25, 3, 9, 9]]}])");
    drag({0.5, 0.5}, {4.5, 0.5});
    EXPECT_THAT(text("bound"),
                HasSubstr("Length over the ground: " + QString::number(path().groundLength, 'f', 2).toStdString()));
    EXPECT_NEAR(path().groundLength, 5, 0.03);
    EXPECT_LT(colorAt({5, 0.3}).lightness(), colorAt({5.5, 0.1}).lightness() - 60) << "The cliff is drawn.";
    drag({0.5, 0.5}, {6.5, 0.5});
    EXPECT_EQ(cell("modes", 0, 2), "partial");
    showPanel("properties");
    enter("property-maxSlope", "85");
    EXPECT_EQ(path().status, PathStatus::Found);
    enter("property-stepHeight", "0.5");
    enter("property-stepHeight", "-1");
    EXPECT_EQ(open().map().stepHeight, 0.5);
}

TEST_F(ProbeUi, ARadiusTooLargeIsExplainedInWordsAndOnTheMap) {
    load(wallWithDoor);
    drag({1.5, 1.5}, {11.5, 1.5});
    enter("radius", "0.5");
    EXPECT_EQ(text("verdict"), "");
    enter("radius", "0.7");
    EXPECT_EQ(cell("modes", 0, 2), "partial");
    EXPECT_THAT(text("verdict"), HasSubstr("0.5"));
    ASSERT_TRUE(path().reason.gap);
    EXPECT_EQ(colorAt(path().reason.gap.value_or(Segment{}).at(0.15)), QColor(0xd55e00));
}

TEST_F(ProbeUi, AStartThatGrazesAWallIsMovedAsFarAsSnapAllows) {
    load(wallWithDoor);
    drag({5.9, 1.5}, {1.5, 1.5});
    enter("radius", "0.4");
    EXPECT_NEAR(std::stod(cell("modes", 0, 1)), 4.1, 0.05);
    enter("snap", "0");
    EXPECT_EQ(cell("modes", 0, 2), "invalid");
}

TEST_F(ProbeUi, TheCorridorIsAsWideAsItIsSet) {
    key("Q");
    drag({10, 20}, {50, 20});
    const QColor ground = colorAt({30.5, 30.5});
    EXPECT_NE(colorAt({30.5, 21.5}), ground);
    EXPECT_EQ(colorAt({30.5, 23.5}), ground);
    enter("corridorWidth", "8");
    EXPECT_NE(colorAt({30.5, 23.5}), ground);
    enter("corridorWidth", "0");
    EXPECT_EQ(colorAt({30.5, 21.5}), ground);
}

TEST_F(ProbeUi, TheAgentTypeDecidesWhatCanBeCrossed) {
    load(R"("surfaces": [{"id": "world", "kind": "world", "rows": ["...~~...", "...~~...", "...~~..."]}])");
    drag({1, 1.5}, {7, 1.5});
    EXPECT_EQ(path().status, PathStatus::Partial);
    choose("probeAgentType", "swimmer");
    EXPECT_EQ(cell("costs", 0, 0) + " " + cell("costs", 0, 2), "deep-water 6.00");
    EXPECT_EQ(cell("costs", 1, 0), "ground");
}

TEST_F(ProbeUi, TerrainCostsAndExclusionsHoldForTheQueryAlone) {
    load(R"("surfaces": [{"id": "world", "kind": "world", "size": [12, 7],
             "shapes": [{"id": "road", "terrain": "street", "polygon": [[5, 0], [6, 0], [6, 5], [5, 5]]}]}])");
    const Map before = open().map();
    drag({1.5, 1.5}, {10.5, 1.5});
    showTab(1);
    enter("cost-street", "3");
    EXPECT_NEAR(path().cost, 11, 0.05);
    tick("terrainCosts", "street");
    EXPECT_GT(path().length, 11.5);
    EXPECT_GT(std::stod(cell("modes", 2, 1)), 11.5);
    EXPECT_EQ(cell("costs", 0, 2), cell("modes", 0, 2));
    tick("terrainCosts", "street");
    EXPECT_NEAR(path().cost, 11, 0.05);
    press("resetFilter");
    EXPECT_TRUE(open().probeSettings().costs.empty());
    EXPECT_EQ(open().map(), before);
}

TEST_F(ProbeUi, ALockClosesADoorForTheQuery) {
    load(R"("surfaces": [{"id": "world", "kind": "world", "size": [12, 7]},
                         {"id": "hut", "kind": "lot", "parent": "world", "position": [8, 0], "size": [4, 7]}],
            "portals": [{"id": "door", "from": {"surface": "world", "at": [8, 3]}, "to": {"surface": "hut", "at": [0, 3]}}])");
    drag({1.5, 1.5}, {10.5, 1.5});
    showTab(2);
    tick("locks", "door");
    EXPECT_THAT(text("verdict"), HasSubstr("is locked"));
    EXPECT_EQ(child<QTabWidget>("probeTabs").tabText(2), "Locks (1)");
    press("resetFilter");
    EXPECT_EQ(path().status, PathStatus::Found);
}

TEST_F(ProbeUi, ATollIsAddedOnThePathDraggedAndRemoved) {
    key("Q");
    drag({10, 20}, {30, 20});
    press("addToll");
    enter("tollRadius", "4");
    EXPECT_GT(path().length, 21);
    drag({20, 20}, {20, 30});
    EXPECT_NEAR(path().length, 20, 0.2);
    drag({20, 30}, {20, 30}, Qt::RightButton);
    EXPECT_TRUE(open().probeSettings().tolls.empty());
    EXPECT_NEAR(path().length, 20, 0.2);
}

const QByteArray roomWithShops = R"("surfaces": [{"id": "world", "kind": "world", "size": [20, 10]}], "markers": [
    {"id": "baker", "place": [4, 8], "tags": ["shop"]}, {"id": "smith", "place": [18, 8], "tags": ["shop"]}])";

TEST_F(ProbeUi, ThePathLeadsToTheCheapestOfTheGoals) {
    load(roomWithShops);
    drag({2, 2}, {18, 2});
    press("addGoal");
    EXPECT_EQ(path().goal, 1U);
    drag(open().probeSettings().moreGoals.at(0).at, {19, 9});
    EXPECT_EQ(path().goal, 0U);
    choose("goalTag", "Tagged shop");
    EXPECT_THAT(text("verdict"), HasSubstr("baker"));
    click({15, 3});
    EXPECT_THAT(text("verdict"), HasSubstr("smith"));
}

TEST_F(ProbeUi, ReachShadesTheGroundWithinTheCost) {
    load(roomWithShops);
    const QColor ground = colorAt({10.5, 5.5});
    choose("probeKind", "Reach");
    click({4, 5});
    enter("maxCost", "4");
    EXPECT_NE(colorAt({6.5, 5.5}), ground);
    EXPECT_EQ(colorAt({10.5, 5.5}), ground);
    choose("goalTag", "Tagged shop");
    EXPECT_THAT(text("verdict"), HasSubstr("and 1 of the goals"));
    enter("maxCost", "8");
    EXPECT_NE(colorAt({10.5, 5.5}), ground);
}

TEST_F(ProbeUi, FleeingAndSlidingUseTheSameTwoHandles) {
    load(wallWithDoor);
    choose("probeKind", "Flee");
    drag({8.5, 3.5}, {7.5, 3.5});
    enter("maxCost", "3");
    EXPECT_GT(path().legs.back().points.back().x, 10.5);
    EXPECT_THAT(text("verdict"), HasSubstr("It flees"));
    choose("probeKind", "Slide");
    drag({2.5, 0.5}, {8.5, 1.5});
    EXPECT_THAT(text("verdict"), HasSubstr("A wall stops it"));
    EXPECT_NEAR(open().probeResult().slide.value_or(Slide{}).end.at.x, 5.7, 1e-6);
    click({8.5, 3.5});
    EXPECT_THAT(text("verdict"), HasSubstr("It arrives"));
}

} // namespace
} // namespace waywright::editor
