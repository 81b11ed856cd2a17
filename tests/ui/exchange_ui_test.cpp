#include "document/overlays.h"
#include "window_fixture.h"

#include <waywright/base/random.h>

namespace waywright::editor {
namespace {

class ImportExport : public Ui {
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

    std::string legend() {
        std::string lines;
        for (const draw::LegendEntry& entry : legendOf(open()))
            lines += entry.text + "\n";
        return lines;
    }

    std::string terrainAt(Cell cell) { return open().map().terrains[open().map().world().cells.at(cell)].id; }
};

TEST_F(ImportExport, TheMappingIsRememberedAndImportingAgainKeepsAdditions) {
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

TEST_F(ImportExport, ImportingTheFirstPortalSelectsTheMeshSolverInTheSameUndoStep) {
    const QString file = writeFile("pads.tmx", R"(<map orientation="orthogonal" width="8" height="4" tilewidth="16"
        tileheight="16"><objectgroup name="Things">
        <object id="1" type="Teleporter" x="24" y="24">
        <properties><property name="destination" type="object" value="2"/></properties><point/></object>
        <object id="2" type="Teleporter" x="104" y="40"><point/></object></objectgroup></map>)");
    const Map before = open().map();
    ASSERT_TRUE(before.portals.empty() && !before.crowd.solver);
    key("Alt+F");
    keyWithDialogs("M", {chooseFile(file), choosing({})});
    ASSERT_EQ(open().map().portals.size(), 1U);
    EXPECT_EQ(CrowdSettings::savedIn(open().map()).solver, SolverKind::Mesh);
    EXPECT_THAT(open().document().stepNames(), testing::ElementsAre("Import"));
    key("Ctrl+Z");
    EXPECT_TRUE(open().map() == before);
}

TEST_F(ImportExport, TheArtShowsAndCanBeHidden) {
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

TEST_F(ImportExport, ACsvSaysHowItReadZeroAndOffersTheOtherWay) {
    const QString file = writeFile("grid.csv", "0,1\n1,1\n");
    keyWithDialogs("Ctrl+O", {chooseFile(file), choosing({})});
    EXPECT_EQ(terrainAt({0, 0}), "wall");
    keyWithDialogs("Ctrl+Shift+O",
                   {chooseFile(writeFile("other.csv", "0,1\n1,1\n")), choosing({{"zero", "Open ground"}})});
    EXPECT_EQ(terrainAt({0, 0}) + " " + terrainAt({1, 0}), "ground wall");
}

TEST_F(ImportExport, ABrokenSourceLeavesTheMapAsItWas) {
    keyWithDialogs("Ctrl+O", {chooseFile(writeTiled("1,0,0,0,0,0")), choosing({})});
    const Map before = open().map();
    writeTiled("1,0");
    keyWithDialogs("Ctrl+Alt+I", {pressButton(QMessageBox::Ok)});
    EXPECT_THAT(lastMessage, testing::HasSubstr("Trees"));
    EXPECT_TRUE(open().map() == before);
}

TEST_F(ImportExport, AnExportIsACopyThatCanBeRepeatedAndForgotten) {
    keyWithDialogs("Ctrl+O", {chooseFile(writeFile("in.txt", "111\n111\n"))});
    drag({1.5, 0.5}, {2.5, 0.5});
    keyWithDialogs("Ctrl+E", {exportAs("out.txt")});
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

TEST_F(ImportExport, AnExportLandsOnTheSourceUnlessItIsGivenAScale) {
    keyWithDialogs("Ctrl+O", {chooseFile(writeFile("in.wwmap", R"({"format": "waywright-map", "version": 1,
        "surfaces": [{"id": "world", "kind": "world", "size": [4, 4]}], "markers": [{"id": "a", "place": [1, 2]}],
        "sources": [{"file": "in.tmx", "cell": [16, 16], "origin": [-4, 2]}]})"))});
    keyWithDialogs("Ctrl+E", {exportAs("out.json"), pressButton(QMessageBox::Ok)});
    EXPECT_THAT(contentOf("out.json"), testing::HasSubstr(R"("position": [-48, 64, 0])"));
    keyWithDialogs("Ctrl+E", {[this](QWidget& dialog) {
                                  QTest::keyClick(&child<QListWidget>("saved"), Qt::Key_Up);
                                  auto& scale = child<QDoubleSpinBox>("scale");
                                  EXPECT_FALSE(scale.isEnabled());
                                  QTest::keyClick(&child<QCheckBox>("on-source"), Qt::Key_Space);
                                  scale.selectAll();
                                  QTest::keyClicks(&scale, "1");
                                  QTest::keyClick(&dialog, Qt::Key_Return);
                              },
                              pressButton(QMessageBox::Ok)});
    EXPECT_THAT(contentOf("out.json"), testing::HasSubstr(R"("position": [1, 2, 0])"));
}

TEST_F(ImportExport, SavingWritesTheExportsThatAskForIt) {
    keyWithDialogs("Ctrl+O", {chooseFile(writeFile("in.txt", "111\n111\n"))});
    keyWithDialogs("Ctrl+E", {exportAs("always.txt", true)});
    keyWithDialogs("Ctrl+E", {exportAs("once.txt")});
    click({0.5, 0.5});
    keyWithDialogs("Ctrl+S", {chooseFile(folder.filePath("level.wwmap"))});
    EXPECT_EQ(contentOf("always.txt"), "011\n111\n");
    EXPECT_EQ(contentOf("once.txt"), "111\n111\n");
    EXPECT_THAT(contentOf("level.wwmap"), testing::HasSubstr(R"("file": "always.txt")"));
}

/// A yard with a wall across it, a gate in that which is locked, and a teleport past it.
Map walledYard() {
    Map map = Map::blank(20, 10);
    for (int y = 0; y < 10; ++y)
        map.editWorld().cells.set({10, y}, 1);
    const auto end = [](Vec2 at) { return PortalEnd{"world", {at, at}}; };
    map.portals.push_back({"pad", PortalKind::Teleport, end({7, 2}), end({14, 2})});
    map.portals.push_back({"gate", PortalKind::Door, end({9, 7}), end({12, 7})});
    map.portals.edit(1).lockedFor = {"pedestrian"};
    return map;
}

TEST_F(ImportExport, AnExportShowsOverTheMapAndSaysWhenItIsOutOfDate) {
    show(walledYard());
    const QColor bare = colorAt({3.4, 5.3});
    key("7");
    EXPECT_LT(colorAt({3.4, 5.3}).blue(), bare.blue() - 20);
    EXPECT_THAT(legend(),
                testing::AllOf(testing::HasSubstr("Exported polygons"), testing::HasSubstr("Exported links (1)"),
                               testing::HasSubstr("Links switched off (1)")));
    EXPECT_TRUE(child<QCheckBox>("showExport").isVisible());

    QTest::mousePress(window->windowHandle(), Qt::LeftButton, {}, at({3.5, 5.5}));
    settle();
    EXPECT_THAT(bannerText(open()), testing::HasSubstr("out of date"));
    EXPECT_THAT(text("exportNote"), testing::HasSubstr("Out of date"));
    QTest::mouseRelease(window->windowHandle(), Qt::LeftButton, {}, at({3.5, 5.5}));
    settle();
    EXPECT_EQ(bannerText(open()), "");
    for (const ExportView::Face& face : open().exportView()->faces.at("world"))
        EXPECT_FALSE(contains(face.corners, {3.5, 5.5}));

    ExportTarget forCyclists = open().chosenExport();
    forCyclists.agentType = "cyclist";
    choose("shownExport", QString::fromStdString(describeExport(open().map(), forCyclists)));
    EXPECT_THAT(legend(), testing::HasSubstr("Exported links (2)"));
    key("7");
    EXPECT_EQ(legend(), "");
    EXPECT_EQ(QDir(folder.path()).entryList({"trial*"}).size(), 0);
}

TEST_F(ImportExport, AClickOnALossGoesToItsPlaceAndStorey) {
    Map map = Map::blank(200, 200);
    map.surfaces.push_back({"loft", SurfaceKind::Floor, "world", {{150, 40}, 0, 3}, 1, {8, 8}});
    const auto end = [](const char* surface, Vec2 at) { return PortalEnd{surface, {at, at}}; };
    map.portals.push_back({"hatch", PortalKind::Stairs, end("loft", {4, 4}), end("world", {153, 44}), true});
    show(map);
    // A model has no links.
    keyWithDialogs("Ctrl+E", {exportAs("out.obj"), pressButton(QMessageBox::Ok)});
    EXPECT_THAT(lastMessage, testing::HasSubstr("1 loss"));
    EXPECT_TRUE(child<QListWidget>("exportLosses").isVisible());
    canvas().zoomBy(8);
    ASSERT_FALSE(canvas().rect().contains(canvas().camera().toScreen({154, 44}).toPoint()));
    clickItem("exportLosses", "hatch");
    EXPECT_EQ(open().view().storey, 1);
    EXPECT_TRUE(canvas().rect().contains(canvas().camera().toScreen({154, 44}).toPoint()));
}

TEST_F(ImportExport, CancelStopsAnExportAndLeavesTheOldFile) {
    Map map = Map::blank(500, 500);
    Random random(1);
    for (int count = 0; count < 30000; ++count)
        map.editWorld().cells.set({random.below(500), random.below(500)}, 1);
    map.exports.push_back({writeFile("big.navmesh", "old").toStdString()});
    map.exports.push_back({folder.filePath("next.txt").toStdString()});
    show(map);
    keyWithDialogs("Ctrl+Alt+E", {pressButton(QMessageBox::Yes), pressButton(QMessageBox::Yes), [](QWidget& dialog) {
                                      const auto* bar = dialog.findChild<QProgressBar*>("longTaskProgress");
                                      ASSERT_NE(bar, nullptr);
                                      EXPECT_TRUE(QTest::qWaitFor([&] { return bar->value() > 0; }, 60000));
                                      QTest::mouseClick(dialog.findChild<QPushButton*>(), Qt::LeftButton);
                                      EXPECT_TRUE(QTest::qWaitFor([&] { return !dialog.isVisible(); }, 60000));
                                  }});
    // Closing the window waits for any job that is still running.
    startWindow();
    EXPECT_EQ(contentOf("big.navmesh"), "old");
    EXPECT_EQ(contentOf("next.txt"), "missing");
}

} // namespace
} // namespace waywright::editor
