#pragma once

#include <waywright/c/common.h>

// NOLINTBEGIN(modernize-*,readability-identifier-naming): this is C.
#ifdef __cplusplus
extern "C" {
#endif

typedef struct ww_world ww_world;

/// A map point p is at origin + scale * p in the file that the map was imported from. Both are x, y and height.
typedef struct ww_frame {
    double origin[3];
    double scale[3];
} ww_frame;

/// The axes of the engine's frame, in which every ww_vec3 is.
enum {
    WW_AXES_MAP,              ///< The map's own x, y and height. This is the default.
    WW_AXES_Y_UP,             ///< Godot 3D, glTF and Detour: y is up, and the map's y runs along z.
    WW_AXES_Y_UP_LEFT_HANDED, ///< Unity 3D: the same with x negated, as Unity imports a model.
    WW_AXES_2D,               ///< Godot 2D: pixels on the screen, with y down. z is the height.
    WW_AXES_2D_Y_UP           ///< Unity 2D: the same with y negated.
};

// Worlds, which are loaded from baked .wwnav files

WW_API ww_world* ww_world_load(const char* file);
WW_API ww_world* ww_world_from_bytes(const void* bytes, size_t size);
WW_API void ww_world_free(ww_world* world);
/// Moves an object, in its parent's coordinates. `rotation` is in degrees.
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

// The engine's frame. These calls fail for a number that is not finite.

/// Chooses one of WW_AXES_*. With a `scale` of 0, points land where an export lands them: on the map's source file, or
/// else at 1 unit (32 pixels in 2D) per map unit. Any other `scale` is the engine's units per map unit.
WW_API int32_t ww_world_set_axes(ww_world* world, int32_t axes, double scale);
/// Gives the place, in world coordinates, of the highest ground at or below a point, or else of the ground level. In
/// 2D, a z of 0 means the ground level. The place may be off the map.
WW_API int32_t ww_world_to_place(const ww_world* world, ww_vec3 point, double time, ww_place* place);
/// Gives the point on the ground at a place. It fails if the place is off the map.
WW_API int32_t ww_world_from_place(const ww_world* world, const ww_place* place, double time, ww_vec3* point);
/// These two convert a velocity or an offset between the map's world coordinates and the engine's frame.
WW_API int32_t ww_world_direction_to_engine(const ww_world* world, ww_point direction, ww_vec3* result);
WW_API int32_t ww_world_direction_to_map(const ww_world* world, ww_vec3 direction, ww_point* result);
/// The engine's units per map unit, for radii, speeds and distances. If the frame stretches the map, it is the least.
WW_API double ww_world_scale(const ww_world* world);

#ifdef __cplusplus
}
#endif
// NOLINTEND(modernize-*,readability-identifier-naming)
