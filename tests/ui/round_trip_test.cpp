#include "exchange/tiled_text.h"
#include "shell/import_preview.h"
#include "window_fixture.h"

#include <waywright/formats/import.h>

namespace waywright::editor {
namespace {

using testing::HasSubstr;

class RoundTrip : public Ui {
protected:
    /// Six by three cells. Nothing says which of the things block: tile 2 is red, 3 green and 4 blue.
    QString writeLevel(const std::string& things, const std::string& objects = "", const QString& name = "level.tmx") {
        QImage tileset(144, 16, QImage::Format_RGB32);
        tileset.fill(Qt::white);
        for (const auto& [tile, color] : {std::pair(1, Qt::red), {2, Qt::green}, {3, Qt::blue}})
            QPainter(&tileset).fillRect(16 * tile, 0, 16, 16, color);
        tileset.save(folder.filePath("t.png"));
        return writeFile(name, QByteArray::fromStdString(
                                   tmx::map(6, 3,
                                            tmx::tileset(R"(<image source="t.png" width="144" height="16"/>)") +
                                                tmx::layer("Ground", "111111/111111/111111") +
                                                tmx::layer("Things", things) + tmx::objects("Objects", objects))));
    }

    /// Drags across the dialog's preview, from one point in cells to another.
    void stroke(QWidget& dialog, Vec2 from, Vec2 to, Qt::MouseButton button = Qt::LeftButton) {
        auto& preview = static_cast<ImportPreview&>(child<QWidget>("import-preview"));
        const auto inDialog = [&](Vec2 point) { return preview.mapTo(&dialog, preview.toScreen(point).toPoint()); };
        QTest::mousePress(dialog.windowHandle(), button, {}, inDialog(from));
        QTest::mouseMove(dialog.windowHandle(), inDialog(to));
        QTest::mouseRelease(dialog.windowHandle(), button, {}, inDialog(to));
    }

    void pressInDialog(const char* button) { QTest::mouseClick(&child<QAbstractButton>(button), Qt::LeftButton); }

    static void accept(QWidget& dialog) { QTest::keyClick(&dialog, Qt::Key_Return); }

    std::string rows() {
        const Map& map = open().map();
        std::string text;
        for (int y = 0; y < map.world().cells.height(); ++y)
            for (int x = 0; x < map.world().cells.width(); ++x)
                text += (x == 0 && y > 0 ? "/" : "") + map.terrains[map.world().cells.at({x, y})].symbol;
        return text;
    }

    std::string exported(const QString& name) {
        keyWithDialogs("Ctrl+E", {exportAs(name), pressButton(QMessageBox::Ok)});
        return contentOf(name);
    }
};

TEST_F(RoundTrip, EveryCorrectionIsInTheExportAfterTheSourceChanges) {
    const std::string crates = tmx::object(1, 4, 2, R"(class="wall")") + tmx::object(2, 5, 0, R"(class="wall")");
    const std::string start = tmx::object(3, 0, 2, R"(name="start")");
    keyWithDialogs("Ctrl+O", {chooseFile(writeLevel("230000/000000/000000", crates + start)), [&](QWidget& dialog) {
                                  EXPECT_THAT(child<QListWidget>("findings").item(0)->text().toStdString(),
                                              HasSubstr("Things"));
                                  stroke(dialog, {0.5, 0.5}, {1.5, 0.5});
                                  stroke(dialog, {1.5, 0.5}, {1.5, 0.5}, Qt::RightButton);
                                  pressInDialog("confirm-all");
                                  EXPECT_EQ(child<QListWidget>("findings").count(), 0);
                                  accept(dialog);
                              }});
    settle();
    ASSERT_EQ(rows(), "#...../....../......");
    key("B");
    click({2.5, 1.5});
    key("S");
    click({4.5, 2.5});
    key("Del");
    drag({5.5, 0.5}, {3.5, 0.5});
    keyWithDialogs("Ctrl+S", {chooseFile(folder.filePath("level.wwmap"))});

    writeLevel("230000/300002/000000", crates + tmx::object(3, 1, 2, R"(name="start")"));
    startWindow();
    keyWithDialogs("Ctrl+O", {chooseFile(folder.filePath("level.wwmap"))});
    key("Ctrl+Alt+I");
    EXPECT_THAT(openGuesses(open().map()), testing::IsEmpty());
    EXPECT_EQ(exported("out.txt"), "011011\n110110\n111111\n");
    EXPECT_THAT(exported("out.json"), HasSubstr(R"("position": [24, 40, 0])"));
}

TEST_F(RoundTrip, ADragSetsEachTileThatItCrossesAndCanBeUndone) {
    keyWithDialogs("Ctrl+O", {chooseFile(writeLevel("203040/000000/234000")), [&](QWidget& dialog) {
                                  choose("brush", "street");
                                  stroke(dialog, {0.5, 0.5}, {2.5, 0.5});
                                  stroke(dialog, {4.5, 0.5}, {4.5, 0.5});
                                  pressInDialog("undo-choice");
                                  accept(dialog);
                              }});
    EXPECT_EQ(rows(), "=.=.#./....../==#...");
}

TEST_F(RoundTrip, EachTileHasItsPictureAndAGuessStaysAProblemUntilConfirmed) {
    keyWithDialogs("Ctrl+O", {chooseFile(writeLevel("000000/003000/000000")), [&](QWidget& dialog) {
                                  const QTreeWidgetItem* tile = child<QTreeWidget>("mapping").topLevelItem(0)->child(0);
                                  auto& preview = static_cast<ImportPreview&>(child<QWidget>("import-preview"));
                                  const auto redness = [&](Vec2 point) {
                                      const QColor mean =
                                          preview.grab({preview.toScreen(point).toPoint(), QSize(8, 8)})
                                              .toImage()
                                              .scaled(1, 1, Qt::IgnoreAspectRatio, Qt::SmoothTransformation)
                                              .pixelColor(0, 0);
                                      return mean.red() - mean.blue();
                                  };
                                  EXPECT_GT(redness({2.5, 1.5}), redness({4.5, 1.5}) + 25) << "A wall is hatched.";
                                  EXPECT_EQ(tile->icon(0).pixmap(32).toImage().pixelColor(16, 16), QColor(Qt::green));
                                  accept(dialog);
                              }});
    showPanel("problems");
    settle();
    clickItem("problems", "guess");
    pressInDialog("quickFix");
    settle();
    EXPECT_THAT(openGuesses(open().map()), testing::IsEmpty());
}

TEST_F(RoundTrip, ARecentFileWithGuessesOpensInTheDialog) {
    const QString level = writeLevel("003000/000000/000000");
    QShortcut opener(QKeySequence("Ctrl+Alt+F7"), window.get(), [&] { window->files().open(level.toStdString()); });
    keyWithDialogs("Ctrl+Alt+F7", {[&](QWidget& dialog) {
                       EXPECT_EQ(dialog.objectName(), "import");
                       accept(dialog);
                   }});
    EXPECT_EQ(rows(), "..#.../....../......");
}

TEST_F(RoundTrip, ChoicesKeptForTheProjectServeItsNextMap) {
    keyWithDialogs("Ctrl+O", {chooseFile(writeLevel("230000/000000/000000")), [&](QWidget& dialog) {
                                  choose("brush", "street");
                                  stroke(dialog, {0.5, 0.5}, {0.5, 0.5});
                                  pressInDialog("confirm-all");
                                  QTest::keyClick(&child<QCheckBox>("project"), Qt::Key_Space);
                                  accept(dialog);
                              }});
    keyWithDialogs("Ctrl+O", {chooseFile(writeLevel("000000/000032/000000", "", "next.tmx")), accept});
    EXPECT_EQ(rows(), "....../....#=/......");
    EXPECT_THAT(openGuesses(open().map()), testing::IsEmpty());
}

TEST_F(RoundTrip, AConflictIsListedAndEitherSideCanWin) {
    keyWithDialogs("Ctrl+O", {chooseFile(writeLevel("200000/000000/000000")), [&](QWidget& dialog) {
                                  choose("Things=", "street");
                                  accept(dialog);
                              }});
    settle();
    click({1.5, 0.5});
    click({5.5, 2.5});
    writeLevel("220000/000000/000000");
    const auto answer = [&](const char* button) {
        keyWithDialogs("Ctrl+Alt+I", {[&](QWidget&) {
                           EXPECT_THAT(child<QListWidget>("conflict-list").item(0)->text().toStdString(),
                                       HasSubstr("(1, 0)"));
                           pressInDialog(button);
                       }});
    };
    const std::size_t stepsBefore = open().document().stepsDone();
    answer("keep-mine");
    EXPECT_EQ(rows(), "=#..../....../.....#");
    key("Ctrl+Z");
    keyWithDialogs("Ctrl+Alt+I", {[](QWidget& dialog) { QTest::keyClick(dialog.windowHandle(), Qt::Key_Return); }});
    EXPECT_EQ(open().document().stepsDone(), stepsBefore + 1) << "Return chooses Keep Mine, and does not cancel.";
    EXPECT_EQ(rows(), "=#..../....../.....#");
    key("Ctrl+Z");
    answer("take-source");
    EXPECT_EQ(rows(), "==..../....../.....#");
}

} // namespace
} // namespace waywright::editor
