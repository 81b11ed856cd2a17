#pragma once

#include <waywright/c/world.h>

// NOLINTBEGIN(modernize-*,readability-identifier-naming): this is C.
#ifdef __cplusplus
extern "C" {
#endif

typedef struct ww_data ww_data;

enum { WW_PROPERTY_BOOL, WW_PROPERTY_INT, WW_PROPERTY_FLOAT, WW_PROPERTY_STRING, WW_PROPERTY_JSON };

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

#ifdef __cplusplus
}
#endif
// NOLINTEND(modernize-*,readability-identifier-naming)
