#include "window_fixture.h"

namespace waywright::editor {
namespace {

class Exchanging : public Ui {
protected:
    /// A map of three by two cells, with the tiles given on a layer named "Trees".
    QString writeTiled(const QByteArray& tiles) {
        QImage tile(16, 16, QImage::Format_RGB32);
        tile.fill(Qt::magenta);
        tile.save(folder.filePath("t.png"));
        return writeFile("level.tmx",
                         R"(<map orientation="orthogonal" width="3" height="2" tilewidth="16" tileheight="16">
            <tileset firstgid="1" name="t" tilewidth="16" tileheight="16" tilecount="1" columns="1">
            <image source="t.png" width="16" height="16"/></tileset>
            <layer name="Trees" width="3" height="2"><data encoding="csv">)" +
                             tiles + "</data></layer></map>");
    }

    /// Picks from drop-down lists, and presses Enter.
    Reply choosing(const std::vector<std::pair<const char*, QString>>& choices) {
        return [this, choices](QWidget& dialog) {
            for (const auto& [list, item] : choices)
                choose(list, item);
            QTest::keyClick(&dialog, Qt::Key_Return);
        };
    }

    Reply exportingTo(const QString& name, bool onSave = false) {
        return [this, name, onSave](QWidget& dialog) {
            auto& file = child<QLineEdit>("file");
            file.selectAll();
            QTest::keyClicks(&file, folder.filePath(name));
            if (onSave)
                QTest::keyClick(&child<QCheckBox>("on-save"), Qt::Key_Space);
            QTest::keyClick(&dialog, Qt::Key_Return);
        };
    }

    std::string terrainAt(Cell cell) { return open().map().terrains[open().map().world().cells.at(cell)].id; }

    std::string contentOf(const QString& name) {
        QFile file(folder.filePath(name));
        return file.open(QIODevice::ReadOnly) ? file.readAll().toStdString() : "missing";
    }
};

TEST_F(Exchanging, TheMappingIsRememberedAndImportingAgainKeepsAdditions) {
    keyWithDialogs("Ctrl+O", {chooseFile(writeTiled("1,0,0,0,0,0")), choosing({{"Trees=", "street"}})});
    EXPECT_EQ(terrainAt({0, 0}), "street");
    Map map = open().map();
    map.agents.push_back({.id = "guard", .start = Place::inWorld({1.5, 1.5})});
    ASSERT_TRUE(open().document().edit("Add", map));
    writeTiled("0,0,1,0,0,0");
    key("Ctrl+Alt+I");
    EXPECT_EQ(terrainAt({0, 0}) + " " + terrainAt({2, 0}), "ground street");
    EXPECT_EQ(open().map().agents.size(), 1U);
    key("Ctrl+Z");
    EXPECT_EQ(terrainAt({0, 0}), "street");
}

TEST_F(Exchanging, TheArtShowsAndCanBeHidden) {
    keyWithDialogs("Ctrl+O", {chooseFile(writeTiled("1,0,0,0,0,0")), choosing({{"Trees=", "leave out"}})});
    const auto isMagenta = [&] { return colorAt({0.3, 0.6}).red() > colorAt({0.3, 0.6}).green() + 60; };
    settle();
    EXPECT_TRUE(QTest::qWaitFor(isMagenta));
    key("T");
    drag({0, 0}, {2, 2});
    ASSERT_EQ(open().map().surfaces.size(), 2U);
    EXPECT_FALSE(isMagenta()) << "A lot covers the art.";
    key("Ctrl+Z");
    EXPECT_TRUE(isMagenta());
    key("6");
    EXPECT_FALSE(isMagenta());
}

TEST_F(Exchanging, ACsvSaysHowItReadZeroAndOffersTheOtherWay) {
    const QString file = writeFile("grid.csv", "0,1\n1,1\n");
    keyWithDialogs("Ctrl+O", {chooseFile(file), choosing({})});
    EXPECT_EQ(terrainAt({0, 0}), "wall");
    keyWithDialogs("Ctrl+Shift+O",
                   {chooseFile(writeFile("other.csv", "0,1\n1,1\n")), choosing({{"zero", "Open ground"}})});
    EXPECT_EQ(terrainAt({0, 0}) + " " + terrainAt({1, 0}), "ground wall");
}

TEST_F(Exchanging, ABrokenSourceLeavesTheMapAsItWas) {
    keyWithDialogs("Ctrl+O", {chooseFile(writeTiled("1,0,0,0,0,0")), choosing({})});
    const Map before = open().map();
    writeTiled("1,0");
    keyWithDialogs("Ctrl+Alt+I", {pressButton(QMessageBox::Ok)});
    EXPECT_THAT(lastMessage, testing::HasSubstr("Trees"));
    EXPECT_TRUE(open().map() == before);
}

TEST_F(Exchanging, AnExportIsACopyThatCanBeRepeatedAndForgotten) {
    keyWithDialogs("Ctrl+O", {chooseFile(writeFile("in.txt", "111\n111\n"))});
    drag({1.5, 0.5}, {2.5, 0.5});
    keyWithDialogs("Ctrl+E", {exportingTo("out.txt")});
    EXPECT_EQ(contentOf("out.txt"), "100\n111\n");
    EXPECT_TRUE(window->isWindowModified());
    click({0.5, 1.5});
    key("Ctrl+Alt+E");
    EXPECT_EQ(contentOf("out.txt"), "100\n011\n");
    keyWithDialogs("Ctrl+E", {[this](QWidget& dialog) {
                       QTest::keyClick(&child<QListWidget>("saved"), Qt::Key_Up);
                       QTest::mouseClick(&child<QPushButton>("forget"), Qt::LeftButton);
                       QTest::keyClick(&dialog, Qt::Key_Escape);
                   }});
    EXPECT_TRUE(open().map().exports.empty());
}

TEST_F(Exchanging, SavingWritesTheExportsThatAskForIt) {
    keyWithDialogs("Ctrl+O", {chooseFile(writeFile("in.txt", "111\n111\n"))});
    keyWithDialogs("Ctrl+E", {exportingTo("always.txt", true)});
    keyWithDialogs("Ctrl+E", {exportingTo("once.txt")});
    click({0.5, 0.5});
    keyWithDialogs("Ctrl+S", {chooseFile(folder.filePath("level.wwmap"))});
    EXPECT_EQ(contentOf("always.txt"), "011\n111\n");
    EXPECT_EQ(contentOf("once.txt"), "111\n111\n");
    EXPECT_THAT(contentOf("level.wwmap"), testing::HasSubstr(R"("file": "always.txt")"));
}

} // namespace
} // namespace waywright::editor
