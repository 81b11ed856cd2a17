#pragma once

#include <waywright/c/world.h>

// NOLINTBEGIN(modernize-*,readability-identifier-naming): this is C.
#ifdef __cplusplus
extern "C" {
#endif

enum { WW_SURFACE_WORLD, WW_SURFACE_LOT, WW_SURFACE_FLOOR, WW_SURFACE_OBJECT };
enum { WW_PORTAL_WALK, WW_PORTAL_DOOR, WW_PORTAL_STAIRS, WW_PORTAL_TELEPORT, WW_PORTAL_SHORE };

typedef struct ww_surface_info {
    const char* id;
    const char* parent; ///< Empty for the world.
    /// Its point (x, y) lies at origin + x * x_axis + y * y_axis, below the height of the ground there.
    ww_vec3 origin;
    ww_vec3 x_axis;
    ww_vec3 y_axis;
    double cell_size;
    int32_t columns;
    int32_t rows;
    int32_t kind; ///< One of WW_SURFACE_*.
    int32_t is_solid;
    size_t shape_count;
} ww_surface_info;

/// A polygon of one terrain, in its surface's coordinates.
typedef struct ww_shape_info {
    const char* id;
    const char* terrain;
    const ww_point* corners;
    size_t corner_count;
} ww_shape_info;

/// An off-mesh link. Each end is a line between two points, which may be the same.
typedef struct ww_portal_info {
    const char* id;
    const char* from_surface;
    const char* to_surface;
    const char* animation;
    ww_vec3 from[2];
    ww_vec3 to[2];
    int32_t kind; ///< One of WW_PORTAL_*.
    int32_t is_one_way;
    int32_t is_open; ///< 0 while a moving object holds its ends too far apart. Locks do not count.
    size_t lock_count;
} ww_portal_info;

typedef struct ww_terrain_info {
    const char* id;
    double cost;    ///< Per unit of length, for the agent that was named. INFINITY if it may not go there.
    uint32_t color; ///< As the editor draws it: 0xRRGGBB.
} ww_terrain_info;

typedef struct ww_agent_type_info {
    const char* id;
    double radius;
    double speed;
    double acceleration;
    double turning_radius;
    size_t mode_count;
} ww_agent_type_info;

// What a world contains. Each list is indexed from 0, and an edit may renumber it. `time` decides where moving objects
// are.

WW_API size_t ww_world_surface_count(const ww_world* world);
WW_API int32_t ww_world_surface(const ww_world* world, size_t index, double time, ww_surface_info* info);
WW_API int32_t ww_world_find_surface(const ww_world* world, const char* id, size_t* index);
WW_API int32_t ww_world_shape(const ww_world* world, size_t surface, size_t index, ww_shape_info* info);

WW_API size_t ww_world_portal_count(const ww_world* world);
WW_API int32_t ww_world_portal(const ww_world* world, size_t index, double time, ww_portal_info* info);
WW_API int32_t ww_world_find_portal(const ww_world* world, const char* id, size_t* index);
/// Returns the id of one of the agent types and agents that may not use the portal.
WW_API const char* ww_world_portal_lock(const ww_world* world, size_t portal, size_t index);

WW_API size_t ww_world_terrain_count(const ww_world* world);
/// `agent` is the id of an agent type or an agent, or null for the default type.
WW_API int32_t ww_world_terrain(const ww_world* world, size_t index, const char* agent, ww_terrain_info* info);

/// The first agent type is the default.
WW_API size_t ww_world_agent_type_count(const ww_world* world);
WW_API int32_t ww_world_agent_type(const ww_world* world, size_t index, ww_agent_type_info* info);
/// Returns one of the type's movement modes, such as "walk".
WW_API const char* ww_world_agent_type_mode(const ww_world* world, size_t type, size_t index);

#ifdef __cplusplus
}
#endif
// NOLINTEND(modernize-*,readability-identifier-naming)
