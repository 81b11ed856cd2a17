#pragma once

// The C API of Waywright's runtime, for C and for languages that call C.
//
// Strings are UTF-8, and a null id is the same as an empty one. Lengths are in map units, with x to the right and y
// down, and times are in seconds. A function that fails returns 0 or null, and ww_last_error() says why. One thread at
// a time may change an object, and any number may query a world that is not being changed. A pointer that a function
// returns is valid until its owner is next changed or freed. Freeing null does nothing.

// NOLINTBEGIN(modernize-*,readability-identifier-naming): this is C.
#include <stddef.h>
#include <stdint.h>

#if defined(_WIN32) && defined(waywright_c_EXPORTS)
#define WW_API __declspec(dllexport)
#elif defined(_WIN32)
#define WW_API __declspec(dllimport)
#elif defined(__GNUC__)
#define WW_API __attribute__((visibility("default")))
#else
#define WW_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

typedef struct ww_world ww_world;
typedef struct ww_navigator ww_navigator;
typedef struct ww_path ww_path;
typedef struct ww_reach ww_reach;
typedef struct ww_planner ww_planner;
typedef struct ww_crowd ww_crowd;
typedef struct ww_data ww_data;

typedef struct ww_point {
    double x;
    double y;
} ww_point;

/// A position. With a `surface` id, `at` is in that surface's coordinates. Without one, it is in world coordinates: at
/// ground level or, if `has_z` is set, on the highest surface at or below `z` plus the map's step height.
typedef struct ww_place {
    const char* surface;
    ww_point at;
    double z;
    int32_t has_z;
} ww_place;

/// The query filter: an agent's or agent type's id (null for the default), and a radius if `has_radius` is set.
typedef struct ww_traveller {
    const char* agent;
    double radius;
    int32_t has_radius;
} ww_traveller;

/// Overrides the cost of a terrain, like dtQueryFilter::setAreaCost(). It cannot open a terrain to the agent.
typedef struct ww_terrain_cost {
    const char* terrain;
    double cost; ///< Per unit of length, above 0 and at most 1e9. INFINITY makes the terrain a wall.
} ww_terrain_cost;

/// A cost penalty for entering a circle. It steers the search, and is left out of the path's cost.
typedef struct ww_toll {
    const char* surface; ///< Null for the world surface.
    ww_point at;
    double radius;
    double cost;
} ww_toll;

enum { WW_MODE_FAST, WW_MODE_SHORTEST, WW_MODE_GRID, WW_MODE_EXISTS };
enum { WW_PATH_FOUND, WW_PATH_PARTIAL, WW_PATH_UNREACHABLE, WW_PATH_INVALID };
enum { WW_AGENT_IDLE, WW_AGENT_MOVING, WW_AGENT_WAITING, WW_AGENT_STUCK, WW_AGENT_CUT_OFF, WW_AGENT_ARRIVED };
enum { WW_SOLVER_SAVED = -1, WW_SOLVER_PAPER, WW_SOLVER_GRID, WW_SOLVER_MESH };
enum { WW_PROPERTY_BOOL, WW_PROPERTY_INT, WW_PROPERTY_FLOAT, WW_PROPERTY_STRING, WW_PROPERTY_JSON };

/// A path query. Zero is the default of every field except `size`, so start from a zeroed struct.
///
/// Later versions add fields only at the end. The library takes the fields that an older program lacks as zero. It
/// accepts the larger struct of a newer program too, unless that sets a field which the library does not know.
typedef struct ww_query {
    size_t size; ///< Set it to sizeof(ww_query), so that later versions can add fields.
    ww_place from;
    ww_place to;
    ww_traveller who;
    int32_t mode;             ///< One of WW_MODE_*.
    int32_t wait_for_portals; ///< Treats a portal as open if an object's motion will open it.
    double snap;              ///< How far the start may be moved if the agent does not fit there.
    double time;              ///< The time at which moving objects are posed.
    double corridor_width;    ///< The maximum width of the corridor, or 0 for no corridor.
    const char* const* lock;  ///< Ids of portals, lots and objects to close for this query only.
    size_t lock_count;
    const ww_terrain_cost* costs; ///< They apply after any that ww_navigator_set_costs() gave.
    size_t cost_count;
    const ww_toll* tolls;
    size_t toll_count;
    /// If there are `goals` or a `goal_tag`, `to` is ignored, and the path leads to the goal that is cheapest to reach.
    const ww_place* goals;
    size_t goal_count;
    const char* goal_tag; ///< Adds each marker with this tag to the goals.
} ww_query;

/// The part of a path between two portals (off-mesh links), in its surface's coordinates.
typedef struct ww_leg {
    const char* surface;
    const ww_point* points;
    const double* heights; ///< One for each point, above the surface's elevation.
    size_t point_count;
    const ww_point* left; ///< The corridor. left[i] and right[i] are the ends of a cross-section.
    const ww_point* right;
    size_t section_count;
    const char* portal; ///< The portal taken at the leg's end. Empty on the last leg.
    const char* animation;
} ww_leg;

/// Why a path is partial or invalid.
typedef struct ww_reason {
    const char* kind; ///< The name that JSON output uses, such as "too-narrow".
    const char* message;
    const char* portal;
    ww_place place;
    double max_radius; ///< For "too-narrow", the largest radius that reaches the goal.
} ww_reason;

/// A convex piece of the ground that an agent's centre can reach, in its surface's coordinates.
typedef struct ww_reached_area {
    const char* surface;
    const ww_point* corners;
    const double* costs; ///< The cost of reaching each corner.
    size_t corner_count;
} ww_reached_area;

/// One of a query's goals, and the cost of reaching it.
typedef struct ww_goal {
    size_t index;       ///< An index into the query's `goals`, unless `marker` is set.
    const char* marker; ///< The id of the marker, if `goal_tag` supplied the goal. Otherwise empty.
    double cost;
} ww_goal;

/// Where ww_slide() leaves an agent.
typedef struct ww_slide_end {
    ww_place place;  ///< Its position on its surface. Start the next slide from here.
    double world[3]; ///< Its x, y and height in the world.
    ww_point normal; ///< Points away from the wall that stopped it, in world coordinates. Zero if none did.
    int32_t blocked; ///< Whether it ends short of the target.
    int32_t fits;    ///< 0 if the agent has no room at or near the start, where it then stays.
} ww_slide_end;

typedef struct ww_agent {
    const char* id;
    ww_place place;     ///< Its position on its surface. Inside a portal, this is where it entered.
    double world[3];    ///< Its x, y and height in the world, for drawing. This moves through portals too.
    ww_point heading;   ///< A unit vector in world coordinates.
    const char* portal; ///< The portal that it is passing through, or empty.
    double radius;
    int32_t state; ///< One of WW_AGENT_*.
} ww_agent;

/// A map point p is at origin + scale * p in the file that the map was imported from. Both are x, y and height.
typedef struct ww_frame {
    double origin[3];
    double scale[3];
} ww_frame;

typedef struct ww_marker {
    const char* id;
    const char* name;     ///< The id, if the marker has no name.
    ww_place place;       ///< Can be used as the start or the goal of a query.
    double world[3];      ///< x, y and height.
    const ww_point* area; ///< The corners as offsets from `place`, along its surface's axes.
    size_t area_count;    ///< 0 for a point.
    const ww_data* data;
} ww_marker;

typedef struct ww_property {
    const char* name;
    const char* text; ///< A string's value, or the JSON of a list or an object. Otherwise empty.
    int64_t integer;  ///< An int's value, or 0 or 1 for a bool.
    double number;    ///< The value of a float, an int or a bool.
    int32_t type;     ///< One of WW_PROPERTY_*.
} ww_property;

WW_API const char* ww_version(void);
/// Returns the message of the last call that failed on this thread.
WW_API const char* ww_last_error(void);

// Worlds, which are loaded from baked .wwnav files

WW_API ww_world* ww_world_load(const char* file);
WW_API ww_world* ww_world_from_bytes(const void* bytes, size_t size);
WW_API void ww_world_free(ww_world* world);
/// Moves an object, in its parent's coordinates. `rotation` is in degrees. It fails for a solid object.
WW_API int32_t ww_world_set_pose(ww_world* world, const char* object, ww_point position, double rotation,
                                 double elevation);
/// Sets the agent types and agents that may not use the portal.
WW_API int32_t ww_world_set_locks(ww_world* world, const char* portal, const char* const* ids, size_t count);
/// Resolves a place to its surface and position there (`local`), and to x, y and height in the world (`in_world`, three
/// doubles). Either output may be null. It fails if the place is off the map.
WW_API int32_t ww_world_locate(const ww_world* world, const ww_place* place, double time, ww_place* local,
                               double* in_world);

/// Gets the conversion from the map's coordinates, which all other calls use. It is the identity with no source file.
WW_API int32_t ww_world_frame(const ww_world* world, ww_frame* frame);
/// These two convert between world coordinates and pixels on the source's art, which may be isometric.
WW_API int32_t ww_world_to_screen(const ww_world* world, ww_point point, ww_point* pixels);
WW_API int32_t ww_world_from_screen(const ww_world* world, ww_point pixels, ww_point* point);

// Markers, indexed from 0. A search returns the number of matches, and writes up to `capacity` of their indices.

WW_API size_t ww_world_marker_count(const ww_world* world);
/// Gets a marker. `time` matters if it is on a moving object.
WW_API int32_t ww_world_marker(const ww_world* world, size_t index, double time, ww_marker* marker);
/// Finds the markers with this name and this tag. An empty name or tag matches all.
WW_API size_t ww_world_find_markers(const ww_world* world, const char* name, const char* tag, size_t* indices,
                                    size_t capacity);
/// Whether a place is in the marker's area or on its border, and on the same storey.
WW_API int32_t ww_world_in_marker(const ww_world* world, size_t index, const ww_place* place, double time);
/// Finds the markers whose areas contain the place.
WW_API size_t ww_world_markers_at(const ww_world* world, const ww_place* place, double time, size_t* indices,
                                  size_t capacity);

// Tags and properties

/// Gets the data of an agent type, surface, portal, agent, spawner, obstacle or marker. An empty id means the map.
WW_API const ww_data* ww_world_data(const ww_world* world, const char* id);
WW_API const ww_data* ww_world_terrain_data(const ww_world* world, const char* terrain);
/// An empty `surface` means the world.
WW_API const ww_data* ww_world_shape_data(const ww_world* world, const char* surface, const char* shape);
WW_API size_t ww_data_tag_count(const ww_data* data);
WW_API const char* ww_data_tag(const ww_data* data, size_t index);
WW_API int32_t ww_data_has_tag(const ww_data* data, const char* tag);
WW_API size_t ww_data_property_count(const ww_data* data);
WW_API int32_t ww_data_property(const ww_data* data, size_t index, ww_property* property);
/// Fails if there is no property by that name.
WW_API int32_t ww_data_find(const ww_data* data, const char* name, ww_property* property);

// Queries. A navigator holds scratch memory, like dtNavMeshQuery: use one per thread. A null `who` is the default type.

WW_API ww_navigator* ww_navigator_new(void);
WW_API void ww_navigator_free(ww_navigator* navigator);
/// Overrides terrain costs in all later queries of this navigator. It copies the list, and an empty one clears them.
/// An unknown terrain or a bad cost makes those queries fail.
WW_API int32_t ww_navigator_set_costs(ww_navigator* navigator, const ww_terrain_cost* costs, size_t count);
/// Finds a path. A partial path is not a failure. The result is valid until this navigator finds another path.
WW_API const ww_path* ww_find_path(ww_navigator* navigator, const ww_world* world, const ww_query* query);
/// Finds a path away from a threat at the query's `to`, for at most `max_cost`. The result is valid as long.
WW_API const ww_path* ww_find_flee_path(ww_navigator* navigator, const ww_world* world, const ww_query* query,
                                        double max_cost);
/// Finds the ground, and those of the query's goals, that the agent can reach for at most `max_cost`. It ignores the
/// query's `to`. The result is valid until this navigator's next ww_find_reach().
WW_API const ww_reach* ww_find_reach(ww_navigator* navigator, const ww_world* world, const ww_query* query,
                                     double max_cost);
/// Finds the nearest point on the place's surface at which the agent fits. Fails if none is within `max_distance`.
WW_API int32_t ww_nearest_point(ww_navigator* navigator, const ww_world* world, const ww_traveller* who,
                                const ww_place* place, double max_distance, ww_point* point);
/// Sweeps the agent's disc toward a point of the same surface. `fraction` is 1 if nothing is hit. `normal` may be null.
WW_API int32_t ww_raycast(ww_navigator* navigator, const ww_world* world, const ww_traveller* who, const ww_place* from,
                          ww_point to, double* fraction, ww_point* normal);
/// Moves the agent's disc toward `to`, along any wall in its way and across seams, like Detour's moveAlongSurface().
/// `to` may be off the map, and its `z` is ignored.
WW_API int32_t ww_slide(ww_navigator* navigator, const ww_world* world, const ww_traveller* who, const ww_place* from,
                        const ww_place* to, double time, ww_slide_end* end);
WW_API int32_t ww_nearest_wall(ww_navigator* navigator, const ww_world* world, const ww_traveller* who,
                               const ww_place* from, ww_point* point);
/// Picks a random point that the agent can reach without a portal. Fails if the agent does not fit at `from`.
WW_API int32_t ww_random_point(ww_navigator* navigator, const ww_world* world, const ww_traveller* who,
                               const ww_place* from, uint64_t seed, double max_distance, ww_point* point);

WW_API int32_t ww_path_status(const ww_path* path);
/// The 2D length. Like the cost, it ignores heights.
WW_API double ww_path_length(const ww_path* path);
/// The 3D length, which follows the legs' heights.
WW_API double ww_path_ground_length(const ww_path* path);
WW_API double ww_path_cost(const ww_path* path);
WW_API size_t ww_path_leg_count(const ww_path* path);
WW_API int32_t ww_path_leg(const ww_path* path, size_t index, ww_leg* leg);
/// Fails unless the path is partial or invalid.
WW_API int32_t ww_path_reason(const ww_path* path, ww_reason* reason);
/// For a query with `goals` or a `goal_tag`, gets the goal that the path leads to or toward. Fails if it is invalid.
WW_API int32_t ww_path_goal(const ww_path* path, ww_goal* goal);

/// WW_PATH_FOUND, or WW_PATH_INVALID if the agent cannot start.
WW_API int32_t ww_reach_status(const ww_reach* reach);
/// Fails unless the status is invalid.
WW_API int32_t ww_reach_reason(const ww_reach* reach, ww_reason* reason);
WW_API size_t ww_reach_area_count(const ww_reach* reach);
WW_API int32_t ww_reach_area(const ww_reach* reach, size_t index, ww_reached_area* area);
/// The cheapest goal comes first.
WW_API size_t ww_reach_goal_count(const ww_reach* reach);
WW_API int32_t ww_reach_goal(const ww_reach* reach, size_t index, ww_goal* goal);

// A planner finds paths in the background. With 0 threads, it searches only in ww_planner_update(), deterministically.

WW_API ww_planner* ww_planner_new(const ww_world* world, int32_t threads);
WW_API void ww_planner_free(ww_planner* planner);
/// Queues a query and returns its ticket. Higher priorities start first.
WW_API uint64_t ww_planner_submit(ww_planner* planner, const ww_query* query, int32_t priority);
/// Runs a ticket's query again, from a new start unless `from` is null.
WW_API int32_t ww_planner_replan(ww_planner* planner, uint64_t ticket, const ww_place* from, double time);
/// Stops the search and frees the ticket. Also call it when a finished path is no longer needed.
WW_API void ww_planner_cancel(ww_planner* planner, uint64_t ticket);
/// Delivers the paths that are ready. With no threads, it first searches for `budget` steps.
WW_API int32_t ww_planner_update(ww_planner* planner, int64_t budget);
/// Sets `path` to the ticket's latest path, or to null if there is none yet. `is_stale`, which may be null, says
/// whether a change to the world has affected that path. It fails if the query failed.
WW_API int32_t ww_planner_poll(const ww_planner* planner, uint64_t ticket, const ww_path** path, int32_t* is_stale);
/// Gives the planner the world's current state. Call it after each change to the world.
WW_API int32_t ww_planner_set_world(ww_planner* planner, const ww_world* world);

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
