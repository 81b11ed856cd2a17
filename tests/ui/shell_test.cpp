#include "panels/icons.h"
#include "window_fixture.h"

namespace waywright::editor {
namespace {

class Shell : public Ui {
protected:
    static Reply typeAndEnter(const QString& words) {
        return [words](QWidget& dialog) {
            QTest::keyClicks(dialog.focusWidget(), words);
            QTest::keyClick(dialog.focusWidget(), Qt::Key_Return);
        };
    }
};

TEST_F(Shell, TheCanvasGetsMostOfTheWindowAndNoStrayTabBarCoversAPanel) {
    for (int pass = 0; pass < 2; ++pass) {
        EXPECT_GT(canvas().width() * canvas().height(), window->width() * window->height() / 2);
        EXPECT_EQ(
            std::ranges::count_if(window->findChildren<QTabBar*>(Qt::FindDirectChildrenOnly), &QWidget::isVisible), 2);
        key("Ctrl+W");
        show(Map::blank(8, 8));
    }
}

TEST_F(Shell, EveryToolHasAnIconThatShowsAndNoTwoCommandsShareAKey) {
    for (const auto& group : toolGroups)
        for (const Tool* tool : group) {
            const QImage icon = themedIcon(tool->id.data()).pixmap(20).toImage();
            int opaque = 0;
            for (int index = 0; index < icon.width() * icon.height(); ++index)
                opaque += qAlpha(icon.pixel(index % icon.width(), index / icon.width())) > 128 ? 1 : 0;
            EXPECT_GT(opaque, 15) << tool->id;
        }
    std::set<QKeySequence> taken;
    for (const ActionRegistry::Entry& entry : window->commands().entries())
        for (const QKeySequence& sequence : entry.action->shortcuts())
            EXPECT_TRUE(taken.insert(sequence).second) << sequence.toString().toStdString();
}

TEST_F(Shell, ThePaletteRunsACommandAndTheThemeIsKept) {
    keyWithDialogs("Ctrl+K", {typeAndEnter("light theme")});
    EXPECT_EQ(settings->value("window/theme"), "light");
    keyWithDialogs("Ctrl+K", {typeAndEnter("dark theme")});
    EXPECT_LT(window->grab({600, 5, 1, 1}).toImage().pixelColor(0, 0).lightness(), 80);
}

TEST_F(Shell, AChangedShortcutAndAClosedPanelSurviveARestart) {
    keyWithDialogs("F1", {[](QWidget& dialog) {
                       QTest::keyClicks(dialog.focusWidget(), "magic wand");
                       auto* recorder = dialog.findChild<QKeySequenceEdit*>("newKey");
                       recorder->setFocus();
                       QTest::keyClick(recorder, Qt::Key_N);
                       dialog.close();
                   }});
    child<QDockWidget>("minimapDock").close();
    window->close();
    startWindow();
    show(Map::blank(8, 8));
    key("W");
    EXPECT_NE(&window->page().tools().tool(), &wandTool);
    key("N");
    EXPECT_EQ(&window->page().tools().tool(), &wandTool);
    EXPECT_TRUE(child<QDockWidget>("minimapDock").isHidden());
}

TEST_F(Shell, ADroppedFileOpensAndTheWelcomePageOffersItAgain) {
    dropFile(writeFile("tiny.map", "type octile\nheight 1\nwidth 3\nmap\n.@.\n"));
    ASSERT_TRUE(QTest::qWaitFor([&] { return window->pages().size() == 2; }));
    startWindow();
    clickItem("recent", "tiny.map");
    ASSERT_TRUE(QTest::qWaitFor([&] { return window->hasPage(); }));
    EXPECT_EQ(open().map().world().cells.width(), 3);
    key("Ctrl+W");
    clickItem("examples", "Harbour Town");
    ASSERT_TRUE(QTest::qWaitFor([&] { return window->hasPage(); }));
    EXPECT_TRUE(open().posedMap().find("ferry"));
}

TEST_F(Shell, TheMinimapMovesTheView) {
    showPanel("minimap");
    canvas().lookAt({5, 5}, 40);
    auto& minimap = child<QWidget>("minimap");
    click(minimap, minimap.rect().center());
    EXPECT_LT(distance(canvas().visibleBox().centre(), {32, 20}), 1);
}

TEST_F(Shell, ACostTypedIntoTheTableIsOneUndoStep) {
    keyWithDialogs("Ctrl+K", {typeAndEnter("terrains and"), [](QWidget& dialog) {
                                  auto& table = *dialog.findChild<QTableWidget*>();
                                  QTest::mouseClick(table.viewport(), Qt::LeftButton, {},
                                                    table.visualRect(table.model()->index(1, 2)).center());
                                  QTest::keyClick(dialog.focusWidget(), Qt::Key_7);
                                  QTest::keyClick(dialog.focusWidget(), Qt::Key_Return);
                                  QTest::qWait(20);
                                  dialog.close();
                              }});
    EXPECT_EQ(open().map().terrains[1].costs.size(), 1U);
    key("Ctrl+Z");
    EXPECT_EQ(open().map(), Map::blank(64, 40));
}

TEST_F(Shell, TheMapIsCroppedToTheSelectionAndResizedRoundAnAnchor) {
    click({12.5, 11.5});
    key("R");
    drag({10.5, 10.5}, {19.5, 15.5});
    keyWithDialogs("Ctrl+K", {typeAndEnter("crop")});
    const auto cells = [&] { return open().map().world().cells; };
    ASSERT_EQ(std::pair(cells().width(), cells().height()), std::pair(10, 6));
    EXPECT_EQ(cells().at({2, 1}), 1);
    keyWithDialogs("Ctrl+K", {typeAndEnter("resize"), [](QWidget& dialog) {
                                  QTest::keyClicks(dialog.focusWidget(), "14");
                                  dialog.findChild<QAbstractButton*>("anchor8")->click();
                                  QTest::keyClick(dialog.focusWidget(), Qt::Key_Return);
                              }});
    ASSERT_EQ(cells().width(), 14);
    EXPECT_EQ(cells().at({6, 1}), 1);
}

TEST_F(Shell, AnAgentTypeIsAddedInItsDialog) {
    const std::size_t before = open().map().agentTypes.size();
    keyWithDialogs("Ctrl+K", {typeAndEnter("agent types"), [](QWidget& dialog) {
                                  QTest::mouseClick(dialog.findChild<QPushButton*>("addAgentType"), Qt::LeftButton);
                                  dialog.close();
                              }});
    EXPECT_EQ(open().map().agentTypes.size(), before + 1);
}

TEST_F(Shell, ALongTaskOffersToCancelAndThenGivesNothing) {
    std::promise<void> release;
    LongTasks tasks(*window);
    QTimer user;
    QObject::connect(&user, &QTimer::timeout, [] {
        if (const QWidget* dialog = QApplication::activeModalWidget())
            QTest::mouseClick(dialog->findChild<QPushButton*>(), Qt::LeftButton);
    });
    user.start(10);
    EXPECT_EQ(tasks.run("Waiting", [done = release.get_future().share()] { return done.wait(), 1; }), std::nullopt);
    release.set_value();
    user.stop();
    EXPECT_EQ(tasks.run("Adding", [] { return 2; }), 2);
}

} // namespace
} // namespace waywright::editor
