using System;
using static Waywright.Native;

namespace Waywright
{
    /// <summary>A lot, floor or object to add. Its pose is in its parent's coordinates.</summary>
    public struct NewSurface
    {
        public string Id, Parent, Terrain;
        public SurfaceKind Kind;
        public bool IsSolid;
        public Vec2 Position;
        public double Degrees, Elevation;
        public int Columns, Rows;
        /// <summary>0 means 1.</summary>
        public double CellSize;
        /// <summary>Null if it is flat, or else one height for each cell, row by row.</summary>
        public float[] Heights;
        public Vec2[] Outline;
    }

    /// <summary>A line on a surface, in that surface's coordinates.</summary>
    public struct PortalEnd
    {
        public string Surface;
        public Vec2 A, B;

        public PortalEnd(string surface, Vec2 a, Vec2 b) { Surface = surface; A = a; B = b; }
        public PortalEnd(string surface, Vec2 point) : this(surface, point, point) { }
    }

    /// <summary>An off-mesh link to add.</summary>
    public struct NewPortal
    {
        public string Id, Animation;
        public PortalKind Kind;
        public bool IsOneWay;
        public PortalEnd From, To;
        public double? Width, MaxGap, Duration, Cost;

        internal unsafe ww_portal ForC(Call call) => new ww_portal
        {
            id = call.Of(Id), animation = call.Of(Animation), kind = (int)Kind, one_way = Call.Flag(IsOneWay),
            from = new ww_portal_end { surface = call.Of(From.Surface), a = From.A, b = From.B },
            to = new ww_portal_end { surface = call.Of(To.Surface), a = To.A, b = To.B },
            width = Width ?? 0,
            max_gap = MaxGap ?? 0, has_max_gap = Call.Flag(MaxGap.HasValue),
            duration = Duration ?? 0, has_duration = Call.Flag(Duration.HasValue),
            cost = Cost ?? 0, has_cost = Call.Flag(Cost.HasValue),
        };
    }

    // A null surface or parent means the world surface. After an edit, call SetWorld on each planner and crowd.
    public sealed unsafe partial class World
    {
        /// <summary>Adds a polygon in the surface's coordinates. With the terrain "wall", it is a carving obstacle.</summary>
        public void AddShape(string id, string terrain, Vec2[] corners, string surface = null)
        {
            var call = Call.Begin();
            fixed (Vec2* first = corners)
                Call.Check(ww_world_add_shape(Changing(), call.Of(surface), call.Of(id), call.Of(terrain), first, Call.LengthOf(corners)));
        }

        public void MoveShape(string id, Vec2[] corners, string surface = null)
        {
            var call = Call.Begin();
            fixed (Vec2* first = corners)
                Call.Check(ww_world_move_shape(Changing(), call.Of(surface), call.Of(id), first, Call.LengthOf(corners)));
        }

        public void RemoveShape(string id, string surface = null)
        {
            var call = Call.Begin();
            Call.Check(ww_world_remove_shape(Changing(), call.Of(surface), call.Of(id)));
        }

        /// <summary>Paints the cells from (left, top) up to, but not including, (right, bottom).</summary>
        public void Paint(int left, int top, int right, int bottom, string terrain, string surface = null)
        {
            var call = Call.Begin();
            Call.Check(ww_world_paint(Changing(), call.Of(surface), left, top, right, bottom, call.Of(terrain)));
        }

        public void AddSurface(NewSurface surface, params NewPortal[] portals)
        {
            if (surface.Heights != null && surface.Heights.Length != (long)surface.Columns * surface.Rows)
                throw new ArgumentException("there must be one height for each cell", nameof(surface));
            var call = Call.Begin();
            var list = (ww_portal*)call.Allocate(portals?.Length ?? 0, sizeof(ww_portal));
            for (int index = 0; index < portals?.Length; ++index)
                list[index] = portals[index].ForC(call);
            fixed (float* heights = surface.Heights)
            fixed (Vec2* outline = surface.Outline)
            {
                var own = new ww_surface
                {
                    id = call.Of(surface.Id), parent = call.Of(surface.Parent), terrain = call.Of(surface.Terrain),
                    kind = (int)surface.Kind, solid = Call.Flag(surface.IsSolid),
                    position = surface.Position, rotation = surface.Degrees, elevation = surface.Elevation,
                    columns = surface.Columns, rows = surface.Rows, cell_size = surface.CellSize,
                    heights = heights, outline = outline, outline_count = Call.LengthOf(surface.Outline),
                };
                Call.Check(ww_world_add_surface(Changing(), &own, list, Call.LengthOf(portals)));
            }
        }

        /// <summary>Places a copy of a lot, floor or object of this world or another. Returns the copy's id.</summary>
        public string PlaceCopy(World source, string id, Vec2 position, double degrees = 0, double elevation = 0, string parent = null)
        {
            var call = Call.Begin();
            return Text.Read(ww_world_place_copy(Changing(), source.C, call.Of(id), call.Of(parent), position, degrees, elevation));
        }

        public void RemoveSurface(string id) => Call.Check(ww_world_remove_surface(Changing(), Call.Begin().Of(id)));

        /// <summary>Moves an object, in its parent's coordinates.</summary>
        public void SetPose(string id, Vec2 position, double degrees = 0, double elevation = 0) =>
            Call.Check(ww_world_set_pose(Changing(), Call.Begin().Of(id), position, degrees, elevation));

        public void AddPortal(NewPortal portal)
        {
            var own = portal.ForC(Call.Begin());
            Call.Check(ww_world_add_portal(Changing(), &own));
        }

        public void RemovePortal(string id) => Call.Check(ww_world_remove_portal(Changing(), Call.Begin().Of(id)));

        /// <summary>Sets the agent types and agents that may not use a portal.</summary>
        public void SetLocks(string portal, params string[] ids)
        {
            var call = Call.Begin();
            Call.Check(ww_world_set_locks(Changing(), call.Of(portal), call.Of(ids), Call.LengthOf(ids)));
        }

        /// <summary>Sets the portals that an agent or an agent type may use even while they are locked for it.</summary>
        public void SetKeys(string holder, params string[] portals)
        {
            var call = Call.Begin();
            Call.Check(ww_world_set_keys(Changing(), call.Of(holder), call.Of(portals), Call.LengthOf(portals)));
        }

        public void AddAgentType(string id, double radius, double speed, params string[] modes)
        {
            var call = Call.Begin();
            Call.Check(ww_world_add_agent_type(Changing(), call.Of(id), radius, speed, call.Of(modes), Call.LengthOf(modes)));
        }

        /// <summary>Registers an agent's id, so that queries, locks and keys can name it.</summary>
        public void AddAgent(string id, string type = null)
        {
            var call = Call.Begin();
            Call.Check(ww_world_add_agent(Changing(), call.Of(id), call.Of(type)));
        }

        public void RemoveAgent(string id) => Call.Check(ww_world_remove_agent(Changing(), Call.Begin().Of(id)));

        /// <summary>After a batch of edits, makes searches over mixed terrain fast again. It takes about as long as a bake.</summary>
        public void Settle() => Call.Check(ww_world_settle(Changing()));
    }
}
