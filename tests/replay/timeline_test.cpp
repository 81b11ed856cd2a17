#include "runs.h"
#include "support/small_town.h"

#include <waywright/replay/breakpoints.h>

namespace waywright {
namespace {

using testing::ElementsAre;

class EachSolver : public testing::TestWithParam<SolverKind> {};
INSTANTIATE_TEST_SUITE_P(Timeline, EachSolver, testing::ValuesIn(solverKinds), nameOfSolver);

TEST_P(EachSolver, RecordingDoesNotChangeARun) {
    const Map map = busyRooms(GetParam());
    auto plain = Crowd::create(bake(map), CrowdSettings::savedIn(map));
    Timeline timeline = timelineOf(map);
    for (int frame = 0; frame < 120; ++frame) {
        ASSERT_EQ(agentsOf(timeline.crowd()), agentsOf(*plain)) << frame;
        ASSERT_TRUE(timeline.storyOf("guard"));
        timeline.crowd().traceSearch(0);
        plain->step();
        timeline.step();
    }
}

TEST_P(EachSolver, SeekingEqualsRunningThroughEditsAndBranches) {
    for (int seed = 0; seed < oracle::trials(6); ++seed) {
        Random random(seed);
        // The smallest budget keeps the first keyframe alone.
        Timeline timeline = timelineOf(busyRooms(GetParam(), seed), 0, seed % 3 == 0 ? 0 : Timeline::defaultBudget);
        std::vector<std::vector<CrowdAgent>> ran{agentsOf(timeline.crowd())};
        for (int move = 0; move < 40; ++move) {
            if (random.below(5) == 0) {
                editAtRandom(timeline, random);
                ASSERT_EQ(timeline.lastFrame(), timeline.frame());
                ran.resize(timeline.frame() + 1);
                if (timeline.crowd().stepFraction() == 0)
                    ran.back() = agentsOf(timeline.crowd());
            } else if (random.below(2) == 0) {
                const int frame = random.below(static_cast<int>(ran.size()));
                timeline.seek(frame);
                ASSERT_EQ(agentsOf(timeline.crowd()), ran[frame]) << "seed " << seed << ", frame " << frame;
            }
            for (int steps = 1 + random.below(30); steps > 0; --steps) {
                timeline.step();
                if (timeline.frame() == std::ssize(ran))
                    ran.push_back(agentsOf(timeline.crowd()));
                ASSERT_EQ(agentsOf(timeline.crowd()), ran[timeline.frame()]) << "seed " << seed;
            }
        }
        // A run from the start with the same edits knows nothing of the seeks and branches.
        Progress progress;
        const auto again = Timeline::replay(timeline.recording(), progress);
        EXPECT_EQ(again->divergence(), std::nullopt) << "seed " << seed;
        if (seed % 3 != 0) {
            EXPECT_EQ(again->events(0, INT_MAX), timeline.events(0, INT_MAX));
        }
    }
}

TEST_P(EachSolver, TheChosenMoveIsTheOneThatIsMade) {
    Timeline timeline = timelineOf(busyRooms(GetParam()));
    int blocked = 0;
    int compared = 0;
    for (int frame = 0; frame < 40; ++frame) {
        std::vector<AgentStory> stories;
        for (const char* id : {"west0", "west2", "west4", "east2", "east4", "east6"})
            stories.push_back(timeline.storyOf(id).value());
        timeline.step();
        for (const AgentStory& story : stories) {
            const auto& moves = story.decision.moves;
            if (moves.empty())
                continue;
            ASSERT_EQ(std::ranges::count(moves, true, &WeighedMove::isChosen), 1);
            blocked += static_cast<int>(
                std::ranges::count_if(moves, [](const WeighedMove& move) { return !move.blockedBy.empty(); }));
            const WeighedMove& chosen = *std::ranges::find(moves, true, &WeighedMove::isChosen);
            const CrowdAgent& now = timeline.crowd().agents()[timeline.crowd().findAgent(story.agent.id).value()];
            const Vec2 moved = now.location.at - story.agent.location.at;
            if (GetParam() == SolverKind::Grid) {
                EXPECT_EQ(now.location, chosen.to);
                EXPECT_NEAR(now.effort.distanceCost - story.agent.effort.distanceCost, chosen.distance, 1e-5);
                EXPECT_NEAR(now.effort.densityCost - story.agent.effort.densityCost, chosen.density, 1e-5);
            } else if (GetParam() == SolverKind::Paper) {
                for (const WeighedMove& move : moves)
                    EXPECT_TRUE(!move.blockedBy.empty() || move.total() >= chosen.total() - 1e-9) << move.name;
            } else if (length(moved) > 0.2) {
                EXPECT_GT(dot(moved, chosen.to.at - story.agent.location.at), 0);
            }
            ++compared;
        }
    }
    EXPECT_GT(compared, 60);
    EXPECT_GT(blocked, 0);
}

TEST(Timeline, AnEditInThePastBranchesAndKeepsTheOldPlot) {
    Timeline timeline = timelineOf(busyRooms(SolverKind::Grid), 100);
    timeline.seek(2);
    Map walled = timeline.map();
    walled.editWorld().cells.set({6, 3}, oracle::Wall);
    ASSERT_TRUE(timeline.edit(walled, {}));
    EXPECT_EQ(timeline.lastFrame(), 2);
    EXPECT_EQ(timeline.abandonedSummaries().size(), 101);
    EXPECT_EQ(timeline.eventAfter(2), std::nullopt);
    timeline.seek(1);
    EXPECT_EQ(timeline.map().world().cells.at({6, 3}), oracle::Ground);
    while (timeline.frame() < 30)
        timeline.step();
    EXPECT_EQ(timeline.map(), walled);
    EXPECT_GT(timeline.crowd().stats().cutOff, 0);
}

TEST(Timeline, AnEditAtTheStartGivesTheRunOfTheNewMap) {
    Timeline timeline = timelineOf(busyRooms(SolverKind::Mesh), 20);
    Map wider = timeline.map();
    wider.editWorld().cells.set({6, 2}, oracle::Ground);
    timeline.seek(0);
    ASSERT_TRUE(timeline.edit(wider, {}));
    while (timeline.frame() < 40)
        timeline.step();
    EXPECT_EQ(agentsOf(timeline.crowd()), agentsOf(timelineOf(wider, 40).crowd()));
    EXPECT_EQ(timeline.abandonedSummaries().size(), 21);
}

TEST(Timeline, ARefusedEditKeepsTheFuture) {
    Timeline timeline = timelineOf(busyRooms(SolverKind::Grid), 20);
    timeline.seek(5);
    Map map = timeline.map();
    map.editWorld().cellSize = 2;
    EXPECT_FALSE(timeline.edit(map, {}));
    EXPECT_EQ(timeline.lastFrame(), 20);
}

TEST(Timeline, KeepsToItsBudgetAndSeeksInSlices) {
    constexpr std::size_t budget = 200000;
    Timeline roomy = timelineOf(busyRooms(SolverKind::Grid), 1500);
    Timeline tight = timelineOf(busyRooms(SolverKind::Grid), 1500, budget);
    EXPECT_GT(roomy.bytes(), 2 * budget);
    EXPECT_LE(tight.bytes(), budget);
    roomy.seek(700);
    int slices = 1;
    while (!tight.seek(700, 0))
        ++slices;
    EXPECT_GT(slices, 1);
    EXPECT_EQ(agentsOf(tight.crowd()), agentsOf(roomy.crowd()));
    const auto rough = roomy.glimpse(700);
    ASSERT_EQ(rough.size(), roomy.crowd().agents().size());
    for (std::size_t agent = 0; agent < rough.size(); ++agent)
        EXPECT_LT(distance(rough[agent].location.at, roomy.crowd().agents()[agent].location.at), 1e-3);
}

TEST(Timeline, KeepsEveryKeyframeOfPatrolsInLittleMemory) {
    Map map = Map::blank(64, 64);
    for (int row = 0; row < 60; row += 3) {
        const Behaviour patrol{BehaviourKind::Patrol, {{onCell({63, 63 - row})}, {onCell({0, row})}}};
        map.agents.push_back({.id = std::to_string(row), .start = onCell({0, row}), .behaviour = patrol});
    }
    map.crowd.solver = SolverKind::Grid;
    // A new flow field for each leg would take 6 MB.
    Timeline timeline = timelineOf(map, 1200, 1500000);
    EXPECT_GT(timeline.crowd().stats().arrivals, 300);
    for (int frame = 1199; frame > 0; frame -= 97) {
        int steps = 1;
        while (!timeline.seek(frame, 0))
            ++steps;
        EXPECT_LE(steps, 48) << frame;
    }
}

/// The second agent cannot pass the first, which has nowhere to go.
Map singleFile() {
    Map map = oracle::mapOf({"......"});
    map.agents = {gridAgent("parked", {3, 0}), gridAgent("walker", {0, 0}, Cell{5, 0})};
    map.crowd = {.solver = SolverKind::Paper, .dt = 1};
    return map;
}

TEST(Timeline, MapsTrafficAndWaitingOverARange) {
    const Timeline timeline = timelineOf(singleFile(), 30);
    const HeatField traffic = timeline.mapRun(HeatKind::Traffic, 0, 30).fields.at("world");
    EXPECT_EQ(traffic.at({1.5, 0.5}), 1);
    EXPECT_EQ(traffic.at({2.5, 0.5}), 1);
    EXPECT_EQ(traffic.at({4.5, 0.5}), std::nullopt);
    EXPECT_EQ(timeline.mapRun(HeatKind::Waiting, 10, 25).fields.at("world").at({2.5, 0.5}), 15);
    EXPECT_EQ(timeline.mapRun(HeatKind::Traffic, 10, 25).fields.at("world").at({2.5, 0.5}), std::nullopt);
    const AgentStory story = timeline.storyOf("walker").value();
    EXPECT_THAT(story.jam, ElementsAre(Wait{1, 0}));
    EXPECT_NEAR(story.trail.at(0).front().at.x, 0.5, 1e-3);
    EXPECT_EQ(story.trail.at(0).back().at.x, 2.5);
}

/// The frames at which a breakpoint stops the run.
std::vector<std::int64_t> stopsOf(const Map& map, const Breakpoint& breakpoint, int frames) {
    Timeline timeline = timelineOf(map);
    BreakWatch watch({breakpoint}, timeline.crowd());
    std::vector<std::int64_t> stops;
    while (timeline.frame() < frames) {
        timeline.step();
        if (watch.check(timeline))
            stops.push_back(timeline.frame());
    }
    return stops;
}

TEST(Breakpoints, StopOnceWhenTheirConditionComesToHold) {
    const auto stuck = stopsOf(singleFile(), {.kind = BreakKind::Stuck}, 40);
    ASSERT_EQ(stuck.size(), 1);
    EXPECT_EQ(timelineOf(singleFile(), static_cast<int>(stuck[0])).crowd().agents()[1].state, AgentState::Stuck);
    EXPECT_EQ(timelineOf(singleFile(), static_cast<int>(stuck[0]) - 1).crowd().agents()[1].state, AgentState::Waiting);
    EXPECT_THAT(stopsOf(singleFile(), {.kind = BreakKind::Stuck, .agent = "parked"}, 40), ElementsAre());

    Map onGrid = singleFile();
    onGrid.agents.edit(1).goal = Place::inWorld({2.5, 0.5});
    onGrid.crowd.solver = SolverKind::Grid;
    EXPECT_THAT(stopsOf(onGrid, {.kind = BreakKind::Area, .area = {{2, 0}, {4, 1}}}, 10), ElementsAre(2));
    // Side by side, each adds 2/3 to the other's own 1.
    EXPECT_THAT(stopsOf(onGrid, {.kind = BreakKind::Density, .density = 1.5}, 10), ElementsAre(2));
    EXPECT_THAT(stopsOf(onGrid, {.kind = BreakKind::Density, .density = 1.7}, 10), ElementsAre());
}

TEST(Breakpoints, TellOfEachPortalEvenOneThatTakesNoTime) {
    Map map = smallTown();
    editPortal(map, "back").kind = PortalKind::Teleport;
    map.agents = {{.id = "visitor", .start = Place::inWorld({6, 5}), .goal = Place::inWorld({14, 5})}};
    map.crowd.solver = SolverKind::Mesh;
    const auto stops = stopsOf(map, {.kind = BreakKind::Portal}, 200);
    ASSERT_EQ(stops.size(), 2);
    EXPECT_THAT(stopsOf(map, {.kind = BreakKind::Portal, .portal = "back"}, 200), ElementsAre(stops[1]));

    Timeline timeline = timelineOf(map, 3);
    BreakWatch watch({{.kind = BreakKind::Replan}}, timeline.crowd());
    ASSERT_TRUE(timeline.edit(map, {"back"}));
    timeline.step();
    EXPECT_EQ(watch.check(timeline).value().message, "\"visitor\" replans");
}

} // namespace
} // namespace waywright
