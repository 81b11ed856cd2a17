#include "fuzz/feed.h"
#include "support/crowd_player.h"
#include "support/resealed_save.h"
#include "support/results.h"

namespace waywright::fuzz {

bool feedSavedGame(std::string_view bytes) {
    static const GameWorld level =
        valueOf(GameWorld::load(WAYWRIGHT_SOURCE_DIR "/tests/runtime/samples/village.wwnav"));
    static const Crowd empty = valueOf(Crowd::create(level.snapshot(), {.startsEmpty = true}));
    GameWorld world = level;
    Crowd crowd = empty;
    if (const Result<> loaded = loadGame(resealed(bytes), world, &crowd); !loaded) {
        if (loaded.error().cause.empty() || &world.snapshot().data() != &level.snapshot().data() ||
            !crowd.agents().empty())
            throw std::logic_error("a refusal gives no cause, or has changed the game");
        return false;
    }
    // Longer steps and larger maps are as valid, but would slow the search.
    if (crowd.secondsPerStep() > 1 || world.snapshot().map().world().cells.width() > 100)
        return true;
    std::array<Vec3, 8> corners;
    std::array<std::uint32_t, 4> counts{};
    for (std::uint64_t frame = 0; frame < 6; ++frame) {
        crowd.readAgents({.corners = corners, .cornerCounts = counts, .cornersPerAgent = 2});
        crowd.advanceSteps(1.5);
        driveAtRandom(crowd, Random(bytes.size() + frame));
    }
    requireSuccess(saveGame(world, &crowd));
    return true;
}

} // namespace waywright::fuzz
