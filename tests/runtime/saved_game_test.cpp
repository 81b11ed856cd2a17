#include "oracles/town.h"
#include "packed.h"
#include "support/crowd_player.h"
#include "support/resealed_save.h"
#include "support/results.h"

#include <waywright/formats/files.h>
#include <waywright/runtime/saved_game.h>

#include <gmock/gmock.h>

namespace waywright {
namespace {

using testing::HasSubstr;

/// A world and a crowd that a game plays with: it drives agents, and puts down, moves and takes away crates.
struct Game {
    Game(std::string_view file, SolverKind solver)
        : world(valueOf(GameWorld::fromBytes(file))),
          crowd(valueOf(Crowd::create(world.snapshot(), {.solver = solver}))) {}

    void playFrame(Random random) {
        if (random.chance(0.2)) {
            const std::string id = "crate of the game " + std::to_string(random.below(6));
            const Vec2 corner{random.between(0, 30), random.between(0, 30)};
            const Polygon crate = cornersOf({corner, corner + Vec2{random.between(0.5, 3), random.between(0.5, 3)}});
            if (!(random.chance(0.2) ? world.removeShape("", id) : world.moveShape("", id, crate)))
                requireSuccess(world.addShape("", id, "wall", crate));
            requireSuccess(crowd.setWorld(world.snapshot()));
        }
        if (random.chance(0.2))
            driveAtRandom(crowd, Random(random.next()));
        crowd.advanceSteps(0.7);
    }

    std::string save() const { return valueOf(saveGame(world, &crowd)); }

    GameWorld world;
    Crowd crowd;
};

Game busyGame(std::string_view file, SolverKind solver) {
    Game game(file, solver);
    Random random(3);
    const auto anywhere = [&] { return Place::inWorld({random.between(0, 32), random.between(0, 32)}); };
    while (game.crowd.agents().size() < 30)
        static_cast<void>(
            game.crowd.addAgent({.start = anywhere(), .behaviour = Behaviour{.stops = {{anywhere()}, {anywhere()}}}}));
    return game;
}

TEST(SavedGame, RunsOnIdenticallyThroughEditsInAFreshWorld) {
    const std::string file = packed(oracle::Town(1).map);
    for (const SolverKind solver : solverKinds) {
        SCOPED_TRACE(nameOf(solver));
        Game original = busyGame(file, solver);
        Game reloaded(file, SolverKind::Grid);
        for (int frame = 0; frame < oracle::trials(400); ++frame) {
            if (frame % 97 == 0) {
                reloaded = Game(file, SolverKind::Grid);
                requireSuccess(loadGame(original.save(), reloaded.world, &reloaded.crowd));
            }
            for (Game* game : {&original, &reloaded})
                game->playFrame(Random(frame));
            ASSERT_TRUE(std::ranges::equal(original.crowd.agents(), reloaded.crowd.agents())) << frame;
        }
        EXPECT_TRUE(original.save() == reloaded.save());
    }
}

TEST(SavedGame, DamageIsAnErrorThatChangesNothing) {
    const std::string file = packed(oracle::Town(1).map);
    Game game = busyGame(file, SolverKind::Mesh);
    const std::string early = game.save();
    for (int frame = 0; frame < 30; ++frame)
        game.playFrame(Random(frame));
    const std::string present = game.save();
    const auto refusal = [&](std::string_view bytes) { return refusalOf(loadGame(bytes, game.world, &game.crowd)); };
    EXPECT_THAT(refusal(""), HasSubstr("empty"));
    EXPECT_THAT(refusal(file), HasSubstr("not a saved game"));
    EXPECT_THAT(refusal(early.substr(0, 10)), HasSubstr("cut off"));
    EXPECT_THAT(refusal(early.substr(0, early.size() - 1)), HasSubstr("cut off"));
    EXPECT_THAT(refusal(std::string(early).replace(8, 1, "\x09")), HasSubstr("version 9"));
    EXPECT_THAT(refusal(valueOf(saveGame(game.world, nullptr))), HasSubstr("no crowd"));
    EXPECT_THAT(refusal(Game(packed(Map::blank(5, 5)), SolverKind::Mesh).save()), HasSubstr(".wwnav"));
    for (std::size_t at = 0; at < early.size(); at += 1 + at / 4) {
        std::string bytes = early;
        bytes[at] ^= 1;
        EXPECT_NE(refusal(bytes), "accepted") << at;
    }
    EXPECT_TRUE(game.save() == present);
}

TEST(SavedGame, ACrowdThatLagsBehindItsWorldIsSavedInThatWorld) {
    Game game = busyGame(packed(oracle::Town(1).map), SolverKind::Mesh);
    requireSuccess(game.world.addShape("", "block", "wall", cornersOf({{0, 0}, {9, 3}})));
    const std::string lagging = game.save();
    requireSuccess(game.crowd.setWorld(game.world.snapshot()));
    EXPECT_TRUE(game.save() == lagging);
}

/// The same save, as if a release with another version of the solver's state had written it.
std::string withOtherStateVersion(std::string save) {
    // The save ends with that version, the size of the state, and the state.
    for (std::size_t at = 24; at < save.size(); ++at)
        if (detail::ByteReader in(std::string_view(save).substr(at + 1));
            in.count() == in.left() && save[at] > 0 && save[at] < 16) {
            save[at] = 100;
            return resealed(save);
        }
    throw std::runtime_error("the save has no solver's state");
}

TEST(SavedGame, OpensTheSamplesOfVersion1WithOrWithoutTheSolversState) {
    const std::string folder = WAYWRIGHT_SOURCE_DIR "/tests/runtime/samples/";
    for (const SolverKind solver : solverKinds)
        for (const bool keepsState : {true, false}) {
            SCOPED_TRACE(testing::Message() << nameOf(solver) << keepsState);
            Game game(valueOf(readBinaryFile(folder + "village.wwnav")), SolverKind::Grid);
            const std::string save =
                valueOf(readBinaryFile(folder + "version-1-" + std::string(nameOf(solver)) + ".wwsave"));
            requireSuccess(loadGame(keepsState ? save : withOtherStateVersion(save), game.world, &game.crowd));
            Crowd& crowd = game.crowd;
            const auto agent = [&](const char* id) { return crowd.agents()[crowd.findAgent(id).value()]; };
            EXPECT_EQ(crowd.settings(), (CrowdSettings{.solver = solver, .b = 2, .seed = 7}));
            EXPECT_NEAR(crowd.seconds(), 6.02, crowd.secondsPerStep());
            EXPECT_EQ(game.world.snapshot().map().world().shapes.back().id, "crate");
            EXPECT_THAT(crowd.lockedPortals(), testing::ElementsAre("stairs"));
            EXPECT_EQ(crowd.obstacles().at(0).id, "barrel");
            EXPECT_EQ(agent("guard").traits.priority, 2);
            EXPECT_FALSE(crowd.departed().empty());
            if (solver == SolverKind::Mesh) {
                EXPECT_EQ(agent("player").options, (AgentOptions{0.4, 2, ~0U, true}));
                EXPECT_EQ(agent("player").requestedVelocity, (Vec2{1, -1}));
                EXPECT_EQ(static_cast<bool>(crowd.finishPortal("visitor")), agent("visitor").passage.has_value());
            }
            const std::int64_t stops = agent("guard").arrivals;
            crowd.advanceSeconds(40);
            EXPECT_GT(agent("guard").arrivals, stops + 2);
            EXPECT_EQ(crowd.departed().size(), 6);
            for (const char* id : {"visitor", "rider", "caller"})
                EXPECT_TRUE(solver != SolverKind::Mesh || agent(id).state == AgentState::Arrived) << id;
        }
}

} // namespace
} // namespace waywright
