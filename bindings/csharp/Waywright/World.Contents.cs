using System;
using System.Runtime.InteropServices;
using static Waywright.Native;

namespace Waywright
{
    public enum SurfaceKind { World = WW_SURFACE_WORLD, Lot = WW_SURFACE_LOT, Floor = WW_SURFACE_FLOOR, Object = WW_SURFACE_OBJECT }

    public enum PortalKind
    {
        Walk = WW_PORTAL_WALK, Door = WW_PORTAL_DOOR, Stairs = WW_PORTAL_STAIRS, Teleport = WW_PORTAL_TELEPORT, Shore = WW_PORTAL_SHORE,
    }

    public struct SurfaceInfo
    {
        public string Id, Parent;
        /// <summary>Its point (x, y) lies at Origin + x * XAxis + y * YAxis.</summary>
        public Vec3 Origin, XAxis, YAxis;
        public double CellSize;
        public int Columns, Rows, ShapeCount;
        public SurfaceKind Kind;
        public bool IsSolid;
    }

    public struct ShapeInfo
    {
        public string Id, Terrain;
        public Vec2[] Corners;
    }

    public struct PortalInfo
    {
        public string Id, FromSurface, ToSurface, Animation;
        /// <summary>Each end is a line from A to B.</summary>
        public Vec3 FromA, FromB, ToA, ToB;
        public PortalKind Kind;
        public bool IsOneWay, IsOpen;
        public string[] LockedFor;
    }

    public struct TerrainInfo
    {
        public string Id;
        public double Cost;
        /// <summary>0xRRGGBB.</summary>
        public uint Color;
    }

    public struct AgentTypeInfo
    {
        public string Id;
        public double Radius, Speed, Acceleration, TurningRadius;
        public string[] Modes;
    }

    /// <summary>A piece of the navmesh. Its corners run clockwise, seen from above.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct Triangle
    {
        public Vec3 A, B, C;
        /// <summary>An index for <see cref="World.GetTerrain"/>.</summary>
        public int Terrain;
        /// <summary>Bits 0, 1 and 2 say whether AB, BC and CA are walls.</summary>
        public int Walls;
    }

    public sealed unsafe partial class World
    {
        public int SurfaceCount => (int)ww_world_surface_count(C);
        public int PortalCount => (int)ww_world_portal_count(C);
        public int TerrainCount => (int)ww_world_terrain_count(C);
        public int AgentTypeCount => (int)ww_world_agent_type_count(C);

        /// <summary>Returns the surface's index, or -1.</summary>
        public int FindSurface(string id)
        {
            UIntPtr index;
            return ww_world_find_surface(C, Call.Begin().Of(id), &index) != 0 ? (int)index : -1;
        }

        /// <summary>Returns the portal's index, or -1.</summary>
        public int FindPortal(string id)
        {
            UIntPtr index;
            return ww_world_find_portal(C, Call.Begin().Of(id), &index) != 0 ? (int)index : -1;
        }

        public SurfaceInfo GetSurface(int index, double time = 0)
        {
            ww_surface_info c;
            Call.Check(ww_world_surface(C, Call.Size(index), time, &c));
            return new SurfaceInfo
            {
                Id = Text.Read(c.id), Parent = Text.Read(c.parent), Origin = c.origin, XAxis = c.x_axis, YAxis = c.y_axis,
                CellSize = c.cell_size, Columns = c.columns, Rows = c.rows, ShapeCount = (int)c.shape_count,
                Kind = (SurfaceKind)c.kind, IsSolid = c.is_solid != 0,
            };
        }

        public ShapeInfo GetShape(int surface, int index)
        {
            ww_shape_info c;
            Call.Check(ww_world_shape(C, Call.Size(surface), Call.Size(index), &c));
            return new ShapeInfo { Id = Text.Read(c.id), Terrain = Text.Read(c.terrain), Corners = Call.Copy(c.corners, c.corner_count) };
        }

        public PortalInfo GetPortal(int index, double time = 0)
        {
            ww_portal_info c;
            Call.Check(ww_world_portal(C, Call.Size(index), time, &c));
            var locks = new string[(int)c.lock_count];
            for (int each = 0; each < locks.Length; ++each)
                locks[each] = Text.Read(ww_world_portal_lock(C, Call.Size(index), Call.Size(each)));
            return new PortalInfo
            {
                Id = Text.Read(c.id), FromSurface = Text.Read(c.from_surface), ToSurface = Text.Read(c.to_surface),
                Animation = Text.Read(c.animation), FromA = c.from_0, FromB = c.from_1, ToA = c.to_0, ToB = c.to_1,
                Kind = (PortalKind)c.kind, IsOneWay = c.is_one_way != 0, IsOpen = c.is_open != 0, LockedFor = locks,
            };
        }

        /// <summary>Gets a terrain, with its cost for an agent or an agent type.</summary>
        public TerrainInfo GetTerrain(int index, string agent = null)
        {
            ww_terrain_info c;
            Call.Check(ww_world_terrain(C, Call.Size(index), Call.Begin().Of(agent), &c));
            return new TerrainInfo { Id = Text.Read(c.id), Cost = c.cost, Color = c.color };
        }

        public AgentTypeInfo GetAgentType(int index)
        {
            ww_agent_type_info c;
            Call.Check(ww_world_agent_type(C, Call.Size(index), &c));
            var modes = new string[(int)c.mode_count];
            for (int each = 0; each < modes.Length; ++each)
                modes[each] = Text.Read(ww_world_agent_type_mode(C, Call.Size(index), Call.Size(each)));
            return new AgentTypeInfo
            {
                Id = Text.Read(c.id), Radius = c.radius, Speed = c.speed, Acceleration = c.acceleration,
                TurningRadius = c.turning_radius, Modes = modes,
            };
        }

        /// <summary>Fills the array with the triangles of one surface, or of all. Returns how many there are.</summary>
        public int GetTriangles(Triangle[] triangles, string surface = null, string agent = null, double time = 0) =>
            GetTriangles(triangles, null, surface, agent, time);

        /// <summary>Does the same for the triangles that overlap the box between two corners.</summary>
        public int GetTriangles(Triangle[] triangles, Vec3 corner, Vec3 opposite, string surface = null, string agent = null, double time = 0)
        {
            Vec3* box = stackalloc Vec3[2];
            box[0] = corner;
            box[1] = opposite;
            return GetTriangles(triangles, box, surface, agent, time);
        }

        int GetTriangles(Triangle[] triangles, Vec3* box, string surface, string agent, double time)
        {
            var call = Call.Begin();
            fixed (Triangle* first = triangles)
                return Call.Count(ww_world_triangles(C, call.Of(surface), call.Of(agent), box, time, (ww_triangle*)first, Call.LengthOf(triangles)));
        }
    }
}
