#pragma once

#include <waywright/c/host.h>
#include <waywright/c/world.h>

// NOLINTBEGIN(modernize-*,readability-identifier-naming): this is C.
#ifdef __cplusplus
extern "C" {
#endif

typedef struct ww_crowd ww_crowd;

enum { WW_AGENT_IDLE, WW_AGENT_MOVING, WW_AGENT_WAITING, WW_AGENT_STUCK, WW_AGENT_CUT_OFF, WW_AGENT_ARRIVED };
enum { WW_SOLVER_SAVED = -1, WW_SOLVER_PAPER, WW_SOLVER_GRID, WW_SOLVER_MESH };

typedef struct ww_agent {
    const char* id;
    ww_place place;     ///< Its position on its surface. Inside a portal, this is where it entered.
    double world[3];    ///< Its x, y and height in the world, for drawing. This moves through portals too.
    ww_point heading;   ///< A unit vector in world coordinates.
    const char* portal; ///< The portal that it is passing through, or empty.
    double radius;
    int32_t state; ///< One of WW_AGENT_*.
} ww_agent;

/// A move costs `distance_weight` * distance + `density_weight` * density. Start from ww_crowd_map_settings().
typedef struct ww_crowd_settings {
    size_t size;     ///< Set it to sizeof(ww_crowd_settings), so that later versions can add fields.
    int32_t solver;  ///< One of WW_SOLVER_*.
    int32_t threads; ///< The most that it uses, the caller's included. With 0 or 1 it starts none.
    double distance_weight;
    double density_weight;
    double density_radius; ///< In cells.
    double step_seconds;   ///< 0 for the solver's default.
    uint64_t seed;
    int32_t moves;        ///< The neighbours of a cell on the grid: 4 or 8.
    int32_t starts_empty; ///< Leaves out the map's agents, spawners and obstacles.
    /// If set, it does the parallel work, and `threads` is ignored. Only ww_crowd_new_with_settings() reads it.
    const ww_job_system* jobs;
} ww_crowd_settings;

typedef struct ww_obstacle {
    const char* id;
    ww_place place;
    ww_vec3 position; ///< In the engine's frame.
    double radius;
    int32_t is_hard;
} ww_obstacle;

/// The simulated time.
typedef struct ww_clock {
    double seconds; ///< It includes the finished part of the current step. Pass it to queries as their `time`.
    double step_seconds;
    double step_fraction;
    int64_t steps;
} ww_clock;

// Crowds. A new one has the map's agents, spawners, obstacles and settings. `solver` is one of WW_SOLVER_*.
// WW_SOLVER_SAVED is the one that the map names, or else the mesh solver if it has portals and the grid solver if not.

WW_API ww_crowd* ww_crowd_new(const ww_world* world, int32_t solver);
/// Gets the settings that ww_crowd_new() would use. `settings->size` must be set.
WW_API int32_t ww_crowd_map_settings(const ww_world* world, int32_t solver, ww_crowd_settings* settings);
WW_API ww_crowd* ww_crowd_new_with_settings(const ww_world* world, const ww_crowd_settings* settings);
WW_API void ww_crowd_free(ww_crowd* crowd);
WW_API int32_t ww_crowd_advance(ww_crowd* crowd, double seconds);
WW_API int32_t ww_crowd_clock(const ww_crowd* crowd, ww_clock* clock);
/// `settings->size` must be set.
WW_API int32_t ww_crowd_get_settings(const ww_crowd* crowd, ww_crowd_settings* settings);
/// The solver and the seed cannot change, and a crowd keeps the threads that it started with.
WW_API int32_t ww_crowd_set_settings(ww_crowd* crowd, const ww_crowd_settings* settings);
/// Closes a portal to all agents of this crowd, or opens it again.
WW_API int32_t ww_crowd_set_portal_locked(ww_crowd* crowd, const char* portal, int32_t is_locked);
/// An agent stays inside a manual portal until ww_agent_finish_portal(). It needs the mesh solver.
WW_API int32_t ww_crowd_set_portal_manual(ww_crowd* crowd, const char* portal, int32_t is_manual);
/// These three name agents by id; agents.h has much more, by handle. The type and the goal may be null.
WW_API int32_t ww_crowd_add_agent(ww_crowd* crowd, const char* id, const char* type, const ww_place* start,
                                  const ww_place* goal);
WW_API int32_t ww_crowd_remove_agent(ww_crowd* crowd, const char* id);
/// With a null goal, the agent stays where it is.
WW_API int32_t ww_crowd_set_goal(ww_crowd* crowd, const char* id, const ww_place* goal);
/// Adds or moves a disc that agents avoid. They never enter a hard one, but may enter a soft one, such as a player.
WW_API int32_t ww_crowd_set_obstacle(ww_crowd* crowd, const char* id, const ww_place* place, double radius,
                                     int32_t is_hard);
WW_API int32_t ww_crowd_remove_obstacle(ww_crowd* crowd, const char* id);
WW_API size_t ww_crowd_obstacle_count(const ww_crowd* crowd);
WW_API int32_t ww_crowd_obstacle(const ww_crowd* crowd, size_t index, ww_obstacle* obstacle);
/// Gives the crowd the world's current state. Call it after each change to the world.
WW_API int32_t ww_crowd_set_world(ww_crowd* crowd, const ww_world* world);
WW_API size_t ww_crowd_agent_count(const ww_crowd* crowd);
WW_API int32_t ww_crowd_agent(const ww_crowd* crowd, size_t index, ww_agent* agent);
WW_API int32_t ww_crowd_all_arrived(const ww_crowd* crowd);

#ifdef __cplusplus
}
#endif
// NOLINTEND(modernize-*,readability-identifier-naming)
