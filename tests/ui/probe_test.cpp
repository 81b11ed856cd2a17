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

} // namespace
} // namespace waywright::editor
