// Made from the C headers, which document it all, by `./dev format`. Do not edit it.

using System;
using System.Runtime.InteropServices;

namespace Waywright
{
    /// <summary>The C API as it is. An array in a struct is one field for each item.</summary>
    public static unsafe class Native
    {
#if (UNITY_IOS || UNITY_TVOS || UNITY_WEBGL) && !UNITY_EDITOR
        const string Library = "__Internal";
#else
        const string Library = "waywright";
#endif
        const CallingConvention Cdecl = CallingConvention.Cdecl;

        public const int WW_AXES_MAP = 0;
        public const int WW_AXES_Y_UP = 1;
        public const int WW_AXES_Y_UP_LEFT_HANDED = 2;
        public const int WW_AXES_2D = 3;
        public const int WW_AXES_2D_Y_UP = 4;
        public const int WW_AGENT_IDLE = 0;
        public const int WW_AGENT_MOVING = 1;
        public const int WW_AGENT_WAITING = 2;
        public const int WW_AGENT_STUCK = 3;
        public const int WW_AGENT_CUT_OFF = 4;
        public const int WW_AGENT_ARRIVED = 5;
        public const int WW_SOLVER_SAVED = -1;
        public const int WW_SOLVER_PAPER = 0;
        public const int WW_SOLVER_GRID = 1;
        public const int WW_SOLVER_MESH = 2;
        public const int WW_BEHAVIOUR_PATROL = 0;
        public const int WW_BEHAVIOUR_WANDER = 1;
        public const int WW_BEHAVIOUR_FOLLOW = 2;
        public const int WW_EVENT_SPAWNED = 0;
        public const int WW_EVENT_ARRIVED = 1;
        public const int WW_EVENT_CUT_OFF = 2;
        public const int WW_EVENT_STUCK = 3;
        public const int WW_EVENT_ENTERED_PORTAL = 4;
        public const int WW_EVENT_LEFT_PORTAL = 5;
        public const int WW_EVENT_CHANGED_MODE = 6;
        public const int WW_EVENT_DEPARTED = 7;
        public const int WW_SURFACE_WORLD = 0;
        public const int WW_SURFACE_LOT = 1;
        public const int WW_SURFACE_FLOOR = 2;
        public const int WW_SURFACE_OBJECT = 3;
        public const int WW_PORTAL_WALK = 0;
        public const int WW_PORTAL_DOOR = 1;
        public const int WW_PORTAL_STAIRS = 2;
        public const int WW_PORTAL_TELEPORT = 3;
        public const int WW_PORTAL_SHORE = 4;
        public const int WW_PROPERTY_BOOL = 0;
        public const int WW_PROPERTY_INT = 1;
        public const int WW_PROPERTY_FLOAT = 2;
        public const int WW_PROPERTY_STRING = 3;
        public const int WW_PROPERTY_JSON = 4;
        public const int WW_MODE_FAST = 0;
        public const int WW_MODE_SHORTEST = 1;
        public const int WW_MODE_GRID = 2;
        public const int WW_MODE_EXISTS = 3;
        public const int WW_PATH_FOUND = 0;
        public const int WW_PATH_PARTIAL = 1;
        public const int WW_PATH_UNREACHABLE = 2;
        public const int WW_PATH_INVALID = 3;

        public struct ww_world { }
        public struct ww_crowd { }
        public struct ww_data { }
        public struct ww_navigator { }
        public struct ww_path { }
        public struct ww_reach { }
        public struct ww_planner { }
        public struct ww_save { }

        [StructLayout(LayoutKind.Sequential)]
        public struct ww_place
        {
            public byte* surface;
            public Vec2 at;
            public double z;
            public int has_z;
        }

        [StructLayout(LayoutKind.Sequential)]
        public struct ww_allocator
        {
            public void* user;
            public void* allocate;
            public void* release;
        }

        [StructLayout(LayoutKind.Sequential)]
        public struct ww_job_system
        {
            public void* user;
            public UIntPtr workers;
            public void* parallel_for;
            public void* run_in_background;
        }

        [StructLayout(LayoutKind.Sequential)]
        public struct ww_frame
        {
            public double origin_0;
            public double origin_1;
            public double origin_2;
            public double scale_0;
            public double scale_1;
            public double scale_2;
        }

        [StructLayout(LayoutKind.Sequential)]
        public struct ww_agent
        {
            public byte* id;
            public ww_place place;
            public double world_0;
            public double world_1;
            public double world_2;
            public Vec2 heading;
            public byte* portal;
            public double radius;
            public int state;
        }

        [StructLayout(LayoutKind.Sequential)]
        public struct ww_crowd_settings
        {
            public UIntPtr size;
            public int solver;
            public int threads;
            public double distance_weight;
            public double density_weight;
            public double density_radius;
            public double step_seconds;
            public ulong seed;
            public int moves;
            public int starts_empty;
            public ww_job_system* jobs;
        }

        [StructLayout(LayoutKind.Sequential)]
        public struct ww_obstacle
        {
            public byte* id;
            public ww_place place;
            public Vec3 position;
            public double radius;
            public int is_hard;
        }

        [StructLayout(LayoutKind.Sequential)]
        public struct ww_clock
        {
            public double seconds;
            public double step_seconds;
            public double step_fraction;
            public long steps;
        }

        [StructLayout(LayoutKind.Sequential)]
        public struct ww_agent_params
        {
            public UIntPtr size;
            public double speed;
            public double radius;
            public double priority;
            public double arrival_distance;
            public uint avoidance_layers;
            public uint avoidance_mask;
            public int has_layers;
            public int is_moved_by_game;
        }

        [StructLayout(LayoutKind.Sequential)]
        public struct ww_stop
        {
            public ww_place place;
            public double pause;
        }

        [StructLayout(LayoutKind.Sequential)]
        public struct ww_behaviour
        {
            public int kind;
            public ww_stop* stops;
            public UIntPtr stop_count;
            public byte* leader;
            public double distance;
        }

        [StructLayout(LayoutKind.Sequential)]
        public struct ww_agent_arrays
        {
            public UIntPtr size;
            public UIntPtr capacity;
            public ulong* handles;
            public Vec3* positions;
            public Vec3* velocities;
            public Vec3* headings;
            public byte** modes;
            public int* states;
            public Vec3* corners;
            public uint* corner_counts;
            public UIntPtr corners_per_agent;
        }

        [StructLayout(LayoutKind.Sequential)]
        public struct ww_event
        {
            public ulong agent;
            public double seconds;
            public byte* portal;
            public byte* animation;
            public int kind;
        }

        [StructLayout(LayoutKind.Sequential)]
        public struct ww_passage
        {
            public byte* portal;
            public byte* animation;
            public Vec3 from;
            public Vec3 to;
            public double progress;
        }

        [StructLayout(LayoutKind.Sequential)]
        public struct ww_surface_info
        {
            public byte* id;
            public byte* parent;
            public Vec3 origin;
            public Vec3 x_axis;
            public Vec3 y_axis;
            public double cell_size;
            public int columns;
            public int rows;
            public int kind;
            public int is_solid;
            public UIntPtr shape_count;
        }

        [StructLayout(LayoutKind.Sequential)]
        public struct ww_shape_info
        {
            public byte* id;
            public byte* terrain;
            public Vec2* corners;
            public UIntPtr corner_count;
        }

        [StructLayout(LayoutKind.Sequential)]
        public struct ww_portal_info
        {
            public byte* id;
            public byte* from_surface;
            public byte* to_surface;
            public byte* animation;
            public Vec3 from_0;
            public Vec3 from_1;
            public Vec3 to_0;
            public Vec3 to_1;
            public int kind;
            public int is_one_way;
            public int is_open;
            public UIntPtr lock_count;
        }

        [StructLayout(LayoutKind.Sequential)]
        public struct ww_terrain_info
        {
            public byte* id;
            public double cost;
            public uint color;
        }

        [StructLayout(LayoutKind.Sequential)]
        public struct ww_agent_type_info
        {
            public byte* id;
            public double radius;
            public double speed;
            public double acceleration;
            public double turning_radius;
            public UIntPtr mode_count;
        }

        [StructLayout(LayoutKind.Sequential)]
        public struct ww_surface
        {
            public byte* id;
            public byte* parent;
            public int kind;
            public int solid;
            public Vec2 position;
            public double rotation;
            public double elevation;
            public int columns;
            public int rows;
            public double cell_size;
            public byte* terrain;
            public float* heights;
            public Vec2* outline;
            public UIntPtr outline_count;
        }

        [StructLayout(LayoutKind.Sequential)]
        public struct ww_portal_end
        {
            public byte* surface;
            public Vec2 a;
            public Vec2 b;
        }

        [StructLayout(LayoutKind.Sequential)]
        public struct ww_portal
        {
            public byte* id;
            public int kind;
            public int one_way;
            public ww_portal_end from;
            public ww_portal_end to;
            public byte* animation;
            public double width;
            public double max_gap;
            public double duration;
            public double cost;
            public int has_max_gap;
            public int has_duration;
            public int has_cost;
        }

        [StructLayout(LayoutKind.Sequential)]
        public struct ww_marker
        {
            public byte* id;
            public byte* name;
            public ww_place place;
            public double world_0;
            public double world_1;
            public double world_2;
            public Vec2* area;
            public UIntPtr area_count;
            public ww_data* data;
        }

        [StructLayout(LayoutKind.Sequential)]
        public struct ww_property
        {
            public byte* name;
            public byte* text;
            public long integer;
            public double number;
            public int type;
        }

        [StructLayout(LayoutKind.Sequential)]
        public struct ww_traveller
        {
            public byte* agent;
            public double radius;
            public int has_radius;
        }

        [StructLayout(LayoutKind.Sequential)]
        public struct ww_terrain_cost
        {
            public byte* terrain;
            public double cost;
        }

        [StructLayout(LayoutKind.Sequential)]
        public struct ww_toll
        {
            public byte* surface;
            public Vec2 at;
            public double radius;
            public double cost;
        }

        [StructLayout(LayoutKind.Sequential)]
        public struct ww_query
        {
            public UIntPtr size;
            public ww_place from;
            public ww_place to;
            public ww_traveller who;
            public int mode;
            public int wait_for_portals;
            public double snap;
            public double time;
            public double corridor_width;
            public byte** @lock;
            public UIntPtr lock_count;
            public ww_terrain_cost* costs;
            public UIntPtr cost_count;
            public ww_toll* tolls;
            public UIntPtr toll_count;
            public ww_place* goals;
            public UIntPtr goal_count;
            public byte* goal_tag;
        }

        [StructLayout(LayoutKind.Sequential)]
        public struct ww_leg
        {
            public byte* surface;
            public Vec2* points;
            public double* heights;
            public UIntPtr point_count;
            public Vec2* left;
            public Vec2* right;
            public UIntPtr section_count;
            public byte* portal;
            public byte* animation;
        }

        [StructLayout(LayoutKind.Sequential)]
        public struct ww_mode_change
        {
            public byte* mode;
            public Vec2 at;
            public double distance;
        }

        [StructLayout(LayoutKind.Sequential)]
        public struct ww_reason
        {
            public byte* kind;
            public byte* message;
            public byte* portal;
            public ww_place place;
            public double max_radius;
        }

        [StructLayout(LayoutKind.Sequential)]
        public struct ww_reached_area
        {
            public byte* surface;
            public Vec2* corners;
            public double* costs;
            public UIntPtr corner_count;
        }

        [StructLayout(LayoutKind.Sequential)]
        public struct ww_goal
        {
            public UIntPtr index;
            public byte* marker;
            public double cost;
        }

        [StructLayout(LayoutKind.Sequential)]
        public struct ww_slide_end
        {
            public ww_place place;
            public double world_0;
            public double world_1;
            public double world_2;
            public Vec2 normal;
            public int blocked;
            public int fits;
        }

        [StructLayout(LayoutKind.Sequential)]
        public struct ww_ground
        {
            public ww_place place;
            public Vec3 point;
            public byte* terrain;
            public double cost;
            public int fits;
        }

        [StructLayout(LayoutKind.Sequential)]
        public struct ww_hit
        {
            public ww_place place;
            public Vec3 point;
            public Vec3 normal;
            public double fraction;
            public double cost;
            public int blocked;
        }

        [StructLayout(LayoutKind.Sequential)]
        public struct ww_wall
        {
            public Vec3 a;
            public Vec3 b;
        }

        [StructLayout(LayoutKind.Sequential)]
        public struct ww_triangle
        {
            public Vec3 corners_0;
            public Vec3 corners_1;
            public Vec3 corners_2;
            public int terrain;
            public int walls;
        }

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern byte* ww_version();
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern byte* ww_last_error();
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern void ww_clear_error();
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int ww_set_allocator(ww_allocator* allocator);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern ww_world* ww_world_load(byte* file);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern ww_world* ww_world_from_bytes(void* bytes, UIntPtr size);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern void ww_world_free(ww_world* world);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int ww_world_set_pose(ww_world* world, byte* @object, Vec2 position, double rotation, double elevation);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int ww_world_set_locks(ww_world* world, byte* portal, byte** ids, UIntPtr count);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int ww_world_locate(ww_world* world, ww_place* place, double time, ww_place* local, double* in_world);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int ww_world_frame(ww_world* world, ww_frame* frame);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int ww_world_to_screen(ww_world* world, Vec2 point, Vec2* pixels);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int ww_world_from_screen(ww_world* world, Vec2 pixels, Vec2* point);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int ww_world_set_axes(ww_world* world, int axes, double scale);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int ww_world_to_place(ww_world* world, Vec3 point, double time, ww_place* place);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int ww_world_from_place(ww_world* world, ww_place* place, double time, Vec3* point);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int ww_world_direction_to_engine(ww_world* world, Vec2 direction, Vec3* result);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int ww_world_direction_to_map(ww_world* world, Vec3 direction, Vec2* result);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern double ww_world_scale(ww_world* world);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern ww_crowd* ww_crowd_new(ww_world* world, int solver);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int ww_crowd_map_settings(ww_world* world, int solver, ww_crowd_settings* settings);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern ww_crowd* ww_crowd_new_with_settings(ww_world* world, ww_crowd_settings* settings);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern void ww_crowd_free(ww_crowd* crowd);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int ww_crowd_advance(ww_crowd* crowd, double seconds);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int ww_crowd_clock(ww_crowd* crowd, ww_clock* clock);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int ww_crowd_get_settings(ww_crowd* crowd, ww_crowd_settings* settings);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int ww_crowd_set_settings(ww_crowd* crowd, ww_crowd_settings* settings);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int ww_crowd_set_portal_locked(ww_crowd* crowd, byte* portal, int is_locked);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int ww_crowd_set_portal_manual(ww_crowd* crowd, byte* portal, int is_manual);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int ww_crowd_add_agent(ww_crowd* crowd, byte* id, byte* type, ww_place* start, ww_place* goal);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int ww_crowd_remove_agent(ww_crowd* crowd, byte* id);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int ww_crowd_set_goal(ww_crowd* crowd, byte* id, ww_place* goal);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int ww_crowd_set_obstacle(ww_crowd* crowd, byte* id, ww_place* place, double radius, int is_hard);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int ww_crowd_remove_obstacle(ww_crowd* crowd, byte* id);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern UIntPtr ww_crowd_obstacle_count(ww_crowd* crowd);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int ww_crowd_obstacle(ww_crowd* crowd, UIntPtr index, ww_obstacle* obstacle);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int ww_crowd_set_world(ww_crowd* crowd, ww_world* world);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern UIntPtr ww_crowd_agent_count(ww_crowd* crowd);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int ww_crowd_agent(ww_crowd* crowd, UIntPtr index, ww_agent* agent);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int ww_crowd_all_arrived(ww_crowd* crowd);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern UIntPtr ww_crowd_read_agents(ww_crowd* crowd, ww_agent_arrays* arrays);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern UIntPtr ww_crowd_events(ww_crowd* crowd, ww_event* events, UIntPtr capacity);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern ulong ww_crowd_find_agent(ww_crowd* crowd, byte* id);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int ww_agent_index(ww_crowd* crowd, ulong agent, UIntPtr* index);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int ww_agent_read(ww_crowd* crowd, ulong agent, ww_agent_arrays* arrays);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int ww_agent_goal(ww_crowd* crowd, ulong agent, ww_place* goal);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int ww_agent_passage(ww_crowd* crowd, ulong agent, ww_passage* passage);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int ww_agent_get_params(ww_crowd* crowd, ulong agent, ww_agent_params* @params);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern ulong ww_agent_add(ww_crowd* crowd, byte* id, byte* type, ww_place* start, ww_agent_params* @params);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int ww_agent_remove(ww_crowd* crowd, ulong agent);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int ww_agent_set_params(ww_crowd* crowd, ulong agent, ww_agent_params* @params);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int ww_agent_set_goal(ww_crowd* crowd, ulong agent, ww_place* goal);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int ww_agent_set_goal_area(ww_crowd* crowd, ulong agent, byte* marker);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int ww_agent_set_behaviour(ww_crowd* crowd, ulong agent, ww_behaviour* behaviour);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int ww_agent_teleport(ww_crowd* crowd, ulong agent, ww_place* place);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int ww_agent_request_velocity(ww_crowd* crowd, ulong agent, Vec3* velocity);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int ww_agent_push(ww_crowd* crowd, ulong agent, Vec3* offset, double seconds);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int ww_agent_set_position(ww_crowd* crowd, ulong agent, ww_place* place);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int ww_agent_finish_portal(ww_crowd* crowd, ulong agent);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern UIntPtr ww_world_surface_count(ww_world* world);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int ww_world_surface(ww_world* world, UIntPtr index, double time, ww_surface_info* info);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int ww_world_find_surface(ww_world* world, byte* id, UIntPtr* index);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int ww_world_shape(ww_world* world, UIntPtr surface, UIntPtr index, ww_shape_info* info);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern UIntPtr ww_world_portal_count(ww_world* world);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int ww_world_portal(ww_world* world, UIntPtr index, double time, ww_portal_info* info);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int ww_world_find_portal(ww_world* world, byte* id, UIntPtr* index);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern byte* ww_world_portal_lock(ww_world* world, UIntPtr portal, UIntPtr index);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern UIntPtr ww_world_terrain_count(ww_world* world);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int ww_world_terrain(ww_world* world, UIntPtr index, byte* agent, ww_terrain_info* info);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern UIntPtr ww_world_agent_type_count(ww_world* world);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int ww_world_agent_type(ww_world* world, UIntPtr index, ww_agent_type_info* info);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern byte* ww_world_agent_type_mode(ww_world* world, UIntPtr type, UIntPtr index);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int ww_world_add_shape(ww_world* world, byte* surface, byte* id, byte* terrain, Vec2* corners, UIntPtr count);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int ww_world_move_shape(ww_world* world, byte* surface, byte* id, Vec2* corners, UIntPtr count);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int ww_world_remove_shape(ww_world* world, byte* surface, byte* id);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int ww_world_paint(ww_world* world, byte* surface, int left, int top, int right, int bottom, byte* terrain);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int ww_world_add_surface(ww_world* world, ww_surface* surface, ww_portal* portals, UIntPtr portal_count);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern byte* ww_world_place_copy(ww_world* world, ww_world* source, byte* id, byte* parent, Vec2 position, double rotation, double elevation);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int ww_world_remove_surface(ww_world* world, byte* id);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int ww_world_add_portal(ww_world* world, ww_portal* portal);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int ww_world_remove_portal(ww_world* world, byte* id);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int ww_world_set_keys(ww_world* world, byte* holder, byte** portals, UIntPtr count);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int ww_world_add_agent_type(ww_world* world, byte* id, double radius, double speed, byte** modes, UIntPtr mode_count);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int ww_world_add_agent(ww_world* world, byte* id, byte* type);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int ww_world_remove_agent(ww_world* world, byte* id);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int ww_world_settle(ww_world* world);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern UIntPtr ww_world_marker_count(ww_world* world);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int ww_world_marker(ww_world* world, UIntPtr index, double time, ww_marker* marker);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern UIntPtr ww_world_find_markers(ww_world* world, byte* name, byte* tag, UIntPtr* indices, UIntPtr capacity);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int ww_world_in_marker(ww_world* world, UIntPtr index, ww_place* place, double time);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern UIntPtr ww_world_markers_at(ww_world* world, ww_place* place, double time, UIntPtr* indices, UIntPtr capacity);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern ww_data* ww_world_data(ww_world* world, byte* id);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern ww_data* ww_world_terrain_data(ww_world* world, byte* terrain);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern ww_data* ww_world_shape_data(ww_world* world, byte* surface, byte* shape);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern UIntPtr ww_data_tag_count(ww_data* data);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern byte* ww_data_tag(ww_data* data, UIntPtr index);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int ww_data_has_tag(ww_data* data, byte* tag);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern UIntPtr ww_data_property_count(ww_data* data);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int ww_data_property(ww_data* data, UIntPtr index, ww_property* property);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int ww_data_find(ww_data* data, byte* name, ww_property* property);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern ww_navigator* ww_navigator_new();
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern void ww_navigator_free(ww_navigator* navigator);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int ww_navigator_set_costs(ww_navigator* navigator, ww_terrain_cost* costs, UIntPtr count);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern ww_path* ww_find_path(ww_navigator* navigator, ww_world* world, ww_query* query);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern ww_path* ww_find_flee_path(ww_navigator* navigator, ww_world* world, ww_query* query, double max_cost);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern ww_reach* ww_find_reach(ww_navigator* navigator, ww_world* world, ww_query* query, double max_cost);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int ww_nearest_point(ww_navigator* navigator, ww_world* world, ww_traveller* who, ww_place* place, double max_distance, Vec2* point);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int ww_raycast(ww_navigator* navigator, ww_world* world, ww_traveller* who, ww_place* from, Vec2 to, double* fraction, Vec2* normal);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int ww_slide(ww_navigator* navigator, ww_world* world, ww_traveller* who, ww_place* from, ww_place* to, double time, ww_slide_end* end);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int ww_nearest_wall(ww_navigator* navigator, ww_world* world, ww_traveller* who, ww_place* from, Vec2* point);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int ww_random_point(ww_navigator* navigator, ww_world* world, ww_traveller* who, ww_place* from, ulong seed, double max_distance, Vec2* point);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int ww_path_status(ww_path* path);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern double ww_path_length(ww_path* path);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern double ww_path_ground_length(ww_path* path);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern double ww_path_cost(ww_path* path);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern UIntPtr ww_path_leg_count(ww_path* path);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int ww_path_leg(ww_path* path, UIntPtr index, ww_leg* leg);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern UIntPtr ww_path_modes(ww_path* path, UIntPtr leg, ww_mode_change* modes, UIntPtr capacity);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern UIntPtr ww_path_points(ww_path* path, ww_world* world, double time, Vec3* points, int* legs, UIntPtr capacity);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int ww_path_reason(ww_path* path, ww_reason* reason);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int ww_path_goal(ww_path* path, ww_goal* goal);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int ww_reach_status(ww_reach* reach);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int ww_reach_reason(ww_reach* reach, ww_reason* reason);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern UIntPtr ww_reach_area_count(ww_reach* reach);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int ww_reach_area(ww_reach* reach, UIntPtr index, ww_reached_area* area);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern UIntPtr ww_reach_goal_count(ww_reach* reach);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int ww_reach_goal(ww_reach* reach, UIntPtr index, ww_goal* goal);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int ww_ground_at(ww_navigator* navigator, ww_world* world, ww_traveller* who, ww_place* place, double time, ww_ground* ground);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int ww_nearest_ground(ww_navigator* navigator, ww_world* world, ww_traveller* who, Vec3 point, double max_distance, double time, ww_ground* ground);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int ww_random_ground(ww_navigator* navigator, ww_world* world, ww_traveller* who, ulong seed, double time, ww_ground* ground);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int ww_sweep(ww_navigator* navigator, ww_world* world, ww_traveller* who, ww_place* from, ww_place* to, double time, ww_hit* hit);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern UIntPtr ww_walls_near(ww_navigator* navigator, ww_world* world, ww_traveller* who, ww_place* place, double range, double time, ww_wall* walls, UIntPtr capacity);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern UIntPtr ww_world_triangles(ww_world* world, byte* surface, byte* agent, Vec3* box, double time, ww_triangle* triangles, UIntPtr capacity);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int ww_begin_path(ww_navigator* navigator, ww_world* world, ww_query* query);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int ww_continue_path(ww_navigator* navigator, long budget, ww_path** path);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern void ww_cancel_path(ww_navigator* navigator);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern ww_planner* ww_planner_new(ww_world* world, int threads);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern ww_planner* ww_planner_new_with_jobs(ww_world* world, ww_job_system* jobs, int max_jobs);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern void ww_planner_free(ww_planner* planner);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern ulong ww_planner_submit(ww_planner* planner, ww_query* query, int priority);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int ww_planner_replan(ww_planner* planner, ulong ticket, ww_place* from, double time);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern void ww_planner_cancel(ww_planner* planner, ulong ticket);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int ww_planner_update(ww_planner* planner, long budget);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int ww_planner_poll(ww_planner* planner, ulong ticket, ww_path** path, int* is_stale);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int ww_planner_set_world(ww_planner* planner, ww_world* world);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern ww_save* ww_save_new(ww_world* world, ww_crowd* crowd);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern void* ww_save_bytes(ww_save* save);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern UIntPtr ww_save_size(ww_save* save);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern void ww_save_free(ww_save* save);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int ww_save_load(void* bytes, UIntPtr size, ww_world* world, ww_crowd* crowd);
    }
}
