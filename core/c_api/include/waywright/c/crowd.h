#pragma once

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

// Crowds. A new one has the map's agents, spawners, obstacles and settings. `solver` is one of WW_SOLVER_*.
// WW_SOLVER_SAVED is the one that the map names, or else the mesh solver if it has portals and the grid solver if not.

WW_API ww_crowd* ww_crowd_new(const ww_world* world, int32_t solver);
WW_API void ww_crowd_free(ww_crowd* crowd);
WW_API int32_t ww_crowd_advance(ww_crowd* crowd, double seconds);
/// The type and the goal may be null.
WW_API int32_t ww_crowd_add_agent(ww_crowd* crowd, const char* id, const char* type, const ww_place* start,
                                  const ww_place* goal);
WW_API int32_t ww_crowd_remove_agent(ww_crowd* crowd, const char* id);
/// With a null goal, the agent stays where it is.
WW_API int32_t ww_crowd_set_goal(ww_crowd* crowd, const char* id, const ww_place* goal);
/// Sends the agent to anywhere in the area of the marker with this id.
WW_API int32_t ww_crowd_set_goal_area(ww_crowd* crowd, const char* id, const char* marker);
/// Sets the agent's own top speed. With 0, it has its type's again. Only the mesh solver has speeds.
WW_API int32_t ww_crowd_set_speed(ww_crowd* crowd, const char* id, double speed);
/// Where two agents are in each other's way, the one with the lower priority gives way. The default is 0.
WW_API int32_t ww_crowd_set_priority(ww_crowd* crowd, const char* id, double priority);
/// The agent has arrived once the way to its goal is this short. The default is 0.
WW_API int32_t ww_crowd_set_arrival_distance(ww_crowd* crowd, const char* id, double distance);
/// Adds or moves a disc that agents avoid. They never enter a hard one, but may enter a soft one, such as a player.
WW_API int32_t ww_crowd_set_obstacle(ww_crowd* crowd, const char* id, const ww_place* place, double radius,
                                     int32_t is_hard);
WW_API int32_t ww_crowd_remove_obstacle(ww_crowd* crowd, const char* id);
/// Gives the crowd the world's current state. Call it after each change to the world.
WW_API int32_t ww_crowd_set_world(ww_crowd* crowd, const ww_world* world);
WW_API size_t ww_crowd_agent_count(const ww_crowd* crowd);
WW_API int32_t ww_crowd_agent(const ww_crowd* crowd, size_t index, ww_agent* agent);
WW_API int32_t ww_crowd_all_arrived(const ww_crowd* crowd);

#ifdef __cplusplus
}
#endif
// NOLINTEND(modernize-*,readability-identifier-naming)
