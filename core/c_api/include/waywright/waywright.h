#pragma once

// Waywright's runtime for C, and for languages that call C.
//
// Text is UTF-8, and a null id is an empty one. A function that can fail returns 0 or null, and ww_last_error() says
// why. One thread at a time may change an object; any number may query a world that is not being changed. What a
// function hands out by pointer lasts until its owner is next changed or freed. Freeing null does nothing.

// NOLINTBEGIN(modernize-*,readability-identifier-naming): this is C.
#include <stddef.h>
#include <stdint.h>

#if defined(_WIN32) && defined(waywright_c_EXPORTS)
#define WW_API __declspec(dllexport)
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
typedef struct ww_planner ww_planner;
typedef struct ww_crowd ww_crowd;
typedef struct ww_data ww_data;

typedef struct ww_point {
    double x;
    double y;
} ww_point;

/// With a surface, `at` is in its coordinates. Without, it is in the world: at ground level, or with `has_z` on the
/// highest surface at or below `z` plus the map's step height.
typedef struct ww_place {
    const char* surface;
    ww_point at;
    double z;
    int32_t has_z;
} ww_place;

/// An agent or agent type, or the default type; with `has_radius`, of another size.
typedef struct ww_traveller {
    const char* agent;
    double radius;
    int32_t has_radius;
} ww_traveller;

enum { WW_MODE_FAST, WW_MODE_SHORTEST, WW_MODE_GRID, WW_MODE_EXISTS };
enum { WW_PATH_FOUND, WW_PATH_PARTIAL, WW_PATH_UNREACHABLE, WW_PATH_INVALID };
enum { WW_AGENT_IDLE, WW_AGENT_MOVING, WW_AGENT_WAITING, WW_AGENT_STUCK, WW_AGENT_CUT_OFF, WW_AGENT_ARRIVED };
enum { WW_SOLVER_SAVED = -1, WW_SOLVER_PAPER, WW_SOLVER_GRID, WW_SOLVER_MESH };
enum { WW_PROPERTY_BOOL, WW_PROPERTY_INT, WW_PROPERTY_FLOAT, WW_PROPERTY_STRING, WW_PROPERTY_JSON };

/// Zero is the default of every field but the first.
typedef struct ww_query {
    size_t size; ///< Set it to sizeof(ww_query), so that later versions can add fields.
    ww_place from;
    ww_place to;
    ww_traveller who;
    int32_t mode;
    int32_t wait_for_portals; ///< Take a portal that motion will open to be open.
    double snap;              ///< How far a start that does not fit may be moved.
    double time;              ///< Seconds; places the moving objects.
    double corridor_width;    ///< The most that the corridor spans. 0 leaves it out.
    const char* const* lock;  ///< Portals, lots and objects closed for this query alone.
    size_t lock_count;
} ww_query;

/// A stretch between portals, in its surface's coordinates.
typedef struct ww_leg {
    const char* surface;
    const ww_point* points;
    const double* heights; ///< Of each point, over the surface's elevation.
    size_t point_count;
    const ww_point* left; ///< The corridor: each pair is a cross-section.
    const ww_point* right;
    size_t section_count;
    const char* portal; ///< Taken at its end. Empty on the last leg.
    const char* animation;
} ww_leg;

/// Why a path is partial or invalid.
typedef struct ww_reason {
    const char* kind; ///< As in JSON answers, such as "too-narrow".
    const char* message;
    const char* portal;
    ww_place place;
    double max_radius;
} ww_reason;

typedef struct ww_agent {
    const char* id;
    ww_place place;     ///< On its surface. Inside a portal, where it went in.
    double world[3];    ///< Where to draw it: x, y and height, inside a portal too.
    ww_point heading;   ///< A unit vector, in the world.
    const char* portal; ///< The one that it is inside, or empty.
    double radius;
    int32_t state;
} ww_agent;

/// The map's point p lies at origin + scale * p in the file that the map was imported from. Each is x, y and height.
typedef struct ww_frame {
    double origin[3];
    double scale[3];
} ww_frame;

typedef struct ww_marker {
    const char* id;
    const char* name;     ///< Its id, if it has no name.
    ww_place place;       ///< Ready for a query.
    double world[3];      ///< x, y and height.
    const ww_point* area; ///< Its corners as offsets from `place`, along that surface's axes.
    size_t area_count;    ///< 0 for a point.
    const ww_data* data;
} ww_marker;

typedef struct ww_property {
    const char* name;
    const char* text; ///< Of a string, or the JSON of a list or an object. Otherwise empty.
    int64_t integer;  ///< Of an int, or 0 or 1 for a bool.
    double number;    ///< Of a float, an int or a bool.
    int32_t type;
} ww_property;

WW_API const char* ww_version(void);
/// Of the latest call that failed on this thread.
WW_API const char* ww_last_error(void);

// Worlds

WW_API ww_world* ww_world_load(const char* file);
WW_API ww_world* ww_world_from_bytes(const void* bytes, size_t size);
WW_API void ww_world_free(ww_world* world);
/// In its parent's coordinates, with the rotation in degrees. A solid object is refused.
WW_API int32_t ww_world_set_pose(ww_world* world, const char* object, ww_point position, double rotation,
                                 double elevation);
/// Replaces the agent types and agents that the portal is locked for.
WW_API int32_t ww_world_set_locks(ww_world* world, const char* portal, const char* const* ids, size_t count);
/// Gives the surface that a place is on and its position there, or, as x, y and height, in the world. Either result
/// may be null. Fails off the map.
WW_API int32_t ww_world_locate(const ww_world* world, const ww_place* place, double time, ww_place* local,
                               double* in_world);

/// Every other function takes and gives the map's coordinates. With no source, the frame changes nothing.
WW_API int32_t ww_world_frame(const ww_world* world, ww_frame* frame);
/// From the map's world coordinates to pixels on the source's art, which may be isometric, and back.
WW_API int32_t ww_world_to_screen(const ww_world* world, ww_point point, ww_point* pixels);
WW_API int32_t ww_world_from_screen(const ww_world* world, ww_point pixels, ww_point* point);

// Markers, which are numbered from 0. A search returns how many it found, and lists the first `capacity` of them.

WW_API size_t ww_world_marker_count(const ww_world* world);
/// The time places a marker that a moving object carries.
WW_API int32_t ww_world_marker(const ww_world* world, size_t index, double time, ww_marker* marker);
/// Those with this name and this tag. An empty one matches all.
WW_API size_t ww_world_find_markers(const ww_world* world, const char* name, const char* tag, size_t* indices,
                                    size_t capacity);
/// Whether a place is in the marker's area or on its border, and on the same storey.
WW_API int32_t ww_world_in_marker(const ww_world* world, size_t index, const ww_place* place, double time);
/// Those that the place is in.
WW_API size_t ww_world_markers_at(const ww_world* world, const ww_place* place, double time, size_t* indices,
                                  size_t capacity);

// Tags and properties

/// Of the agent type, surface, portal, agent, spawner, obstacle or marker with this id, or with none of the map.
WW_API const ww_data* ww_world_data(const ww_world* world, const char* id);
WW_API const ww_data* ww_world_terrain_data(const ww_world* world, const char* terrain);
/// An empty surface is the world.
WW_API const ww_data* ww_world_shape_data(const ww_world* world, const char* surface, const char* shape);
WW_API size_t ww_data_tag_count(const ww_data* data);
WW_API const char* ww_data_tag(const ww_data* data, size_t index);
WW_API int32_t ww_data_has_tag(const ww_data* data, const char* tag);
WW_API size_t ww_data_property_count(const ww_data* data);
WW_API int32_t ww_data_property(const ww_data* data, size_t index, ww_property* property);
/// Fails if there is no property by that name.
WW_API int32_t ww_data_find(const ww_data* data, const char* name, ww_property* property);

// Queries. A navigator holds their working memory: give each thread its own. A null traveller is the default type.

WW_API ww_navigator* ww_navigator_new(void);
WW_API void ww_navigator_free(ww_navigator* navigator);
/// A partial path is an answer. It lasts until this navigator's next path.
WW_API const ww_path* ww_find_path(ww_navigator* navigator, const ww_world* world, const ww_query* query);
/// The nearest position on the place's surface at which the traveller fits. Fails if none is within `max_distance`.
WW_API int32_t ww_nearest_point(ww_navigator* navigator, const ww_world* world, const ww_traveller* who,
                                const ww_place* place, double max_distance, ww_point* point);
/// Slides the traveller toward a point of the same surface. `fraction` is 1 if nothing stops it; `normal` may be null.
WW_API int32_t ww_raycast(ww_navigator* navigator, const ww_world* world, const ww_traveller* who, const ww_place* from,
                          ww_point to, double* fraction, ww_point* normal);
WW_API int32_t ww_nearest_wall(ww_navigator* navigator, const ww_world* world, const ww_traveller* who,
                               const ww_place* from, ww_point* point);
/// A position that the traveller can reach without a portal. Fails if it does not fit at `from`.
WW_API int32_t ww_random_point(ww_navigator* navigator, const ww_world* world, const ww_traveller* who,
                               const ww_place* from, uint64_t seed, double max_distance, ww_point* point);

WW_API int32_t ww_path_status(const ww_path* path);
/// In plan, as is the cost.
WW_API double ww_path_length(const ww_path* path);
/// Up and down the legs' heights too.
WW_API double ww_path_ground_length(const ww_path* path);
WW_API double ww_path_cost(const ww_path* path);
WW_API size_t ww_path_leg_count(const ww_path* path);
WW_API int32_t ww_path_leg(const ww_path* path, size_t index, ww_leg* leg);
/// Fails unless the path is partial or invalid.
WW_API int32_t ww_path_reason(const ww_path* path, ww_reason* reason);

// The planner answers in the background. With no threads it searches only inside ww_planner_update(), repeatably.

WW_API ww_planner* ww_planner_new(const ww_world* world, int32_t threads);
WW_API void ww_planner_free(ww_planner* planner);
/// Returns a ticket. Higher priorities start first.
WW_API uint64_t ww_planner_submit(ww_planner* planner, const ww_query* query, int32_t priority);
/// Asks again, from a new start unless that is null.
WW_API int32_t ww_planner_replan(ww_planner* planner, uint64_t ticket, const ww_place* from, double time);
/// Stops the search and forgets the ticket. Call it too when a path is no longer needed.
WW_API void ww_planner_cancel(ww_planner* planner, uint64_t ticket);
/// Delivers the paths that are ready. With no threads, it first searches for `budget` steps.
WW_API int32_t ww_planner_update(ww_planner* planner, int64_t budget);
/// Sets `path` to the ticket's latest, or to null while there is none yet. `is_stale`, which may be null, says whether
/// a change has touched it since. Fails if the query did.
WW_API int32_t ww_planner_poll(const ww_planner* planner, uint64_t ticket, const ww_path** path, int32_t* is_stale);
/// Call it after changing the world.
WW_API int32_t ww_planner_set_world(ww_planner* planner, const ww_world* world);

// Crowds start with the map's agents, spawners, obstacles and settings.

WW_API ww_crowd* ww_crowd_new(const ww_world* world, int32_t solver);
WW_API void ww_crowd_free(ww_crowd* crowd);
WW_API int32_t ww_crowd_advance(ww_crowd* crowd, double seconds);
/// The type and the goal may be null.
WW_API int32_t ww_crowd_add_agent(ww_crowd* crowd, const char* id, const char* type, const ww_place* start,
                                  const ww_place* goal);
WW_API int32_t ww_crowd_remove_agent(ww_crowd* crowd, const char* id);
/// With a null goal, the agent stays where it is.
WW_API int32_t ww_crowd_set_goal(ww_crowd* crowd, const char* id, const ww_place* goal);
/// Adds or moves a disc that agents avoid: a hard one is never entered, and a soft one, such as a player, may be.
WW_API int32_t ww_crowd_set_obstacle(ww_crowd* crowd, const char* id, const ww_place* place, double radius,
                                     int32_t is_hard);
WW_API int32_t ww_crowd_remove_obstacle(ww_crowd* crowd, const char* id);
/// Call it after changing the world.
WW_API int32_t ww_crowd_set_world(ww_crowd* crowd, const ww_world* world);
WW_API size_t ww_crowd_agent_count(const ww_crowd* crowd);
WW_API int32_t ww_crowd_agent(const ww_crowd* crowd, size_t index, ww_agent* agent);
WW_API int32_t ww_crowd_all_arrived(const ww_crowd* crowd);

#ifdef __cplusplus
}
#endif
// NOLINTEND(modernize-*,readability-identifier-naming)
