#pragma once

#include <waywright/c/crowd.h>

// NOLINTBEGIN(modernize-*,readability-identifier-naming): this is C.
#ifdef __cplusplus
extern "C" {
#endif

/// Finds an agent of one crowd in constant time. It goes stale when the agent leaves, and is never given to another. It
/// also works after the crowd is saved and loaded. No handle is 0.
typedef uint64_t ww_agent_handle;

enum { WW_BEHAVIOUR_PATROL, WW_BEHAVIOUR_WANDER, WW_BEHAVIOUR_FOLLOW };
enum {
    WW_EVENT_SPAWNED,
    WW_EVENT_ARRIVED, ///< At its goal, a stop of its behaviour, or its leader.
    WW_EVENT_CUT_OFF,
    WW_EVENT_STUCK,
    WW_EVENT_ENTERED_PORTAL,
    WW_EVENT_LEFT_PORTAL,
    WW_EVENT_CHANGED_MODE,
    WW_EVENT_DEPARTED ///< A spawned agent has left the crowd at its goal, so its handle is stale.
};

/// What sets an agent apart from others of its type, in map units. Zero is the default of every field except `size`.
/// Only the mesh solver has speeds, radii, layers and agents that the game moves.
typedef struct ww_agent_params {
    size_t size;             ///< Set it to sizeof(ww_agent_params), so that later versions can add fields.
    double speed;            ///< Its top speed, or 0 for its type's.
    double radius;           ///< 0 for its type's.
    double priority;         ///< Where two are in each other's way, the one with the lower priority gives way.
    double arrival_distance; ///< It has arrived once the way to its goal is this short.
    /// An agent avoids those whose `avoidance_layers` share a bit with its `avoidance_mask`. Unless `has_layers` is
    /// set, it is on layer 1 and avoids all layers.
    uint32_t avoidance_layers;
    uint32_t avoidance_mask;
    int32_t has_layers;
    /// The crowd gives it a velocity but leaves it where it is. The game moves it, and calls ww_agent_set_position().
    int32_t is_moved_by_game;
} ww_agent_params;

typedef struct ww_stop {
    ww_place place;
    double pause; ///< In seconds.
} ww_stop;

/// What an agent keeps doing while it has no goal to reach.
typedef struct ww_behaviour {
    int32_t kind;         ///< One of WW_BEHAVIOUR_*.
    const ww_stop* stops; ///< A patrol visits them in order, and a wander in random order.
    size_t stop_count;
    const char* leader; ///< The id of the agent or obstacle to follow.
    double distance;    ///< How near a follower comes to its leader's centre, or 0 for five of its radii.
} ww_behaviour;

/// The caller's arrays, each with room for `capacity` agents, or null. Vectors are in the engine's frame.
typedef struct ww_agent_arrays {
    size_t size; ///< Set it to sizeof(ww_agent_arrays), so that later versions can add fields.
    size_t capacity;
    ww_agent_handle* handles;
    ww_vec3* positions;  ///< They move through portals too.
    ww_vec3* velocities; ///< Level, and relative to the surface, so one that stands on a ferry has none.
    ww_vec3* headings;   ///< Level unit vectors.
    const char** modes;  ///< Movement modes, such as "swim".
    int32_t* states;     ///< Each is one of WW_AGENT_*.
    /// The next corners of the paths: `corners_per_agent` places for each agent, of which `corner_counts` are filled.
    ww_vec3* corners;
    uint32_t* corner_counts;
    size_t corners_per_agent;
} ww_agent_arrays;

typedef struct ww_event {
    ww_agent_handle agent;
    double seconds;
    const char* portal;    ///< The portal that it entered or left. Otherwise empty.
    const char* animation; ///< That portal's.
    int32_t kind;          ///< One of WW_EVENT_*.
} ww_event;

/// An agent's traversal of a portal, in the engine's frame.
typedef struct ww_passage {
    const char* portal;
    const char* animation;
    ww_vec3 from;
    ww_vec3 to;
    double progress; ///< From 0 to 1, by the portal's duration.
} ww_passage;

// Reading. A crowd takes the engine's frame from its world, when it is made and in ww_crowd_set_world().

/// Fills the arrays in the order in which the agents joined. Returns the number of agents, which may exceed `capacity`.
WW_API size_t ww_crowd_read_agents(const ww_crowd* crowd, const ww_agent_arrays* arrays);
/// Writes up to `capacity` of the events of the latest ww_crowd_advance(). Returns how many there are.
WW_API size_t ww_crowd_events(const ww_crowd* crowd, ww_event* events, size_t capacity);
WW_API ww_agent_handle ww_crowd_find_agent(const ww_crowd* crowd, const char* id);
/// Gets the agent's present index in the arrays, and for ww_crowd_agent(). It fails for a stale handle.
WW_API int32_t ww_agent_index(const ww_crowd* crowd, ww_agent_handle agent, size_t* index);
/// Reads one agent into the first item of each array.
WW_API int32_t ww_agent_read(const ww_crowd* crowd, ww_agent_handle agent, const ww_agent_arrays* arrays);
/// Fails if the agent has no goal.
WW_API int32_t ww_agent_goal(const ww_crowd* crowd, ww_agent_handle agent, ww_place* goal);
/// Fails unless the agent is inside a portal.
WW_API int32_t ww_agent_passage(const ww_crowd* crowd, ww_agent_handle agent, ww_passage* passage);
/// `params->size` must be set. The speed and the radius are 0 unless the agent has its own.
WW_API int32_t ww_agent_get_params(const ww_crowd* crowd, ww_agent_handle agent, ww_agent_params* params);

// Changing

/// Adds an agent, and returns its handle. The type and the params may be null. With no id, it is given one.
WW_API ww_agent_handle ww_agent_add(ww_crowd* crowd, const char* id, const char* type, const ww_place* start,
                                    const ww_agent_params* params);
WW_API int32_t ww_agent_remove(ww_crowd* crowd, ww_agent_handle agent);
WW_API int32_t ww_agent_set_params(ww_crowd* crowd, ww_agent_handle agent, const ww_agent_params* params);
/// With a null goal, the agent stays where it is, or resumes its behaviour.
WW_API int32_t ww_agent_set_goal(ww_crowd* crowd, ww_agent_handle agent, const ww_place* goal);
/// Sends the agent to anywhere in the area of the marker with this id.
WW_API int32_t ww_agent_set_goal_area(ww_crowd* crowd, ww_agent_handle agent, const char* marker);
/// A null behaviour removes it.
WW_API int32_t ww_agent_set_behaviour(ww_crowd* crowd, ww_agent_handle agent, const ww_behaviour* behaviour);
/// Moves the agent at once, even out of a portal. It keeps its goal. It fails where an agent could not start.
WW_API int32_t ww_agent_teleport(ww_crowd* crowd, ww_agent_handle agent, const ww_place* place);

// These need the mesh solver. Vectors are in the engine's frame, and their heights are ignored.

/// Drops the agent's goal, and has it keep to this velocity as far as its speed, walls and other agents allow. That
/// lasts until it is given a goal or a behaviour. It crosses seams, but takes no other portal.
WW_API int32_t ww_agent_request_velocity(ww_crowd* crowd, ww_agent_handle agent, const ww_vec3* velocity);
/// Knocks the agent by `offset` over this many seconds. It slides along walls, and other agents stop it.
WW_API int32_t ww_agent_push(ww_crowd* crowd, ww_agent_handle agent, const ww_vec3* offset, double seconds);
/// Tells the crowd where the game's own controller has put the agent. A place in a wall counts as the nearest one
/// outside it. While the agent is in a portal, this does nothing.
WW_API int32_t ww_agent_set_position(ww_crowd* crowd, ww_agent_handle agent, const ww_place* place);
/// Lets the agent out of the manual portal that it is in, as soon as there is room.
WW_API int32_t ww_agent_finish_portal(ww_crowd* crowd, ww_agent_handle agent);

#ifdef __cplusplus
}
#endif
// NOLINTEND(modernize-*,readability-identifier-naming)
