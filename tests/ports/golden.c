// A long run over the C API that prints a hash of the bits of each part's results. Every platform must print the same.
// Golden.cs does the same run through the C# binding, so change the two together.
//
// usage: golden harbour-town.wwnav [SAVE_TO_WRITE [SAVE_TO_LOAD]]

// NOLINTBEGIN(modernize-*,clang-analyzer-security.insecureAPI.*): this is C.
#include <waywright/waywright.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define MUST(call) must((call) != 0, __LINE__)

enum { Capacity = 8192, Corners = 2 };

static const char* const types[] = {"pedestrian", "cyclist", "car", "swimmer", "boat", "climber"};
static const char* const terrains[] = {"wall", "street", "wall", "shallow-water", "ground"};

static const char* mapFile;
static ww_world* world;
static ww_navigator* navigator;
static uint64_t hash;
static uint64_t seed;

static void must(int holds, int line) {
    if (!holds) {
        fprintf(stderr, "golden.c:%d: %s\n", line, ww_last_error());
        exit(1);
    }
}

static void mix(uint64_t bits) {
    hash = (hash ^ bits) * 0x9e3779b97f4a7c15U;
    hash ^= hash >> 29U;
}

static void mixReal(double value) {
    uint64_t bits = 0;
    memcpy(&bits, &value, sizeof bits);
    mix(bits);
}

static void mixText(const char* text) {
    while (*text)
        mix((unsigned char)*text++);
}

static void mixVector(ww_vec3 vector) {
    mixReal(vector.x);
    mixReal(vector.y);
    mixReal(vector.z);
}

/// Call this at most once in an expression, since compilers evaluate arguments in different orders.
static double randomBelow(double limit) {
    seed = seed * 6364136223846793005U + 1442695040888963407U;
    return (double)(seed >> 40U) / 16777216 * limit;
}

static ww_vec3 randomStep(double size) {
    const double x = randomBelow(2 * size) - size;
    const ww_vec3 step = {x, 0, randomBelow(2 * size) - size};
    return step;
}

/// The place names the world surface by a constant, since an edit may move the library's own strings.
static ww_place randomOutdoors(const char* type) {
    const ww_traveller who = {.agent = type};
    ww_ground ground;
    do
        MUST(ww_random_ground(navigator, world, &who, (uint64_t)randomBelow(16777216), 0, &ground));
    while (strcmp(ground.place.surface, "world") != 0);
    ground.place.surface = "world";
    return ground.place;
}

static void begin(void) {
    ww_world_free(world);
    MUST(world = ww_world_load(mapFile));
    MUST(ww_world_set_axes(world, WW_AXES_Y_UP, 0));
    hash = seed = 1;
}

static void report(const char* part) {
    printf("%s %08x%08x\n", part, (unsigned)(hash >> 32U), (unsigned)hash);
}

static void mixPath(const ww_path* path, double time) {
    static ww_vec3 points[Capacity];
    MUST(path);
    mix((uint64_t)ww_path_status(path));
    mixReal(ww_path_cost(path));
    mixReal(ww_path_ground_length(path));
    const size_t count = ww_path_points(path, world, time, points, NULL, Capacity);
    for (size_t index = 0; index < count; ++index)
        mixVector(points[index]);
    ww_leg leg;
    for (size_t index = 0; ww_path_leg(path, index, &leg); ++index) {
        mixText(leg.portal);
        for (size_t section = 0; section < leg.section_count; ++section)
            mixReal(leg.left[section].x - leg.right[section].y);
    }
    ww_reason reason;
    if (ww_path_reason(path, &reason))
        mixText(reason.message);
}

static ww_query randomQuery(int number) {
    ww_query query = {.size = sizeof query, .mode = number % 4, .time = number * 0.375, .corridor_width = 2};
    query.who.agent = types[number % 7 % 6];
    ww_ground ground;
    MUST(ww_random_ground(navigator, world, &query.who, (uint64_t)randomBelow(16777216), 0, &ground));
    query.from = ground.place;
    MUST(ww_random_ground(navigator, world, &query.who, (uint64_t)randomBelow(16777216), 0, &ground));
    query.to = ground.place;
    return query;
}

static void runPaths(void) {
    begin();
    const ww_terrain_cost costs[] = {{"footpath", 4}, {"street", INFINITY}};
    const ww_toll toll = {.at = {60, 35}, .radius = 6, .cost = 20};
    for (int number = 0; number < 280; ++number) {
        ww_query query = randomQuery(number);
        query.costs = costs;
        query.cost_count = number % 5 == 0 ? (size_t)(number % 3) : 0;
        query.tolls = &toll;
        query.toll_count = number % 9 == 0 ? 1 : 0;
        mixPath(ww_find_path(navigator, world, &query), query.time);
    }
    report("paths");
}

static void runOtherQueries(void) {
    static ww_wall walls[Capacity];
    begin();
    for (int number = 0; number < 60; ++number) {
        ww_query query = randomQuery(number);
        query.mode = WW_MODE_FAST;
        const ww_reach* const reach = ww_find_reach(navigator, world, &query, 8);
        ww_reached_area area;
        MUST(reach);
        for (size_t index = 0; ww_reach_area(reach, index, &area); ++index)
            mixReal(area.costs[0] + area.corners[0].x);
        mixPath(ww_find_flee_path(navigator, world, &query, 8), query.time);
        ww_hit hit;
        MUST(ww_sweep(navigator, world, &query.who, &query.from, &query.to, query.time, &hit));
        mixVector(hit.point);
        mixVector(hit.normal);
        ww_slide_end end;
        MUST(ww_slide(navigator, world, &query.who, &query.from, &query.to, query.time, &end));
        mixReal(end.place.at.x);
        ww_ground ground;
        MUST(ww_nearest_ground(navigator, world, &query.who, randomStep(120), INFINITY, query.time, &ground));
        mixVector(ground.point);
        const size_t count = ww_walls_near(navigator, world, &query.who, &query.from, 4, 0, walls, Capacity);
        for (size_t index = 0; index < count; ++index)
            mixVector(walls[index].a);
        // The number of slices is part of what must be the same.
        const ww_path* path = NULL;
        for (MUST(ww_begin_path(navigator, world, &query)); !path; mix(1))
            MUST(ww_continue_path(navigator, 200, &path));
        mixPath(path, query.time);
    }
    report("queries");
}

/// Adds a slanted square with one of ten ids, or moves or removes it if it is there.
static void editShape(int number) {
    const char id[] = {'s', (char)('0' + number % 10), 0};
    const ww_point at = randomOutdoors(NULL).at;
    const ww_vec3 arm = randomStep(2);
    const ww_point corners[] = {{at.x + arm.x, at.y + arm.z},
                                {at.x - arm.z, at.y + arm.x},
                                {at.x - arm.x, at.y - arm.z},
                                {at.x + arm.z, at.y - arm.x}};
    if (number / 10 % 3 == 0)
        MUST(ww_world_add_shape(world, NULL, id, terrains[number % 5], corners, 4));
    else if (number / 10 % 3 == 1)
        MUST(ww_world_move_shape(world, NULL, id, corners, 4));
    else
        MUST(ww_world_remove_shape(world, NULL, id));
}

static void runEdits(void) {
    static ww_triangle triangles[16 * Capacity];
    begin();
    MUST(ww_world_place_copy(world, world, "cottage", NULL, (ww_point){70, 66}, 33, 0));
    MUST(ww_world_set_locks(world, "inn-door", types, 1));
    for (int number = 0; number < 50; ++number) {
        editShape(number);
        const int32_t left = (int32_t)randomBelow(110);
        const int32_t top = (int32_t)randomBelow(70);
        MUST(ww_world_paint(world, NULL, left, top, left + 3, top + 2, terrains[number % 5]));
        MUST(ww_world_set_pose(world, "ferry", (ww_point){40, 66}, randomBelow(360), 0));
        if (number == 30)
            MUST(ww_world_settle(world));
        const ww_query query = randomQuery(number);
        mixPath(ww_find_path(navigator, world, &query), query.time);
    }
    const size_t count =
        ww_world_triangles(world, NULL, NULL, NULL, 0, triangles, sizeof triangles / sizeof *triangles);
    MUST(count > 0 && count <= sizeof triangles / sizeof *triangles);
    for (size_t index = 0; index < count; ++index)
        mixVector(triangles[index].corners[0]);
    report("edits");
}

static void step(ww_crowd* crowd) {
    static ww_vec3 positions[Capacity];
    static ww_vec3 velocities[Capacity];
    static ww_vec3 headings[Capacity];
    static ww_vec3 corners[Capacity * Corners];
    static uint32_t cornerCounts[Capacity];
    static int32_t states[Capacity];
    static ww_event events[Capacity];
    const ww_agent_arrays arrays = {.size = sizeof arrays,
                                    .capacity = Capacity,
                                    .positions = positions,
                                    .velocities = velocities,
                                    .headings = headings,
                                    .states = states,
                                    .corners = corners,
                                    .corner_counts = cornerCounts,
                                    .corners_per_agent = Corners};
    MUST(ww_crowd_advance(crowd, 0.1));
    for (size_t index = 0, count = ww_crowd_read_agents(crowd, &arrays); index < count; ++index) {
        mixVector(positions[index]);
        mixVector(velocities[index]);
        mixVector(headings[index]);
        mix((uint64_t)states[index]);
        for (size_t corner = 0; corner < cornerCounts[index]; ++corner)
            mixVector(corners[index * Corners + corner]);
    }
    for (size_t index = 0, count = ww_crowd_events(crowd, events, Capacity); index < count; ++index)
        mix(events[index].agent * 8 + (uint64_t)events[index].kind);
}

/// Half of the agents share a goal, so that they crowd. One that has no room at its start is left out.
static ww_crowd* newCrowd(int32_t solver) {
    ww_crowd* const crowd = ww_crowd_new(world, solver);
    const ww_place square = {.at = {56.5, 33.5}};
    for (int number = 0; number < 60; ++number) {
        const char* const type = types[number % 5 == 0 ? number % 6 : 0];
        const ww_place start = randomOutdoors(type);
        const ww_place goal = number % 2 == 0 ? randomOutdoors(type) : square;
        const ww_agent_handle agent = ww_agent_add(crowd, NULL, type, &start, NULL);
        MUST(!agent || ww_agent_set_goal(crowd, agent, &goal));
    }
    MUST(ww_crowd_agent_count(crowd) > 50);
    return crowd;
}

static void runSolver(const char* name, int32_t solver) {
    begin();
    ww_crowd* const crowd = newCrowd(solver);
    for (int frame = 0; frame < 600; ++frame)
        step(crowd);
    ww_crowd_free(crowd);
    report(name);
}

/// Drives one agent by velocity, moves another as a game's controller would, and edits the ground under the rest.
static void play(ww_crowd* crowd, int firstFrame, int endFrame) {
    const ww_agent_handle player = ww_crowd_find_agent(crowd, "baker");
    const ww_agent_handle puppet = ww_crowd_find_agent(crowd, "docker");
    seed = (uint64_t)firstFrame;
    for (int frame = firstFrame; frame < endFrame; ++frame) {
        const ww_vec3 velocity = randomStep(1.5);
        if (frame % 20 == 0) {
            MUST(ww_agent_request_velocity(crowd, player, &velocity));
            editShape(frame / 20);
            MUST(ww_crowd_set_world(crowd, world));
        }
        if (frame % 50 == 25)
            MUST(ww_agent_push(crowd, player, &velocity, 0.5));
        ww_vec3 at;
        ww_vec3 wish;
        const ww_agent_arrays own = {.size = sizeof own, .capacity = 1, .positions = &at, .velocities = &wish};
        ww_place moved;
        MUST(ww_agent_read(crowd, puppet, &own));
        MUST(ww_world_to_place(world, (ww_vec3){at.x + wish.x / 16, at.y, at.z + wish.z / 16}, 0, &moved));
        MUST(ww_agent_set_position(crowd, puppet, &moved));
        step(crowd);
    }
}

static void runGame(const char* saveToWrite, const char* saveToLoad) {
    static char bytes[1U << 24U];
    begin();
    ww_crowd* crowd = newCrowd(WW_SOLVER_MESH);
    const ww_agent_params params = {.size = sizeof params, .speed = 2, .radius = 0.25, .is_moved_by_game = 1};
    MUST(ww_agent_set_params(crowd, ww_crowd_find_agent(crowd, "docker"), &params));
    const ww_behaviour chase = {.kind = WW_BEHAVIOUR_FOLLOW, .leader = "baker"};
    for (int number = 0; number < 10; ++number) {
        const ww_place start = randomOutdoors(NULL);
        const ww_agent_handle agent = ww_agent_add(crowd, NULL, NULL, &start, NULL);
        MUST(!agent || ww_agent_set_behaviour(crowd, agent, &chase));
    }
    play(crowd, 0, 300);
    report("game");

    ww_save* const save = ww_save_new(world, crowd);
    size_t size = ww_save_size(save);
    MUST(size > 0 && size < sizeof bytes);
    memcpy(bytes, ww_save_bytes(save), size);
    ww_save_free(save);
    hash = 1;
    for (size_t index = 0; index < size; ++index)
        mix((unsigned char)bytes[index]);
    report("save");
    FILE* file = saveToWrite ? fopen(saveToWrite, "wb") : NULL;
    MUST(!saveToWrite || (file && fwrite(bytes, 1, size, file) == size && fclose(file) == 0));

    hash = 1;
    play(crowd, 300, 500);
    const uint64_t unbroken = hash;
    ww_crowd_free(crowd);
    if (saveToLoad) {
        MUST(file = fopen(saveToLoad, "rb"));
        size = fread(bytes, 1, sizeof bytes, file);
        fclose(file);
    }
    begin();
    crowd = ww_crowd_new(world, WW_SOLVER_MESH);
    MUST(ww_save_load(bytes, size, world, crowd));
    play(crowd, 300, 500);
    ww_crowd_free(crowd);
    report("loaded");
    if (hash != unbroken) {
        fputs("The loaded game ran on differently from the one that was saved.\n", stderr);
        exit(1);
    }
}

int main(int count, char** arguments) {
    if (count < 2) {
        fputs("usage: golden harbour-town.wwnav [SAVE_TO_WRITE [SAVE_TO_LOAD]]\n", stderr);
        return 2;
    }
    mapFile = arguments[1];
    navigator = ww_navigator_new();
    runPaths();
    runOtherQueries();
    runEdits();
    runSolver("paper", WW_SOLVER_PAPER);
    runSolver("grid", WW_SOLVER_GRID);
    runSolver("mesh", WW_SOLVER_MESH);
    runGame(count > 2 ? arguments[2] : NULL, count > 3 ? arguments[3] : NULL);
    ww_navigator_free(navigator);
    ww_world_free(world);
    return 0;
}
// NOLINTEND(modernize-*,clang-analyzer-security.insecureAPI.*)
