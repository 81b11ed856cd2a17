#include "debugger/plot.h"
#include "document/overlays.h"
#include "document/point_info.h"
#include "window_fixture.h"

#include <waywright/formats/files.h>
#include <waywright/formats/map_file.h>

namespace waywright::editor {
namespace {

using testing::HasSubstr;

class DebuggerUi : public Ui {
protected:
    void showStorehouse(SolverKind solver = SolverKind::Grid) {
        Map map = loadMap(WAYWRIGHT_SOURCE_DIR "/docs/storehouse.wwmap")->map;
        map.crowd.solver = solver;
        map.checks = {};
        show(map);
    }

    void showDebuggerPage(Debugger::Page page) {
        if (window->page().debugger().isHidden())
            key("F7");
        QTabBar& tabs = *window->page().debugger().tabBar();
        click(tabs, tabs.tabRect(static_cast<int>(page)).center());
    }

    void step(int count) {
        while (count-- > 0)
            key(".");
    }

    const RunView& run() { return *open().playback().run(); }
};

TEST_F(DebuggerUi, RewindsAndRunsOnThroughTheSameFrames) {
    for (const SolverKind solver : solverKinds) {
        showStorehouse(solver);
        step(4);
        const auto atFour = run().crowd.agents;
        step(4);
        const auto atEight = run().crowd.agents;
        ASSERT_NE(atFour, atEight);

        key("Home");
        EXPECT_EQ(run().crowd.stats.steps, 0);
        auto& track = child<QWidget>("scrubber");
        click(track, track.rect().center());
        EXPECT_EQ(run().crowd.agents, atFour);
        key(",");
        EXPECT_EQ(run().crowd.stats.steps, 3);
        EXPECT_EQ(run().lastFrame, 8);
        step(5);
        EXPECT_EQ(run().crowd.agents, atEight);
    }
}

TEST_F(DebuggerUi, AnEditInThePastBranchesAndEarlierFramesShowTheEarlierMap) {
    showStorehouse();
    const QColor ground = colorAt({30.5, 2.5});
    step(6);
    key(",");
    key(",");
    key("B");
    click({30.5, 2.5});
    EXPECT_THAT(text("frameNumber"), HasSubstr("4 of 4"));
    const QColor wall = colorAt({30.5, 2.5});
    key("N");
    key(",");
    EXPECT_EQ(colorAt({30.5, 2.5}), ground);
    EXPECT_THAT(bannerText(open()), HasSubstr("as it was"));
    key(".");
    EXPECT_EQ(open().earlierPosedMap(), nullptr);
    EXPECT_NE(wall, ground);
}

TEST_F(DebuggerUi, ABreakpointStopsThePlayAndExplainsTheAgent) {
    showStorehouse();
    key("N");
    drag({12, 7.5}, {14, 9.5});
    enter("speed", "100");
    key("F5");
    ASSERT_TRUE(QTest::qWaitFor([&] { return !open().playback().playing(); }, 20000));
    settle();
    EXPECT_EQ(bannerText(open()), "Breakpoint: \"porter-3\" enters the area");
    EXPECT_EQ(run().crowd.stats.steps, 4);
    EXPECT_THAT(text("agentState"), HasSubstr("\"porter-3\": moving"));
    EXPECT_EQ(cell("agentMoves", 0, 0), "✓ west");

    showDebuggerPage(Debugger::Page::Breakpoints);
    press("removeBreakpoint");
    choose("breakKind", "meets a density over");
    press("addBreakpoint");
    EXPECT_EQ(cell("breakpoints", 0, 0), "density passes 3 at any agent");
}

TEST_F(DebuggerUi, JumpsToEventsAndListsWhoWaits) {
    showStorehouse();
    choose("eventKind", "Wait");
    key("F8");
    const std::int64_t first = run().crowd.stats.steps;
    EXPECT_THAT(bannerText(open()), HasSubstr("waits"));
    key("F8");
    EXPECT_GT(run().crowd.stats.steps, first);
    key("Shift+F8");
    EXPECT_EQ(run().crowd.stats.steps, first);
    showDebuggerPage(Debugger::Page::Agent);
    EXPECT_THAT(cell("agentJam", 0, 0), HasSubstr("waits for"));
    EXPECT_EQ(cell("agentHistory", 0, 0), std::to_string(first));
    showDebuggerPage(Debugger::Page::Heat);
    press("heatWaiting");
    ASSERT_NE(open().heat(), nullptr);
    EXPECT_THAT(legendOf(open()).back().text, HasSubstr("agent-seconds"));
    showDebuggerPage(Debugger::Page::Plots);
    EXPECT_GT(static_cast<Plot&>(child<QWidget>("waitingPlot")).series()[1].points[first].y, 0);
}

TEST_F(DebuggerUi, StepsThroughASearchForwardAndBack) {
    showStorehouse();
    key("Q");
    drag({28.5, 13.5}, {40.5, 13.5});
    showDebuggerPage(Debugger::Page::Search);
    choose("searchSource", "Probe: grid");
    const QColor unseen = colorAt({29.8, 13.2});
    key("F9");
    key("F9");
    EXPECT_THAT(cell("searchSteps", 0, 1), HasSubstr("Opens cell (29, 13): F 12 = G 1 + H 11"));
    EXPECT_NE(colorAt({29.7, 13.25}), unseen);
    EXPECT_THAT(describePoint(open(), {29.5, 13.5}, 0.01), HasSubstr("open: F 12, G 1, H 11"));
    key("Shift+F9");
    EXPECT_EQ(colorAt({29.8, 13.2}), unseen);

    choose("probeAgentType", "cart");
    choose("searchSource", "Probe: fast");
    for (int count = 0; count < 30; ++count)
        press("searchSkip");
    EXPECT_THAT(cell("searchSteps", 0, 1), HasSubstr("1.4"));
}

TEST_F(DebuggerUi, StepsThroughThePaperSolversOwnSearch) {
    showStorehouse(SolverKind::Paper);
    step(2);
    key("N");
    click(run().crowd.agents[9].location.at);
    showDebuggerPage(Debugger::Page::Search);
    choose("searchSource", "The selected agent");
    ASSERT_EQ(open().search().agent(), "worker-10");
    const auto& cells = open().search().trace()->cells;
    ASSERT_FALSE(cells.empty());
    EXPECT_TRUE(std::ranges::any_of(
        cells, [](const CellEvent& event) { return event.kind == GridSearchEvent::Kind::Excluded; }));
    EXPECT_GT(std::ranges::max(cells, {}, &CellEvent::densityCost).densityCost, 0);
    key(".");
    EXPECT_EQ(open().search().trace(), nullptr);
}

TEST_F(DebuggerUi, InspectReadsATriangle) {
    showStorehouse();
    key("N");
    EXPECT_THAT(describePoint(open(), {12.5, 8.4}, 0.01),
                testing::ContainsRegex("ground, cost 1; level 1 .dead end., group .; width 1"));
}

TEST_F(DebuggerUi, PinsPathsAndAsksWhyNot) {
    showStorehouse();
    key("Q");
    drag({28, 13}, {32, 13});
    showDebuggerPage(Debugger::Page::Compare);
    press("pinPath");
    EXPECT_NEAR(std::stod(cell("pins", 0, 5)), 4, 0.1);
    EXPECT_EQ(cell("pins", 2, 3), "grid");
    drag({30, 13}, {30, 14.5});
    EXPECT_NEAR(open().probeResult().detour.value().extraCost.value(), 1, 0.1);
    drag({30, 14.5}, {26.5, 13});
    EXPECT_THAT(text("detour"), HasSubstr("may not use"));
    key("B");
    drag({30.5, 12.5}, {30.5, 13.5});
    EXPECT_GT(std::stod(cell("pins", 0, 5)), 4.5);
}

TEST_F(DebuggerUi, ASavedCheckShowsInProblemsWhenAnEditBreaksIt) {
    showStorehouse();
    key("Q");
    drag({3, 3}, {20, 3});
    showDebuggerPage(Debugger::Page::Checks);
    press("addCheck");
    EXPECT_THAT(cell("checks", 0, 2), HasSubstr("The way costs"));
    const auto isFailing = [&] {
        return std::ranges::count(open().validator().problems(), ProblemKind::CheckFailed, &Problem::kind) > 0;
    };
    EXPECT_FALSE(isFailing());
    key("B");
    click({12.5, 8.5});
    EXPECT_TRUE(isFailing());
    key("Ctrl+Z");
    EXPECT_FALSE(isFailing());
}

TEST_F(DebuggerUi, SavesARunAndOpensOneThatIsCutOff) {
    showStorehouse(SolverKind::Mesh);
    step(3);
    key("B");
    click({9.5, 8.5});
    step(3);
    const auto atSix = run().crowd.agents;
    step(1);
    const QString file = folder.filePath("a.wwrun");
    keyWithDialogs("Ctrl+Shift+R", {chooseFile(file)});
    settle();
    const std::string whole = *readTextFile(file.toStdString());
    const QString cut =
        writeFile("cut.wwrun", QByteArray::fromStdString(whole.substr(0, whole.find("{\"frame\": 7") + 9)));
    keyWithDialogs("Ctrl+O", {chooseFile(cut), pressButton(QMessageBox::Ok)});
    EXPECT_THAT(lastMessage, HasSubstr("up to frame 6"));
    settle();
    key("End");
    EXPECT_EQ(window->page().title(), "cut (run)");
    EXPECT_EQ(run().crowd.agents, atSix);
    EXPECT_EQ(run().divergence, std::nullopt);
}

} // namespace
} // namespace waywright::editor
