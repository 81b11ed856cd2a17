// A small game with no picture. It places furniture, drives a player, chases it with 50 agents, and saves and loads.
// It fails unless all of that turns out as it should. game.cpp is the same game in C++.
//
//     waywright convert hall.wwmap hall.wwnav && game-c hall.wwnav
//
// Like those of the API, the functions here return 0 if they fail.
#include <waywright/waywright.h>

#include <stdio.h>

enum {
    FramesPerSecond = 60,
    SaveFrame = 5 * FramesPerSecond,
    LastFrame = 90 * FramesPerSecond,
    ChaserCount = 50,
    FurnitureCount = 3,
    MaxEvents = 4 * ChaserCount
};

// The game's own positions are in metres, with y up.
static const ww_vec3 playerStart = {24, 0, 10};
static const ww_vec3 den = {2, 0, 6};

static const struct Furniture {
    const char* id;
    ww_vec3 min;
    ww_vec3 max;
} furniture[FurnitureCount] = {
    {"counter", {12, 0, 3}, {13, 1, 17}}, {"table", {17, 0, 4}, {20, 1, 6}}, {"sofa", {17, 0, 14}, {20, 1, 15}}};

struct Game {
    ww_world* world;
    ww_crowd* crowd;
    ww_navigator* navigator;
    ww_agent_handle player;
    ww_vec3 positions[1 + ChaserCount]; // Where to draw the agents. The player comes first.
    size_t agentCount;
};

// Why the game failed, if no call to Waywright did.
static const char* ownError;

static int fail(const char* message) {
    ownError = message;
    return 0;
}

// Stands in for a gamepad. The player runs for a corner, then along the wall, and then gives up.
static ww_vec3 stickAt(int frame) {
    if (frame < 4 * FramesPerSecond)
        return (ww_vec3){2, 0, -2};
    return (ww_vec3){0, 0, frame < 10 * FramesPerSecond ? 2 : 0};
}

static int openGame(struct Game* game, const char* file) {
    game->world = ww_world_load(file);
    if (!game->world || !ww_world_set_axes(game->world, WW_AXES_Y_UP, 0))
        return 0;
    game->crowd = ww_crowd_new(game->world, WW_SOLVER_MESH);
    game->navigator = ww_navigator_new();
    return game->crowd && game->navigator;
}

static void closeGame(struct Game* game) {
    ww_navigator_free(game->navigator);
    ww_crowd_free(game->crowd);
    ww_world_free(game->world);
}

static int placeAt(const struct Game* game, ww_vec3 point, ww_place* place) {
    return ww_world_to_place(game->world, point, /*time=*/0, place);
}

static int placeFurniture(struct Game* game) {
    for (const struct Furniture* piece = furniture; piece < furniture + FurnitureCount; ++piece) {
        ww_place min, max;
        if (!placeAt(game, piece->min, &min) || !placeAt(game, piece->max, &max))
            return 0;
        const ww_point outline[] = {min.at, {max.at.x, min.at.y}, max.at, {min.at.x, max.at.y}};
        if (!ww_world_add_shape(game->world, /*surface=*/NULL, piece->id, "wall", outline, 4))
            return 0;
    }
    return ww_crowd_set_world(game->crowd, game->world); // Once after a batch of edits is enough.
}

static int routeLength(const struct Game* game, ww_vec3 from, ww_vec3 to, double* length) {
    ww_query query = {.size = sizeof query};
    if (!placeAt(game, from, &query.from) || !placeAt(game, to, &query.to))
        return 0;
    const ww_path* path = ww_find_path(game->navigator, game->world, &query);
    if (!path)
        return 0;
    ww_reason reason;
    if (ww_path_reason(path, &reason))
        return fail(reason.message);
    *length = ww_path_length(path) * ww_world_scale(game->world);
    return 1;
}

static ww_agent_handle addAgent(struct Game* game, const char* id, ww_vec3 position, double speed) {
    const ww_agent_params params = {.size = sizeof params, .speed = speed};
    ww_place start;
    return placeAt(game, position, &start) ? ww_agent_add(game->crowd, id, /*type=*/NULL, &start, &params) : 0;
}

static int addAgents(struct Game* game) {
    game->player = addAgent(game, "player", playerStart, 4);
    if (!game->player)
        return 0;
    const ww_behaviour chase = {.kind = WW_BEHAVIOUR_FOLLOW, .leader = "player", .distance = 1};
    for (int index = 0; index < ChaserCount; ++index) {
        const int column = index % 5;
        const int row = index / 5;
        const ww_agent_handle chaser = addAgent(game, NULL, (ww_vec3){den.x + column, 0, den.z + row}, 2.5);
        if (!chaser || !ww_agent_set_behaviour(game->crowd, chaser, &chase))
            return 0;
    }
    return 1;
}

// One frame: input, simulation, events, and then drawing.
static int update(struct Game* game, int frame) {
    const ww_vec3 velocity = stickAt(frame);
    if (!ww_agent_request_velocity(game->crowd, game->player, &velocity) ||
        !ww_crowd_advance(game->crowd, 1.0 / FramesPerSecond))
        return 0;

    // A chaser that catches the player leaves the game.
    ww_event events[MaxEvents];
    const size_t eventCount = ww_crowd_events(game->crowd, events, MaxEvents);
    for (size_t index = 0; index < eventCount && index < MaxEvents; ++index)
        if (events[index].kind == WW_EVENT_ARRIVED && events[index].agent != game->player)
            if (!ww_agent_remove(game->crowd, events[index].agent))
                return 0;

    const ww_agent_arrays arrays = {.size = sizeof arrays, .capacity = 1 + ChaserCount, .positions = game->positions};
    game->agentCount = ww_crowd_read_agents(game->crowd, &arrays);
    return 1;
}

static int load(struct Game* game, const void* bytes, size_t size) {
    if (!ww_save_load(bytes, size, game->world, game->crowd))
        return 0;
    game->player = ww_crowd_find_agent(game->crowd, "player");
    return game->player != 0;
}

// The rest plays the game, and checks the outcome.

// Every position of every frame.
struct Trail {
    ww_vec3 positions[LastFrame * (1 + ChaserCount)];
    size_t count;
};

static int isInFurniture(ww_vec3 at) {
    for (const struct Furniture* piece = furniture; piece < furniture + FurnitureCount; ++piece)
        if (at.x > piece->min.x && at.x < piece->max.x && at.z > piece->min.z && at.z < piece->max.z)
            return 1;
    return 0;
}

static int areSame(const struct Trail* one, const struct Trail* other) {
    for (size_t index = 0; index < one->count; ++index) {
        const ww_vec3 a = one->positions[index];
        const ww_vec3 b = other->positions[index];
        if (a.x != b.x || a.y != b.y || a.z != b.z)
            return 0;
    }
    return one->count == other->count;
}

// Plays until the frame `end`, or until only the player is left. Returns the frame at which it stopped.
static int play(struct Game* game, int frame, int end, struct Trail* trail) {
    for (; frame < end && game->agentCount != 1; ++frame) {
        if (!update(game, frame))
            return 0;
        for (size_t index = 0; index < game->agentCount; ++index) {
            if (isInFurniture(game->positions[index]))
                return fail("an agent walked into the furniture");
            trail->positions[trail->count++] = game->positions[index];
        }
    }
    return frame;
}

static int furnish(struct Game* game) {
    double before, after;
    if (!routeLength(game, den, playerStart, &before) || !placeFurniture(game) ||
        !routeLength(game, den, playerStart, &after))
        return 0;
    printf("The furniture lengthens the way from %.2f m to %.2f m.\n", before, after);
    return after > before || fail("the furniture is not in the way");
}

static int run(const char* file, struct Game* game, struct Game* loaded, ww_save** saved) {
    static struct Trail opening, original, replayed;
    if (!openGame(game, file) || !furnish(game) || !addAgents(game) || !play(game, 0, SaveFrame, &opening))
        return 0;
    *saved = ww_save_new(game->world, game->crowd);
    const int end = *saved ? play(game, SaveFrame, LastFrame, &original) : 0;
    if (!end)
        return 0;
    if (game->agentCount != 1)
        return fail("some chasers never reached the player");
    const ww_vec3 player = game->positions[0];
    printf("All %d chasers reached the player by frame %d, at (%.2f, %.2f).\n", ChaserCount, end, player.x, player.z);

    // This one starts with an empty hall. The furniture and the agents come from the save.
    if (!openGame(loaded, file) || !load(loaded, ww_save_bytes(*saved), ww_save_size(*saved)) ||
        !play(loaded, SaveFrame, LastFrame, &replayed))
        return 0;
    if (!areSame(&replayed, &original))
        return fail("the loaded game ran on differently");
    printf("The loaded game ran on identically, through %zu positions.\n", replayed.count);
    return 1;
}

int main(int argc, char** argv) {
    struct Game game = {0}, loaded = {0};
    ww_save* saved = NULL;
    const int succeeded = argc == 2 ? run(argv[1], &game, &loaded, &saved) : fail("usage: game-c hall.wwnav");
    if (!succeeded)
        fprintf(stderr, "%s\n", ownError ? ownError : ww_last_error());
    ww_save_free(saved);
    closeGame(&loaded);
    closeGame(&game);
    return succeeded ? 0 : 1;
}
