#include "picture/list_painter.h"
#include "window_fixture.h"

namespace waywright::editor {
namespace {

using testing::AllOf;
using testing::HasSubstr;

QColor builtInColor(std::size_t terrain) {
    return toQt(terrainColor(builtInTerrains()[terrain]));
}

TEST_F(Ui, PaintUndoProbeStepSaveAndReopen) {
    drag({30.5, 0.5}, {30.5, 29.5});
    EXPECT_EQ(colorAt({30.5, 15.5}), builtInColor(1));
    EXPECT_TRUE(window->isWindowModified());
    key("Ctrl+Z");
    EXPECT_EQ(colorAt({30.5, 15.5}), builtInColor(0));
    EXPECT_FALSE(window->isWindowModified());

    key("Q");
    drag({10.5, 10.5}, {50.5, 10.5});
    EXPECT_NEAR(std::stod(cell("modes", 0, 1)), 40, 0.1);
    key("Ctrl+Shift+Z");
    EXPECT_NEAR(std::stod(cell("modes", 0, 1)), 2 * std::hypot(19.5, 19.5) + 1, 0.7);

    key("A");
    drag({5.5, 35.5}, {20.5, 35.5});
    key("F6");
    key("F6");
    EXPECT_EQ(cell("crowdStats", 0, 1), "2 (1.4 s)");
    EXPECT_EQ(colorAt({7.35, 35.5}), toQt(categoryColor(0)));
    EXPECT_NE(colorAt({5.35, 35.5}), toQt(categoryColor(0)));

    const Map made = open().map();
    keyWithDialogs("Ctrl+S", {chooseFile(folder.filePath("first"))});
    EXPECT_FALSE(window->isWindowModified());
    key("Ctrl+W");
    keyWithDialogs("Ctrl+N", {[](QWidget& dialog) { QTest::keyClick(&dialog, Qt::Key_Return); }});
    EXPECT_NE(open().map(), made);
    keyWithDialogs("Ctrl+O", {chooseFile(folder.filePath("first.wwmap"))});
    EXPECT_EQ(open().map(), made);
    EXPECT_EQ(colorAt({30.5, 15.5}), builtInColor(1));
}

TEST_F(Ui, NewMapsHaveDifferentTitles) {
    const QString first = window->windowTitle();
    keyWithDialogs("Ctrl+N", {[](QWidget& dialog) { QTest::keyClick(&dialog, Qt::Key_Return); }});
    EXPECT_THAT(first.toStdString(), testing::StartsWith("Untitled["));
    EXPECT_THAT(window->windowTitle().toStdString(), testing::StartsWith("Untitled 2["));
}

TEST_F(Ui, ABadFileIsExplainedAndLeavesTheOpenMapAlone) {
    drag({3.5, 3.5}, {9.5, 3.5});
    const Map painted = open().map();
    const QString bad = writeFile("<b>bad.wwmap", "{\"format\": \"waywright-map\",\n\"version\": oops}");
    keyWithDialogs("Ctrl+O", {chooseFile(bad), pressButton(QMessageBox::Ok)});
    EXPECT_THAT(lastMessage, AllOf(HasSubstr("<b>bad.wwmap"), HasSubstr("line 2")));
    EXPECT_EQ(open().map(), painted);
    EXPECT_TRUE(window->isWindowModified());
    key("Ctrl+Z");
    EXPECT_EQ(open().map(), Map::blank(64, 40));
}

TEST_F(Ui, ClosingAsksAndAFailedSaveKeepsTheWindow) {
    drag({3.5, 3.5}, {9.5, 3.5});
    keyWithDialogs("Ctrl+Q", {pressButton(QMessageBox::Cancel)});
    EXPECT_TRUE(window->isVisible());
    keyWithDialogs("Ctrl+Q", {pressButton(QMessageBox::Save), chooseFile(folder.filePath("lossy.txt")),
                              pressButton(QMessageBox::Ok)});
    EXPECT_TRUE(window->isVisible());
    keyWithDialogs("Ctrl+Q", {pressButton(QMessageBox::Save), chooseFile(folder.filePath("kept.wwmap"))});
    EXPECT_FALSE(window->isVisible());
    EXPECT_TRUE(QFile::exists(folder.filePath("kept.wwmap")));
}

TEST_F(Ui, EscapeCancelsADrag) {
    key("P");
    QTest::mousePress(window->windowHandle(), Qt::LeftButton, {}, at({5.5, 5.5}));
    QTest::mouseMove(window->windowHandle(), at({15.5, 15.5}));
    settle();
    EXPECT_EQ(colorAt({10.5, 10.5}), builtInColor(1));
    EXPECT_EQ(text("pointInfo"), "wall");
    key("Esc");
    EXPECT_EQ(text("pointInfo"), "ground, cost 1") << "the pointer has not moved, but the ground under it has changed";
    QTest::mouseRelease(window->windowHandle(), Qt::LeftButton, {}, at({15.5, 15.5}));
    EXPECT_EQ(colorAt({10.5, 10.5}), builtInColor(0));
    EXPECT_FALSE(window->isWindowModified());
}

TEST_F(Ui, ThePaletteChoosesWhatIsPainted) {
    auto& palette = child<QListWidget>("terrains");
    click(*palette.viewport(), palette.visualItemRect(palette.item(6)).center());
    key("F");
    drag({5.5, 5.5}, {5.5, 5.5});
    EXPECT_EQ(colorAt({60.5, 35.5}), builtInColor(6));
}

TEST_F(Ui, ZoomKeepsThePointUnderTheCursorAndPanningPaintsNothing) {
    const Vec2 anchor{12, 9};
    const QPoint home = at(anchor);
    const double fitted = canvas().camera().scale;
    const QPointF cursor = canvas().camera().toScreen(anchor);
    QWheelEvent wheel(cursor, canvas().mapToGlobal(cursor), {}, {0, 480}, {}, Qt::ControlModifier, Qt::NoScrollPhase,
                      false);
    QApplication::sendEvent(&canvas(), &wheel);
    EXPECT_GT(canvas().camera().scale, 2 * fitted);
    EXPECT_LE((at(anchor) - home).manhattanLength(), 2);

    QPoint target = at({15, 11});
    drag(anchor, {15, 11}, Qt::MiddleButton);
    EXPECT_EQ(at(anchor), target);
    target = at({10, 8});
    QTest::keyPress(window->windowHandle(), Qt::Key_Space);
    drag(anchor, {10, 8});
    QTest::keyRelease(window->windowHandle(), Qt::Key_Space);
    EXPECT_EQ(at(anchor), target);
    EXPECT_FALSE(window->isWindowModified());
    key("Ctrl+/");
    EXPECT_EQ(at(anchor), home);
}

TEST_F(Ui, EachOverlayChangesThePictureAndGoesAgain) {
    drag({20.5, 10.5}, {20.5, 20.5});
    drag({40.5, 10.5}, {40.5, 20.5});
    key("A");
    drag({30.5, 15.5}, {50.5, 30.5});
    // The legend is left out, so that only the overlay itself can make the difference.
    const auto picture = [&] { return window->grab({at({18, 8}), at({44, 24})}).toImage(); };
    const QImage plain = picture();
    for (const char* overlay : {"1", "2", "3", "4", "5", "Ctrl+G"}) {
        key(overlay);
        EXPECT_NE(picture(), plain) << overlay;
        key(overlay);
        EXPECT_EQ(picture(), plain) << overlay;
    }
}

TEST_F(Ui, PlayRunsUntilAllArriveAndResetGoesBack) {
    key("A");
    drag({5.5, 5.5}, {9.5, 5.5});
    enter("b", "2.5");
    enter("speed", "50");
    EXPECT_EQ(open().map().crowd.b, 2.5);
    key("F5");
    ASSERT_TRUE(QTest::qWaitFor([&] { return !open().playback().playing(); }, 60000));
    EXPECT_EQ(cell("crowdStats", 1, 1), "1 of 1");
    key("Shift+F5");
    EXPECT_EQ(cell("crowdStats", 1, 1), "0 of 1");
}

} // namespace
} // namespace waywright::editor
