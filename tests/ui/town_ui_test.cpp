#include "window_fixture.h"

#include <waywright/formats/files.h>
#include <waywright/formats/map_file.h>

namespace waywright::editor {
namespace {

using TownUi = Ui;

TEST_F(TownUi, ATownIsBuiltRoutedUndoneAndRedoneToTheSameBytes) {
    const Map empty = open().map();
    key("D");
    clickItem("terrains", "deep-water");
    for (const Vec2 point : {Vec2{38, 0}, {37, 20}, {38, 40}})
        click(point);
    key("Return");
    clickItem("terrains", "street");
    drag({2, 21}, {34, 21});
    key("T");
    drag({8, 6}, {22, 17});
    key("K");
    click({15, 17});
    key("S");
    click({12, 10});
    key("Ctrl+Shift+F");
    key("K");
    doubleClick({19, 9});
    key("PgDown");
    key("U");
    drag({34, 21}, {40, 21});
    key("Shift+A");
    drag({48, 25}, {60, 35});
    drag({10, 8}, {17, 15}, Qt::RightButton);
    EXPECT_EQ(open().map().agents.size(), 20U);
    EXPECT_THAT(open().validator().problems(), testing::IsEmpty());

    key("Q");
    key("PgUp");
    drag({55, 8}, {11, 9});
    const Path& path = open().probeResult().paths.at(0).path;
    EXPECT_EQ(path.status, PathStatus::Found);
    std::vector<PortalKind> passed;
    for (const auto& leg : path.legs)
        if (const auto portal = indexOfId(open().map().portals, leg.portal))
            passed.push_back(open().map().portals[*portal].kind);
    EXPECT_THAT(passed, testing::ElementsAre(PortalKind::Walk, PortalKind::Walk, PortalKind::Door, PortalKind::Stairs));

    const QString file = folder.filePath("town.wwmap");
    keyWithDialogs("Ctrl+S", {chooseFile(file)});
    const std::string saved = *readTextFile(file.toStdString());
    ASSERT_EQ(open().document().stepsDone(), 9U);
    for (int step = 0; step < 9; ++step)
        key("Ctrl+Z");
    EXPECT_EQ(mapText(open().map()), mapText(empty));
    key("Ctrl+S");
    EXPECT_NE(*readTextFile(file.toStdString()), saved);
    for (int step = 0; step < 9; ++step)
        key("Ctrl+Shift+Z");
    key("Ctrl+S");
    EXPECT_EQ(*readTextFile(file.toStdString()), saved);
}

/// Counts paint events. QWidget::grab() always repaints, so it cannot show whether the screen was updated.
struct PaintCounter : QObject {
    bool eventFilter(QObject*, QEvent* event) override {
        count += event->type() == QEvent::Paint ? 1 : 0;
        return false;
    }
    int count = 0;
};

TEST_F(TownUi, AProblemLeadsToItsSpotAndItsFix) {
    key("T");
    drag({44, 26}, {56, 36});
    key("Esc");
    click(child<QWidget>("problemCount"), {5, 5});
    canvas().lookAt({5, 5}, 20);
    clickItem("problems", "lot");
    EXPECT_TRUE((Box{{44, 26}, {56, 36}}.contains(canvas().visibleBox().centre())));
    canvas().lookAt({42, 27}, 20);
    const Box inSight = canvas().visibleBox();
    clickItem("problems", "lot");
    EXPECT_EQ(canvas().visibleBox(), inSight);
    PaintCounter paints;
    canvas().installEventFilter(&paints);
    canvas().reveal({{43, 28}, {43, 28}});
    QCoreApplication::processEvents();
    EXPECT_GT(paints.count, 0) << "the ring must show, though the view stays";
    click(child<QWidget>("quickFix"), {5, 5});
    EXPECT_EQ(open().map().portals.size(), 1U);
    EXPECT_EQ(text("problemsNote"), "No problems found.");
}

TEST_F(TownUi, ADoubleClickClosesInOnALotAndDimsTheRest) {
    key("T");
    drag({4, 4}, {14, 14});
    key("S");
    const Box wholeMap = canvas().visibleBox();
    const QColor ground = colorAt({15.5, 9.5});
    doubleClick({9, 9});
    EXPECT_LT(canvas().visibleBox().size().x, wholeMap.size().x / 2);
    EXPECT_LT(colorAt({15.5, 9.5}).lightness(), ground.lightness() - 50);
    key("Esc");
    EXPECT_EQ(canvas().visibleBox(), wholeMap);
    EXPECT_EQ(colorAt({15.5, 9.5}), ground);
}

TEST_F(TownUi, TheOutlineHidesLocksAndSelects) {
    key("Shift+G");
    drag({10, 10}, {20, 20});
    key("Esc");
    const QColor wall = colorAt({15.5, 15.5});
    clickItem("outline", "wall", 1);
    EXPECT_NE(colorAt({15.5, 15.5}), wall);
    clickItem("outline", "wall", 1);
    clickItem("outline", "wall", 2);
    key("S");
    drag({15, 15}, {25, 15});
    EXPECT_EQ(open().document().stepsDone(), 1U);
    clickItem("outline", "wall");
    EXPECT_THAT(idsOf(open().selection().chosen, EntityKind::Shape), testing::ElementsAre("wall"));
}

TEST_F(TownUi, PropertiesEditSeveralThingsAndHistoryGoesBack) {
    key("T");
    drag({4, 4}, {14, 14});
    drag({24, 4}, {34, 14});
    key("S");
    key("Ctrl+A");
    enter("property-elevation", "high");
    EXPECT_THAT(text("propertyRefusal"), testing::HasSubstr("high"));
    enter("property-elevation", "0.25");
    EXPECT_EQ(open().map().surfaces[1].pose.elevation, 0.25);
    EXPECT_EQ(open().map().surfaces[2].pose.elevation, 0.25);
    showPanel("history");
    clickItem("history", "Draw Lot");
    EXPECT_EQ(open().map().surfaces.size(), 2U);
}

TEST_F(TownUi, ALotIsCutFromOneTabAndPastedIntoAnother) {
    key("T");
    drag({4, 4}, {14, 14});
    key("K");
    click({9, 14});
    key("S");
    click({8, 8});
    key("Ctrl+X");
    EXPECT_EQ(open().map().surfaces.size(), 1U);
    show(Map::blank(30, 30));
    click({20, 20});
    key("Ctrl+V");
    ASSERT_EQ(open().map().portals.size(), 1U);
    EXPECT_LT(distance(open().posedMap().placed(1).bounds.centre(), {20, 20}), 1.5);
}

} // namespace
} // namespace waywright::editor
