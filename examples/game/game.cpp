// A small game with no picture. It places furniture, drives a player, chases it with 50 agents, and saves and loads.
// It fails unless all of that turns out as it should. game.c is the same game in C.
//
//     waywright convert hall.wwmap hall.wwnav && game-cpp hall.wwnav
#include <waywright/nav/navigator.h>
#include <waywright/runtime/saved_game.h>

#include <algorithm>
#include <array>
#include <cstdio>
#include <vector>

using namespace waywright;

namespace {

constexpr int framesPerSecond = 60;
constexpr int saveFrame = 5 * framesPerSecond;
constexpr int lastFrame = 90 * framesPerSecond;
constexpr int chaserCount = 50;

// The game's own positions are in metres, with y up.
constexpr Vec3 playerStart{24, 0, 10};
constexpr Vec3 den{2, 0, 6};

struct Furniture {
    const char* id;
    Vec3 min;
    Vec3 max;
};
constexpr std::array furniture{Furniture{"counter", {12, 0, 3}, {13, 1, 17}},
                               Furniture{"table", {17, 0, 4}, {20, 1, 6}}, Furniture{"sofa", {17, 0, 14}, {20, 1, 15}}};

Error failure(std::string cause) {
    return {.cause = std::move(cause)};
}

/// Stands in for a gamepad. The player runs for a corner, then along the wall, and then gives up.
Vec3 stickAt(int frame) {
    if (frame < 4 * framesPerSecond)
        return {2, 0, -2};
    return frame < 10 * framesPerSecond ? Vec3{0, 0, 2} : Vec3{};
}

class Game {
public:
    static Result<Game> open(const char* file) {
        Result<GameWorld> world = GameWorld::load(file);
        if (!world)
            return world.error();
        if (const Result<> done = world->setAxes(Axes::YUp); !done)
            return done.error();
        Result<Crowd> crowd = Crowd::create(world->snapshot(), {.solver = SolverKind::Mesh, .threads = 1});
        if (!crowd)
            return crowd.error();
        return Game(*std::move(world), *std::move(crowd));
    }

    Result<> placeFurniture() {
        for (const auto& [id, min, max] : furniture) {
            const Polygon outline{onMap(min), onMap({max.x, 0, min.z}), onMap(max), onMap({min.x, 0, max.z})};
            if (Result<> done = world_.addShape(/*surface=*/"", id, "wall", outline); !done)
                return done;
        }
        return crowd_.setWorld(world_.snapshot()); // Once after a batch of edits is enough.
    }

    Result<double> routeLength(Vec3 from, Vec3 to) const {
        Navigator navigator;
        Path path;
        const PathQuery query{.from = world_.placeAt(from), .to = world_.placeAt(to)};
        if (const Result<> done = navigator.findPath(world_.snapshot(), query, path); !done)
            return done.error();
        if (path.status != PathStatus::Found)
            return failure(path.reason.message);
        return world_.engineFrame().lengthToEngine(path.length);
    }

    Result<> addAgents() {
        const Result<AgentHandle> player =
            crowd_.addAgent({.id = "player", .start = world_.placeAt(playerStart), .traits = {.speed = 4}});
        if (!player)
            return player.error();
        player_ = *player;
        const Behaviour chase{.kind = BehaviourKind::Follow, .leader = "player", .distance = 1};
        for (int index = 0; index < chaserCount; ++index) {
            const int column = index % 5;
            const int row = index / 5;
            const Place start = world_.placeAt({den.x + column, 0, den.z + row});
            if (const auto added = crowd_.addAgent({.start = start, .behaviour = chase, .traits = {.speed = 2.5}});
                !added)
                return added.error();
        }
        return {};
    }

    /// One frame: input, simulation, events, and then drawing.
    Result<> update(int frame) {
        const Vec2 velocity = world_.engineFrame().directionToMap(stickAt(frame));
        if (Result<> done = crowd_.requestVelocity(player_, velocity); !done)
            return done;
        crowd_.advanceSeconds(1.0 / framesPerSecond);

        // A chaser that catches the player leaves the game. The events are copied, because that changes the crowd.
        events_.assign(crowd_.events().begin(), crowd_.events().end());
        for (const CrowdEvent& event : events_)
            if (event.kind == CrowdEventKind::Arrived && event.agent != player_)
                if (Result<> done = crowd_.removeAgent(event.agent); !done)
                    return done;

        agentCount_ = crowd_.readAgents({.positions = positions_}, world_.engineFrame());
        return {};
    }

    /// Where to draw the agents. The player comes first.
    std::span<const Vec3> positions() const { return {positions_.data(), agentCount_}; }

    Result<std::string> save() const { return saveGame(world_, &crowd_); }

    Result<> load(std::string_view bytes) {
        if (Result<> done = loadGame(bytes, world_, &crowd_); !done)
            return done;
        const std::optional<std::size_t> player = crowd_.findAgent("player");
        if (!player)
            return failure("the saved game has no player");
        player_ = crowd_.agents()[*player].handle;
        return {};
    }

private:
    Game(GameWorld world, Crowd crowd) : world_(std::move(world)), crowd_(std::move(crowd)) {}

    Vec2 onMap(Vec3 point) const { return world_.engineFrame().toMap(point).xy(); }

    GameWorld world_;
    Crowd crowd_;
    AgentHandle player_{};
    std::vector<CrowdEvent> events_;
    std::array<Vec3, 1 + chaserCount> positions_;
    std::size_t agentCount_ = 0;
};

// The rest plays the game, and checks the outcome.

/// Every position of every frame.
using Trail = std::vector<Vec3>;

bool isInFurniture(Vec3 at) {
    return std::ranges::any_of(furniture, [&](const Furniture& piece) {
        return at.x > piece.min.x && at.x < piece.max.x && at.z > piece.min.z && at.z < piece.max.z;
    });
}

/// Plays until the frame `end`, or until only the player is left. Returns the frame at which it stopped.
Result<int> play(Game& game, int frame, int end, Trail& trail) {
    for (; frame < end && game.positions().size() != 1; ++frame) {
        if (const Result<> done = game.update(frame); !done)
            return done.error();
        if (std::ranges::any_of(game.positions(), isInFurniture))
            return failure("an agent walked into the furniture");
        trail.insert(trail.end(), game.positions().begin(), game.positions().end());
    }
    return frame;
}

Result<> furnish(Game& game) {
    const Result<double> before = game.routeLength(den, playerStart);
    if (!before)
        return before.error();
    if (Result<> done = game.placeFurniture(); !done)
        return done;
    const Result<double> after = game.routeLength(den, playerStart);
    if (!after)
        return after.error();
    std::printf("The furniture lengthens the way from %.2f m to %.2f m.\n", *before, *after);
    return *after > *before ? Result<>{} : failure("the furniture is not in the way");
}

Result<> run(const char* file) {
    Result<Game> game = Game::open(file);
    if (!game)
        return game.error();
    if (Result<> done = furnish(*game); !done)
        return done;
    if (Result<> done = game->addAgents(); !done)
        return done;

    Trail opening;
    if (const Result<int> played = play(*game, 0, saveFrame, opening); !played)
        return played.error();
    const Result<std::string> saved = game->save();
    if (!saved)
        return saved.error();
    Trail original;
    const Result<int> end = play(*game, saveFrame, lastFrame, original);
    if (!end)
        return end.error();
    if (game->positions().size() != 1)
        return failure("some chasers never reached the player");
    const Vec3 player = game->positions().front();
    std::printf("All %d chasers reached the player by frame %d, at (%.2f, %.2f).\n", chaserCount, *end, player.x,
                player.z);

    // This one starts with an empty hall. The furniture and the agents come from the save.
    Result<Game> loaded = Game::open(file);
    if (!loaded)
        return loaded.error();
    if (Result<> done = loaded->load(*saved); !done)
        return done;
    Trail replayed;
    if (const Result<int> played = play(*loaded, saveFrame, lastFrame, replayed); !played)
        return played.error();
    if (replayed != original)
        return failure("the loaded game ran on differently");
    std::printf("The loaded game ran on identically, through %zu positions.\n", replayed.size());
    return {};
}

} // namespace

int main(int argc, char** argv) {
    const Result<> result = argc == 2 ? run(argv[1]) : failure("usage: game-cpp hall.wwnav");
    if (!result)
        std::fprintf(stderr, "%s\n", result.error().message().c_str());
    return result ? 0 : 1;
}
