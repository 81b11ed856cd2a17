#include "crowd_fixtures.h"
#include "support/small_town.h"
#include "support/thread_count.h"

namespace waywright {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

AgentHandle standAt(Crowd& crowd, Vec2 at, const AgentOptions& options = {}) {
    return valueOf(crowd.addAgent({.start = Place::inWorld(at)}, options));
}

const CrowdAgent& stateOf(const Crowd& crowd, AgentRef agent) {
    return crowd.agents()[crowd.findAgent(agent).value()];
}

Vec2 whereIs(const Crowd& crowd, AgentRef agent) {
    return crowd.world().toWorld(stateOf(crowd, agent).location, crowd.seconds()).xy();
}

/// 20 by 10, with a wall from x = 10 to 11 that leaves a gap from y = 8 on.
Map walledYard() {
    Map map = Map::blank(20, 10);
    oracle::addShape(map.editWorld(), oracle::Wall, cornersOf({{10, 0}, {11, 8}}));
    return map;
}

/// Runs the crowd at 60 frames a second, and returns the events.
std::vector<CrowdEvent> play(
    Crowd& crowd, double seconds, const std::function<void()>& eachFrame = [] {}) {
    std::vector<CrowdEvent> events;
    for (int frame = 0; frame < seconds * 60; ++frame) {
        crowd.advanceSeconds(1.0 / 60);
        events.insert(events.end(), crowd.events().begin(), crowd.events().end());
        eachFrame();
    }
    return events;
}

std::vector<CrowdEventKind> kindsOf(const std::vector<CrowdEvent>& events) {
    std::vector<CrowdEventKind> kinds;
    std::ranges::transform(events, std::back_inserter(kinds), &CrowdEvent::kind);
    return kinds;
}

TEST(Handles, FindTheirAgentsThroughAnyAdditionsAndRemovals) {
    for (const SolverKind solver : solverKinds) {
        Crowd crowd = crowdOn(Map::blank(40, 40), {}, {.solver = solver});
        Random random(5);
        std::map<AgentHandle, std::string> present;
        std::set<AgentHandle> gone;
        for (int round = 0; round < 400; ++round) {
            if (present.empty() || random.chance(0.55)) {
                const AgentHandle added = standAt(crowd, centreOf({round % 40, round / 40}, 1));
                ASSERT_FALSE(gone.contains(added));
                ASSERT_TRUE(present.emplace(added, crowd.agents().back().id).second);
            } else {
                const AgentHandle doomed =
                    std::next(present.begin(), random.below(static_cast<int>(present.size())))->first;
                ASSERT_TRUE(round % 2 ? crowd.removeAgent(doomed) : crowd.removeAgent(present[doomed]));
                gone.insert(present.extract(doomed).key());
            }
        }
        const Crowd copy = crowd;
        for (const auto& [handle, id] : present) {
            EXPECT_EQ(stateOf(copy, handle).id, id);
            EXPECT_EQ(stateOf(crowd, id).handle, handle);
        }
        gone.insert({AgentHandle{}, AgentHandle{~0ULL}});
        for (const AgentHandle handle : gone)
            EXPECT_THAT(refusalOf(crowd.setGoal(handle, std::nullopt)), HasSubstr("stale"));
    }
}

TEST(Controls, BadValuesAreErrorsThatChangeNothing) {
    Crowd crowd = crowdOn(walledYard(), {between("a", {2, 2}, {18, 2})}, onMesh);
    const AgentHandle player = standAt(crowd, {5, 5}, {.isMovedByGame = true});
    crowd.advanceSeconds(0.52);
    Crowd untouched = crowd;
    for (const double bad : {std::nan(""), infinity, -1e300}) {
        EXPECT_FALSE(crowd.requestVelocity("a", {bad, 0}));
        EXPECT_FALSE(crowd.push("a", {0, bad}, 1));
        EXPECT_FALSE(crowd.push("a", {1, 0}, bad));
        EXPECT_FALSE(crowd.teleport("a", Place::inWorld({bad, 1})));
        EXPECT_FALSE(crowd.setGoal("a", Place::inWorld({bad, 1})));
        EXPECT_FALSE(crowd.setPosition(player, Place::inWorld({1, bad})));
        EXPECT_FALSE(crowd.setOptions("a", {.radius = bad}));
        EXPECT_FALSE(crowd.setOptions("a", {.radius = 0.4}, AgentTraits{.speed = bad}));
        EXPECT_FALSE(crowd.addAgent({.start = Place::inWorld({bad, 3})}));
    }
    EXPECT_THAT(refusalOf(crowd.teleport("a", Place::inWorld({10.5, 4}))), HasSubstr("in a wall"));
    EXPECT_THAT(refusalOf(crowd.teleport("a", Place::inWorld({-3, 4}))), HasSubstr("off the map"));
    EXPECT_THAT(refusalOf(crowd.setOptions("a", {.radius = 8})), HasSubstr("would not fit"));
    EXPECT_THAT(refusalOf(crowd.setPosition("a", Place::inWorld({3, 3}))), HasSubstr("the crowd moves it"));
    EXPECT_THAT(refusalOf(crowd.finishPortal("a")), HasSubstr("not inside"));
    EXPECT_THAT(refusalOf(crowd.setPortalManual("gate", true)), HasSubstr("gate"));
    for (Crowd* each : {&crowd, &untouched})
        each->advanceSeconds(5);
    EXPECT_EQ(agentsOf(crowd), agentsOf(untouched));

    Crowd onGrid = crowdOn(walledYard(), {between("a", {2, 2}, {18, 2})});
    EXPECT_THAT(refusalOf(onGrid.requestVelocity("a", {1, 0})), HasSubstr("needs the mesh solver"));
    EXPECT_THAT(refusalOf(onGrid.setOptions("a", {.radius = 1})), HasSubstr("needs the mesh solver"));
}

TEST(Controls, ARequestedVelocityIsKeptUpToTheAgentsSpeedAndSlidesAlongWalls) {
    Crowd crowd = crowdOn(walledYard(), {between("a", {2, 2}, {2, 8})}, onMesh);
    ASSERT_TRUE(crowd.requestVelocity("a", {1, 0}));
    play(crowd, 2);
    EXPECT_LT(distance(stateOf(crowd, "a").velocity, {1, 0}), 1e-6);
    EXPECT_EQ(stateOf(crowd, "a").state, AgentState::Moving);
    EXPECT_FALSE(stateOf(crowd, "a").goal);

    ASSERT_TRUE(crowd.requestVelocity("a", {100, 0}));
    MeshChecker checker(crowd);
    ASSERT_TRUE(checker.runFor(8));
    EXPECT_NEAR(whereIs(crowd, "a").x, 9.7, 0.03);
    EXPECT_EQ(stateOf(crowd, "a").state, AgentState::Waiting);
    ASSERT_TRUE(crowd.requestVelocity("a", {0.3, 1}));
    ASSERT_TRUE(checker.runFor(3));
    EXPECT_GT(whereIs(crowd, "a").y, 4.5);

    ASSERT_TRUE(crowd.requestVelocity("a", {}));
    play(crowd, 1);
    const Vec2 stopped = whereIs(crowd, "a");
    ASSERT_TRUE(crowd.setGoal("a", std::nullopt));
    play(crowd, 3);
    EXPECT_EQ(whereIs(crowd, "a"), stopped);
    ASSERT_TRUE(crowd.setGoal("a", Place::inWorld({18, 2})));
    EXPECT_TRUE(checker.allArriveWithin(20));
}

TEST(Controls, AnAgentThatTheGameMovesAvoidsOthersAndIsAvoided) {
    for (const bool hasGoal : {false, true}) {
        Crowd crowd = crowdOn(Map::blank(20, 10), {between("other", {18, 5}, {2, 5})}, onMesh);
        const AgentHandle player = standAt(crowd, {2, 5}, {.isMovedByGame = true});
        ASSERT_TRUE(hasGoal ? crowd.setGoal(player, Place::inWorld({17, 5})) : crowd.requestVelocity(player, {1.4, 0}));
        play(crowd, 0.5);
        EXPECT_EQ(whereIs(crowd, player), (Vec2{2, 5}));
        Vec2 body{2, 5};
        double nearest = infinity;
        play(crowd, 14, [&] {
            body += stateOf(crowd, player).velocity / 60;
            ASSERT_TRUE(crowd.setPosition(player, Place::inWorld(body)));
            ASSERT_LT(distance(whereIs(crowd, player), body), 0.02);
            nearest = std::min(nearest, distance(body, whereIs(crowd, "other")));
        });
        EXPECT_GT(nearest, 0.54);
        EXPECT_GT(body.x, 16.6);
        EXPECT_EQ(stateOf(crowd, "other").state, AgentState::Arrived);
        EXPECT_EQ(stateOf(crowd, player).state == AgentState::Arrived, hasGoal);
    }
}

TEST(Controls, AControllerThatIgnoresTheCrowdPushesAgentsAsideAndMayJumpWalls) {
    Crowd crowd = crowdOn(walledYard(), {}, onMesh);
    const AgentHandle idler = standAt(crowd, {5, 5.05});
    const AgentHandle player = standAt(crowd, {2, 5}, {.isMovedByGame = true});
    ASSERT_TRUE(crowd.setPosition(player, Place::inWorld({5, 5})));
    play(crowd, 2);
    EXPECT_GT(distance(whereIs(crowd, idler), {5, 5}), 0.53);
    EXPECT_EQ(whereIs(crowd, player), (Vec2{5, 5}));
    ASSERT_TRUE(crowd.setPosition(player, Place::inWorld({10.1, 5})));
    EXPECT_NEAR(whereIs(crowd, player).x, 9.7, 0.02);
    ASSERT_TRUE(crowd.setPosition(player, Place::inWorld({14, 5})));
    EXPECT_EQ(whereIs(crowd, player), (Vec2{14, 5}));
}

TEST(Controls, APushMovesAnAgentThatFarUnlessAWallStopsIt) {
    Crowd crowd = crowdOn(walledYard(), {between("post", {2, 2}, {2, 2})}, onMesh);
    const AgentHandle idler = standAt(crowd, {3, 5});
    ASSERT_TRUE(crowd.push(idler, {3, 0}, 0.33) && crowd.push("post", {2, 0}, 0));
    play(crowd, 0.5);
    EXPECT_LT(distance(whereIs(crowd, idler), {6, 5}), 1e-6);
    EXPECT_LT(distance(whereIs(crowd, "post"), {4, 2}), 1e-6);
    play(crowd, 6);
    EXPECT_LT(distance(whereIs(crowd, idler), {6, 5}), 1e-6);
    EXPECT_LT(distance(whereIs(crowd, "post"), {2, 2}), 0.3);
    ASSERT_TRUE(crowd.push(idler, {1000, 0}, 0.5));
    play(crowd, 1, [&] { ASSERT_LT(whereIs(crowd, idler).x, 9.72); });
    EXPECT_GT(whereIs(crowd, idler).x, 9.5);
}

TEST(Controls, TeleportedAgentsKeepTheirGoalsAndStepApart) {
    Crowd crowd = crowdOn(walledYard(), {between("a", {2, 2}, {18, 2})}, onMesh);
    std::vector<AgentHandle> heap;
    for (int index = 0; index < 8; ++index)
        ASSERT_TRUE(crowd.teleport(heap.emplace_back(standAt(crowd, {1.0 + index, 8})), Place::inWorld({5, 5})));
    for (int index = 0; index < 8; ++index)
        heap.push_back(standAt(crowd, {5, 5}));
    crowd.advanceSeconds(0.33);
    ASSERT_TRUE(crowd.teleport("a", Place::inWorld({15, 2})));
    EXPECT_EQ(whereIs(crowd, "a"), (Vec2{15, 2}));
    EXPECT_THAT(kindsOf(play(crowd, 5)), ElementsAre(CrowdEventKind::Arrived));
    for (const AgentHandle one : heap)
        for (const AgentHandle other : heap)
            EXPECT_TRUE(one == other || distance(whereIs(crowd, one), whereIs(crowd, other)) >= 0.48);
}

TEST(Controls, ARadiusDecidesWhichGapsAnAgentFits) {
    Crowd crowd = crowdOn(walledYard(), {between("a", {2, 4}, {17, 4})}, onMesh);
    ASSERT_TRUE(crowd.setOptions("a", {.radius = 1.2}));
    EXPECT_THAT(kindsOf(play(crowd, 12)), ElementsAre(CrowdEventKind::CutOff));
    ASSERT_TRUE(crowd.setOptions("a", {.radius = 0.9}));
    EXPECT_TRUE(MeshChecker(crowd).allArriveWithin(20));
}

TEST(Controls, AgentsWalkThroughThoseOnLayersThatTheyDoNotAvoid) {
    Map corridor = Map::blank(12, 1);
    Crowd crowd = crowdOn(corridor, {between("a", {1, 0.5}, {11, 0.5}), between("ghost", {10, 0.5}, {2, 0.5})}, onMesh);
    ASSERT_TRUE(crowd.setOptions("a", {.avoidanceMask = 1}) &&
                crowd.setOptions("ghost", {.avoidanceLayers = 2, .avoidanceMask = 2}));
    double nearest = infinity;
    play(crowd, 9, [&] { nearest = std::min(nearest, distance(whereIs(crowd, "a"), whereIs(crowd, "ghost"))); });
    EXPECT_LT(nearest, 0.3);
    EXPECT_TRUE(crowd.allArrived());
}

TEST(Controls, SettingASpeedInEveryFrameCausesNoSearch) {
    Crowd crowd = crowdOn(smallTown(), {between("a", {2, 5}, {15, 5})}, onMesh);
    double speed = 1;
    play(crowd, 14, [&] { ASSERT_TRUE(crowd.setTraits("a", {.speed = speed += 0.002})); });
    EXPECT_TRUE(crowd.allArrived());
    EXPECT_EQ(crowd.stats().effort.replans, 0);
}

TEST(Controls, FiftyChasersSettleRoundAPlayerAndLetItOut) {
    for (const bool follows : {false, true}) {
        Crowd crowd = crowdOn(walledYard(), {}, onMesh);
        const AgentHandle player = valueOf(crowd.addAgent({.id = "player", .start = Place::inWorld({16, 4})}));
        ASSERT_TRUE(crowd.requestVelocity(player, {}));
        for (int index = 0; index < 50; ++index)
            ASSERT_TRUE(crowd.setBehaviour(
                standAt(crowd, centreOf({index % 7, index / 7}, 1)),
                follows ? std::optional(Behaviour{.kind = BehaviourKind::Follow, .leader = "player"}) : std::nullopt));
        const auto chase = [&] {
            for (std::size_t index = 1; index <= 50 && !follows; ++index)
                ASSERT_TRUE(crowd.setGoal(crowd.agents()[index].handle, Place::inWorld(whereIs(crowd, player))));
        };
        play(crowd, 70, chase);
        EXPECT_TRUE(crowd.allArrived()) << follows;
        EXPECT_EQ(whereIs(crowd, player), (Vec2{16, 4}));
        for (const CrowdAgent& agent : crowd.agents())
            EXPECT_LT(distance(agent.location.at, {16, 4}), 6) << follows;
        ASSERT_TRUE(crowd.requestVelocity(player, {0, 1.4}));
        play(crowd, 15, chase);
        EXPECT_GT(whereIs(crowd, player).y, follows ? 8 : 5) << follows;
    }
}

TEST(Controls, FollowersThatStartInAHeapComeToRestRoundTheirLeader) {
    Crowd crowd = crowdOn(Map::blank(30, 40), {{.id = "player", .start = Place::inWorld({15, 20})}}, onMesh);
    for (int index = 0; index < 50; ++index)
        ASSERT_TRUE(crowd.addAgent({.start = Place::inWorld({15, 30}),
                                    .behaviour = Behaviour{.kind = BehaviourKind::Follow, .leader = "player"}}));
    crowd.advanceSeconds(60);
    for (const CrowdAgent& agent : crowd.agents()) {
        EXPECT_EQ(agent.velocity, Vec2{}) << agent.id;
        EXPECT_LT(distance(agent.location.at, whereIs(crowd, "player")), 7) << agent.id;
    }
}

TEST(ManualPortals, HoldAnAgentUntilTheGameLetsItOut) {
    for (const bool isSeam : {false, true}) {
        Map map = smallTown();
        if (isSeam)
            editPortal(map, "front") = {
                .id = "front", .from = {"world", {{8, 4}, {8, 6}}}, .to = {"house", {{0, 4}, {0, 6}}}};
        Crowd crowd = crowdOn(map, {between("a", {2, 5}, {10, 5})}, onMesh);
        ASSERT_TRUE(crowd.setPortalManual("front", true));
        const std::vector<CrowdEvent> entering = play(crowd, 30);
        ASSERT_THAT(kindsOf(entering), ElementsAre(CrowdEventKind::EnteredPortal));
        EXPECT_EQ(entering[0].portal, "front");
        EXPECT_EQ(entering[0].agent, crowd.agents()[0].handle);
        EXPECT_EQ(stateOf(crowd, "a").passage.value().portal, "front");
        ASSERT_TRUE(crowd.finishPortal("a"));
        EXPECT_THAT(kindsOf(play(crowd, 4)), ElementsAre(CrowdEventKind::LeftPortal, CrowdEventKind::Arrived));
    }
}

TEST(Events, TellOfASpawnedSwimmersWholeJourney) {
    Map map = Map::blank(12, 4);
    oracle::addShape(map.editWorld(), oracle::DeepWater, cornersOf({{4, 0}, {8, 4}}));
    map.agentTypes[0].modes = {"walk", "swim"};
    map.spawners.push_back(
        {.id = "s", .start = Place::inWorld({1, 2}), .goal = Place::inWorld({11, 2}), .delay = 1, .count = 1});
    Crowd crowd = crowdOn(map, {}, onMesh);
    const std::vector<CrowdEvent> events = play(crowd, 30);
    using enum CrowdEventKind;
    ASSERT_THAT(kindsOf(events), ElementsAre(Spawned, ChangedMode, ChangedMode, Arrived, Departed));
    EXPECT_NEAR(events[0].seconds, 1, 0.06);
    EXPECT_FALSE(crowd.findAgent(events[0].agent));
    EXPECT_TRUE(crowdOn(map, {}, {.startsEmpty = true}).allArrived());
}

TEST(ReadAgents, GivesSmoothPosesAndCornersInTheEnginesFrame) {
    Map map = smallTown();
    editPortal(map, "front") = {.id = "front", .from = {"world", {{8, 4}, {8, 6}}}, .to = {"house", {{0, 4}, {0, 6}}}};
    Crowd crowd = crowdOn(map, {between("a", {2, 1}, {15, 9})}, onMesh);
    const EngineFrame frame = valueOf(EngineFrame::of({}, Axes::YUp, 2));
    Vec3 position;
    Vec3 velocity;
    Vec3 heading;
    const char* mode = nullptr;
    std::array<Vec3, 16> corners;
    std::uint32_t count = 0;
    const AgentArrays arrays{.positions = {&position, 1},
                             .velocities = {&velocity, 1},
                             .headings = {&heading, 1},
                             .modes = {&mode, 1},
                             .corners = corners,
                             .cornerCounts = {&count, 1},
                             .cornersPerAgent = corners.size()};
    ASSERT_EQ(crowd.readAgents(arrays, frame), 1);
    EXPECT_LT(distance(position, {4, 0, 2}), 1e-9);
    EXPECT_STREQ(mode, "walk");
    ASSERT_GE(count, 4);
    EXPECT_LT(distance(corners[0], {16, 0, 9}), 2);
    EXPECT_LT(distance(corners[count - 1], {30, 0, 18}), 1e-6);
    play(crowd, 3);
    crowd.readAgents(arrays, frame);
    EXPECT_NEAR(distance(velocity, {}), 2.8, 0.01);
    EXPECT_LT(distance(heading, {velocity.x / 2.8, 0, velocity.z / 2.8}), 0.05);
    // Neither a seam, a portal nor an edit in the middle of a step may make it jump.
    play(crowd, 14, [&] {
        ASSERT_TRUE(crowd.setWorld(rebake(crowd.world(), map)));
        const Vec3 before = position;
        crowd.readAgents(arrays, frame);
        ASSERT_LT(distance(position, before), 1.3 * 2.8 / 60) << crowd.seconds();
    });
    EXPECT_TRUE(crowd.allArrived());
    EXPECT_EQ(count, 0);
}

TEST(SteppingOut, AnAgentWalksOutOfANewWallOnItsOwnSideOfAnOldOne) {
    Map map = Map::blank(20, 10);
    oracle::addShape(map.editWorld(), oracle::Wall, cornersOf({{10, 0}, {10.1, 10}}));
    Crowd crowd = crowdOn(map, {between("a", {9.6, 5}, {2, 5})}, onMesh);
    const AgentHandle idler = standAt(crowd, {9.6, 4});
    oracle::addShape(map.editWorld(), oracle::Wall, cornersOf({{7, 2}, {10, 8}}));
    ASSERT_TRUE(crowd.setWorld(bake(map)));
    EXPECT_EQ(whereIs(crowd, "a"), (Vec2{9.6, 5}));
    EXPECT_EQ(stateOf(crowd, "a").state, AgentState::Moving);
    EXPECT_TRUE(MeshChecker(crowd).allArriveWithin(12));
    EXPECT_LT(whereIs(crowd, idler).x, 10);
    EXPECT_GE(oracle::FreeSpace(map, 0, 0).clearance(whereIs(crowd, idler)), 0.28);
}

TEST(SteppingOut, AnAgentComesOutBesideWhatWasPlacedOnItsPortalsExit) {
    Map map = smallTown();
    Crowd crowd = crowdOn(map, {{.id = "a", .start = {"house", {2, 3}}, .goal = Place{"loft", {2, 8}}}}, onMesh);
    while (!stateOf(crowd, "a").passage)
        crowd.step();
    oracle::addShape(map.surfaces.edit(2), oracle::Wall, cornersOf({{1.2, 0.2}, {2.8, 1.8}}));
    ASSERT_TRUE(crowd.setWorld(bake(map)));
    EXPECT_TRUE(MeshChecker(crowd).allArriveWithin(15));
}

TEST(WorldEdits, AgentsDropToTheFloorBelowAndALotTakesTheGoalThatItCovers) {
    Map map = smallTown();
    Crowd crowd = crowdOn(map, {{.id = "upstairs", .start = {"loft", {2, 8}}}, between("a", {1, 1}, {4.5, 8})}, onMesh);
    map.portals.erase(2);
    map.surfaces.erase(2);
    map.surfaces.push_back(blankSurface("shed", SurfaceKind::Lot, "world", {{3, 6}}, {3, 3}));
    map.portals.push_back({.id = "gate", .from = {"world", {{3, 6}, {6, 6}}}, .to = {"shed", {{0, 0}, {3, 0}}}});
    ASSERT_TRUE(crowd.setWorld(bake(map)));
    EXPECT_EQ(stateOf(crowd, "upstairs").location, (Location{1, {2, 8}}));
    play(crowd, 10);
    EXPECT_EQ(stateOf(crowd, "a").state, AgentState::Arrived);
}

TEST(WorldEdits, AnAgentTakesAShortcutThatOpens) {
    Crowd crowd = crowdOn(walledYard(), {between("a", {6, 1}, {15, 1})}, onMesh);
    ASSERT_TRUE(crowd.setWorld(bake(Map::blank(20, 10))));
    EXPECT_TRUE(MeshChecker(crowd).allArriveWithin(8));
}

TEST(Jobs, ACrowdStartsNoThreadUnlessAskedAndGivesTheSameResultOnTheGamesJobs) {
    struct Backwards final : JobSystem {
        std::size_t workers() const override { return 3; }
        void parallelFor(std::size_t count, LoopBody body) override {
            for (std::size_t index = count; index-- > 0; ++jobs)
                body(index, index % 3);
        }
        int jobs = 0;
    } backwards;
    std::vector<Agent> agents;
    agents.reserve(300);
    for (int index = 0; index < 300; ++index)
        agents.push_back(
            gridAgent("a" + std::to_string(index), {index % 30, index / 30}, Cell{29 - index % 30, 29 - index / 30}));
    const auto threads = threadCount();
    Crowd alone = crowdOn(Map::blank(30, 30), agents, onMesh);
    Crowd hosted = crowdOn(Map::blank(30, 30), agents, {.solver = SolverKind::Mesh, .threads = 0, .jobs = &backwards});
    for (Crowd* crowd : {&alone, &hosted})
        crowd->advanceSteps(30);
    EXPECT_EQ(threadCount(), threads);
    EXPECT_GT(backwards.jobs, 90);
    EXPECT_EQ(agentsOf(alone), agentsOf(hosted));
}

} // namespace
} // namespace waywright
