#include "editor_fixture.h"

#include <future>

namespace waywright::editor {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using Documents = Editing;

TEST(Worker, RunsOnlyTheNewestOfTheJobsThatWaited) {
    TaskQueue queue;
    std::promise<void> begun;
    std::promise<void> released;
    std::vector<int> finished;
    Worker worker(queue.dispatcher());
    worker.submit([&]() -> Task {
        begun.set_value();
        released.get_future().wait();
        return [&] { finished.push_back(0); };
    });
    begun.get_future().wait();
    for (const int number : {1, 2, 3})
        worker.submit([&, number]() -> Task { return [&, number] { finished.push_back(number); }; });
    released.set_value();
    queue.runWhile([&] { return worker.busy(); });
    EXPECT_THAT(finished, ElementsAre(0, 3));
}

TEST(Worker, ReportsAJobThatThrows) {
    TaskQueue queue;
    Worker worker(queue.dispatcher());
    worker.submit([]() -> Task { throw std::runtime_error("no memory"); });
    queue.runWhile([&] { return worker.busy(); });
    EXPECT_THAT(queue.faults, ElementsAre("no memory"));
}

TEST_F(Documents, AnEditThatBreaksTheStructureIsRefused) {
    Map broken = blank;
    broken.agents.push_back({"world"});
    const Result<> edited = open.document().edit("Break", broken);
    ASSERT_FALSE(edited);
    EXPECT_THAT(edited.error().message(), HasSubstr("world"));
    EXPECT_EQ(open.map(), blank);
    EXPECT_FALSE(open.document().modified());
}

TEST_F(Documents, ANewEditDropsTheStepsThatWereUndone) {
    drag(brushTool, {{0.5, 0.5}});
    open.document().undo();
    drag(brushTool, {{1.5, 0.5}});
    EXPECT_EQ(open.document().nextRedo(), nullptr);
    EXPECT_TRUE(open.document().modified());
}

TEST_F(Documents, SavingRefusesAFormatThatWouldLoseData) {
    drag(agentTool, {{0.5, 0.5}});
    EXPECT_FALSE(open.document().saveAs(testing::TempDir() + "lossy.txt", ""));
    EXPECT_TRUE(open.document().modified());
}

TEST_F(Documents, StoppedWorkDeliversNothingUntilItIsResumed) {
    settle();
    drag(agentTool, {{0.5, 0.5}, {7.5, 0.5}});
    drag(lineTool, {{3.5, 0.5}, {3.5, 4.5}});
    EXPECT_STREQ(open.pendingWork().value().first, "Baking");
    open.stopWork();
    EXPECT_FALSE(open.busy());
    EXPECT_THAT(open.validator().problems(), testing::IsEmpty());
    open.resumeWork();
    settle();
    EXPECT_THAT(open.validator().problems(),
                testing::Contains(testing::Field(&Problem::kind, ProblemKind::GoalUnreachable)));
}

TEST_F(Documents, AnAbandonedRunStartsAfresh) {
    drag(agentTool, {{0.5, 0.5}, {7.5, 0.5}});
    settle();
    open.playback().step();
    open.stopWork();
    EXPECT_FALSE(open.playback().started());
    open.playback().step();
    settle();
    EXPECT_EQ(open.playback().frame()->agents.at(0).location.at, (Vec2{1.5, 0.5}));
}

TEST_F(Documents, TheBakeAndTheProbeFollowEditsAndUndo) {
    open.set(&ViewOptions::overlays, {.groups = true});
    drag(probeTool, {{1, 1}, {7, 1}});
    drag(lineTool, {{4.5, 0.5}, {4.5, 4.5}});
    settle();
    EXPECT_EQ(open.probeResult().paths.at(0).path.status, PathStatus::Partial);
    EXPECT_THAT(legendOf(open), testing::Contains(testing::Field(&draw::LegendEntry::text, "Connection groups (2)")));
    open.document().undo();
    settle();
    ASSERT_EQ(open.probeResult().paths.size(), probeModes.size());
    EXPECT_DOUBLE_EQ(open.probeResult().paths[0].path.length, 6);
}

TEST_F(Documents, ARunStepsResetsAndLeavesTheMapAlone) {
    drag(agentTool, {{0.5, 0.5}, {7.5, 0.5}});
    const Map placed = open.map();
    open.playback().step();
    open.playback().step();
    settle();
    EXPECT_EQ(open.playback().frame()->agents.at(0).location.at, (Vec2{2.5, 0.5}));
    EXPECT_EQ(open.view().time, open.playback().frame()->stats.seconds);
    EXPECT_EQ(open.map(), placed);
    open.playback().reset();
    settle();
    EXPECT_EQ(open.playback().frame()->agents.at(0).location.at, (Vec2{0.5, 0.5}));
    EXPECT_EQ(open.view().time, 0);
}

TEST_F(Documents, EditsCarryOverIntoARunWhichPausesWhenAllArrive) {
    drag(agentTool, {{0.5, 0.5}, {7.5, 0.5}});
    open.playback().step();
    settle();
    drag(agentTool, {{7.5, 0.5}, {5.5, 2.5}});
    drag(agentTool, {{0.5, 4.5}, {3.5, 4.5}});
    settle();
    EXPECT_EQ(open.playback().frame()->stats.steps, 1);
    open.playback().setPlaying(true);
    for (int tick = 0; tick < 500 && open.playback().playing(); ++tick) {
        open.playback().tick(0.1);
        settle();
    }
    EXPECT_FALSE(open.playback().playing());
    EXPECT_EQ(open.playback().frame()->agents.at(0).location.at, (Vec2{5.5, 2.5}));
    EXPECT_EQ(open.playback().frame()->agents.at(1).location.at, (Vec2{3.5, 4.5}));
}

TEST_F(Documents, ARunThatCannotStartNamesTheAgent) {
    drag(agentTool, {{0.5, 0.5}, {7.5, 0.5}});
    drag(brushTool, {{0.5, 0.5}});
    settle();
    open.playback().step();
    settle();
    EXPECT_THAT(open.playback().error(), HasSubstr("agent-1"));
    EXPECT_FALSE(open.playback().started());
}

} // namespace
} // namespace waywright::editor
