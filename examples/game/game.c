// A small game loop. It asks the planner for a path, then adds a hero to the map's crowd and runs until the hero
// reaches the goal.
#include <waywright/waywright.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { FramesPerSecond = 60, MaxFrames = 600 * FramesPerSecond };

static int heroHasArrived(const ww_crowd* crowd) {
    ww_agent agent;
    // A real game draws each agent here, at agent.world.
    for (size_t index = 0; index < ww_crowd_agent_count(crowd); ++index)
        if (ww_crowd_agent(crowd, index, &agent) && strcmp(agent.id, "hero") == 0)
            return agent.state == WW_AGENT_ARRIVED;
    return 0;
}

// Runs the game loop. Returns an error message, or null on success.
static const char* play(ww_planner* planner, ww_crowd* crowd, const ww_query* query) {
    uint64_t ticket = ww_planner_submit(planner, query, 0);
    for (int frame = 0; frame < MaxFrames; ++frame) {
        const ww_path* path = NULL;
        ww_reason reason;
        if (!ww_planner_update(planner, 500) || (ticket && !ww_planner_poll(planner, ticket, &path, NULL)))
            return ww_last_error();
        if (path && ww_path_reason(path, &reason))
            return reason.message;
        if (path) {
            printf("route of length %.3f in %zu legs\n", ww_path_length(path), ww_path_leg_count(path));
            ww_planner_cancel(planner, ticket);
            ticket = 0;
            if (!ww_crowd_add_agent(crowd, "hero", NULL, &query->from, &query->to))
                return ww_last_error();
        }
        ww_crowd_advance(crowd, 1.0 / FramesPerSecond);
        if (heroHasArrived(crowd)) {
            printf("the hero arrived in frame %d\n", frame);
            return NULL;
        }
    }
    return "the hero did not arrive";
}

int main(int argc, char** argv) {
    if (argc != 6) {
        fputs("usage: game-c LEVEL.wwnav FROM_X FROM_Y TO_X TO_Y\n", stderr);
        return 1;
    }
    const ww_query query = {.size = sizeof(ww_query),
                            .from = {.at = {strtod(argv[2], NULL), strtod(argv[3], NULL)}},
                            .to = {.at = {strtod(argv[4], NULL), strtod(argv[5], NULL)}}};
    ww_world* level = ww_world_load(argv[1]);
    ww_planner* planner = level ? ww_planner_new(level, 0) : NULL;
    ww_crowd* crowd = planner ? ww_crowd_new(level, WW_SOLVER_MESH) : NULL;
    const char* failure = crowd ? play(planner, crowd, &query) : ww_last_error();
    if (failure)
        fprintf(stderr, "%s\n", failure);
    ww_crowd_free(crowd);
    ww_planner_free(planner);
    ww_world_free(level);
    return failure != NULL;
}
