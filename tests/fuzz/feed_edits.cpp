#include "fuzz/feed.h"
#include "oracles/random_edits.h"
#include "support/results.h"

#include <waywright/bake/bake.h>
#include <waywright/navmesh/world_data.h>
#include <waywright/runtime/game_world.h>

namespace waywright::fuzz {
namespace {

void ensure(bool holds, const char* what) {
    if (!holds)
        throw std::logic_error(what);
}

GameWorld uneditedWorld() {
    static const GameWorld world = valueOf(GameWorld::load(WAYWRIGHT_SOURCE_DIR "/tests/live/samples/yard.wwnav"));
    return world;
}

double groundAreaOf(const World& world, std::size_t type) {
    const detail::TriMesh& mesh =
        *world.data().baked(world.map().worldIndex(), world.data().costTable->byType[type]).mesh;
    double area = 0;
    for (detail::TriangleId triangle = 0; triangle < mesh.triangles.size(); ++triangle)
        area += mesh.isGround(triangle) ? signedArea(mesh.cornersOf(triangle)) : 0;
    return area;
}

} // namespace

bool feedSavedEdits(std::string_view bytes) {
    GameWorld game = uneditedWorld();
    const World before = game.snapshot();
    if (const Result<> loaded = game.loadEdits(bytes); !loaded) {
        ensure(!loaded.error().cause.empty(), "a refusal gives no cause");
        ensure(&game.snapshot().data() == &before.data(), "a refusal changed the world");
        return false;
    }
    // Larger maps are as valid, but would slow the search.
    if (game.snapshot().data().layout->cells > 3000)
        return true;
    oracle::answersOf(game.snapshot(), 1, 4);
    oracle::Dice dice(bytes.size());
    for (int count = 0; count < 4; ++count)
        (void)oracle::editAnythingAtRandom(game, World(game.snapshot()), dice);
    oracle::answersOf(game.snapshot(), 2, 2);
    game.saveEdits();
    return true;
}

bool feedEditTape(std::string_view bytes) {
    constexpr int maxEdits = 40;
    GameWorld game = uneditedWorld();
    oracle::Dice dice(bytes);
    bool isLastAccepted = false;
    for (int count = 0; count < maxEdits && dice.hasTape(); ++count) {
        const World before = game.snapshot();
        isLastAccepted = static_cast<bool>(oracle::editAnythingAtRandom(game, before, dice));
        ensure(isLastAccepted || &game.snapshot().data() == &before.data(), "a refusal changed the world");
    }
    const World fresh = bakeOnDemand(game.snapshot().map());
    for (const std::size_t type : {std::size_t{0}, fresh.map().agentTypes.size() - 1})
        ensure(std::abs(groundAreaOf(game.snapshot(), type) - groundAreaOf(fresh, type)) < 1e-3,
               "the ground differs from that of a fresh bake");
    GameWorld loaded = uneditedWorld();
    requireSuccess(loaded.loadEdits(game.saveEdits()));
    ensure(oracle::trianglesOf(loaded.snapshot()) == oracle::trianglesOf(game.snapshot()) &&
               oracle::answersOf(loaded.snapshot(), 1, 3) == oracle::answersOf(game.snapshot(), 1, 3),
           "a loaded world differs from the one that was saved");
    return isLastAccepted;
}

} // namespace waywright::fuzz
