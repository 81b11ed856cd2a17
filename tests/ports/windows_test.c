// Checks what is peculiar to the Windows library: file names, and its own copies of the threads and C++ libraries.
// Run it in a folder that holds the harbour town as 港町 é.wwnav.

// NOLINTBEGIN(modernize-*): this is C.
#include <waywright/waywright.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <windows.h>

static volatile LONG blocks;
static int failures;

static void expect(int holds, const char* what) {
    if (!holds)
        fprintf(stderr, "failure %d: %s (%s)\n", ++failures, what, ww_last_error());
}

static void* allocate(void* user, size_t size) {
    InterlockedIncrement(user);
    return malloc(size);
}

static void release(void* user, void* memory) {
    InterlockedDecrement(user);
    free(memory);
}

int main(void) {
    const ww_allocator allocator = {(void*)&blocks, allocate, release};
    expect(ww_set_allocator(&allocator), "it takes an allocator");
    expect(!ww_world_load("ほか.wwnav") && strstr(ww_last_error(), "ほか.wwnav"), "it names a missing file in UTF-8");
    expect(!ww_world_load("caf\xe9.wwnav") && strstr(ww_last_error(), "not UTF-8"), "it refuses a name in Latin-1");
    ww_world* const world = ww_world_load("港町 é.wwnav");
    expect(world && blocks > 0, "it loads a file with a UTF-8 name into the allocator's memory");

    ww_planner* const planner = ww_planner_new(world, 2);
    const ww_query query = {.size = sizeof query, .from.at = {34, 41}, .to.at = {102, 27}};
    const uint64_t ticket = ww_planner_submit(planner, &query, 0);
    const ww_path* path = NULL;
    for (int wait = 0; wait < 20000 && ww_planner_poll(planner, ticket, &path, NULL) && !path; ++wait) {
        Sleep(1);
        ww_planner_update(planner, 0);
    }
    expect(ww_path_status(path) == WW_PATH_FOUND, "a planner's threads find a path");
    ww_planner_free(planner);
    ww_world_free(world);
    expect(blocks == 0, "it gives all memory back");
    return failures == 0 ? 0 : 1;
}
// NOLINTEND(modernize-*)
