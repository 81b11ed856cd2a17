#include "oracles/town.h"
#include "packed.h"
#include "support/crowd_player.h"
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

} // namespace
} // namespace waywright
