using System.Runtime.InteropServices;
using static Waywright.Native;

namespace Waywright
{
    /// <summary>The ground at one position, as an agent finds it.</summary>
    public struct Ground
    {
        public Place Place;
        public Vec3 Point;
        /// <summary>It is empty where the agent may not go.</summary>
        public string Terrain;
        public double Cost;
        public bool Fits;

        internal unsafe Ground(ww_ground c)
        {
            Place = new Place(c.place);
            Point = c.point;
            Terrain = Text.Read(c.terrain);
            Cost = c.cost;
            Fits = c.fits != 0;
        }
    }

    /// <summary>Where a sweep stops.</summary>
    public struct Hit
    {
        public Place Place;
        public Vec3 Point, Normal;
        public double Fraction, Cost;
        public bool IsBlocked;
    }

    /// <summary>Where a slide ends. Start the next one from its place.</summary>
    public struct SlideEnd
    {
        public Place Place;
        /// <summary>Away from the wall that stopped it, in the map's world coordinates.</summary>
        public Vec2 Normal;
        public bool IsBlocked, Fits;
    }

    [StructLayout(LayoutKind.Sequential)]
    public struct Wall
    {
        public Vec3 A, B;
    }

    /// <summary>Answers queries, and holds their working memory. Use one for each thread.</summary>
    public sealed unsafe class Navigator : NativeObject
    {
        const double Infinity = double.PositiveInfinity;

        readonly Lender path = new Lender(), slicedPath = new Lender(), reach = new Lender();

        public Navigator() : base(ww_navigator_new()) { }

        ww_navigator* C => (ww_navigator*)Pointer;

        internal override void Free()
        {
            path.Recall();
            slicedPath.Recall();
            reach.Recall();
            ww_navigator_free(C);
        }

        /// <summary>Overrides terrain costs in all later queries.</summary>
        public void SetCosts(params TerrainCost[] costs) =>
            Call.Check(ww_navigator_set_costs(C, TerrainCost.ForC(Call.Begin(), costs), Call.LengthOf(costs)));

        /// <summary>The result lasts until this navigator finds another path.</summary>
        public NavPath FindPath(World world, Query query)
        {
            path.Recall();
            return new NavPath(path, ww_find_path(C, world.C, query.ForC(Call.Begin())));
        }

        /// <summary>Finds a path away from a threat at the query's To.</summary>
        public NavPath FindFleePath(World world, Query query, double maxCost)
        {
            path.Recall();
            return new NavPath(path, ww_find_flee_path(C, world.C, query.ForC(Call.Begin()), maxCost));
        }

        public Reach FindReach(World world, Query query, double maxCost)
        {
            reach.Recall();
            return new Reach(reach, ww_find_reach(C, world.C, query.ForC(Call.Begin()), maxCost));
        }

        /// <summary>Starts a search that <see cref="ContinuePath"/> spreads over several frames.</summary>
        public void BeginPath(World world, Query query)
        {
            slicedPath.Recall();
            Call.Check(ww_begin_path(C, world.C, query.ForC(Call.Begin())));
        }

        /// <summary>Searches for about this many steps. Returns null if there is more to do.</summary>
        public NavPath? ContinuePath(long budget)
        {
            ww_path* found;
            Call.Check(ww_continue_path(C, budget, &found));
            return found != null ? new NavPath(slicedPath, found) : (NavPath?)null;
        }

        public void CancelPath()
        {
            slicedPath.Recall();
            ww_cancel_path(C);
        }

        public Ground GroundAt(World world, Place place, Traveller who = default(Traveller), double time = 0)
        {
            var call = Call.Begin();
            ww_ground ground;
            Call.Check(ww_ground_at(C, world.C, call.Of(who), call.Of(place), time, &ground));
            return new Ground(ground);
        }

        /// <summary>Finds where the agent fits nearest to a point, on any surface.</summary>
        public Ground? NearestGround(World world, Vec3 point, double maxDistance = Infinity, Traveller who = default(Traveller), double time = 0)
        {
            ww_ground ground;
            return Call.Found(ww_nearest_ground(C, world.C, Call.Begin().Of(who), point, maxDistance, time, &ground))
                ? new Ground(ground) : (Ground?)null;
        }

        /// <summary>Picks where the agent fits on any surface, uniformly by area.</summary>
        public Ground? RandomGround(World world, ulong seed, Traveller who = default(Traveller), double time = 0)
        {
            ww_ground ground;
            return Call.Found(ww_random_ground(C, world.C, Call.Begin().Of(who), seed, time, &ground)) ? new Ground(ground) : (Ground?)null;
        }

        /// <summary>Sweeps the agent's disc in a straight line.</summary>
        public Hit Sweep(World world, Place from, Place to, Traveller who = default(Traveller), double time = 0)
        {
            var call = Call.Begin();
            ww_hit c;
            Call.Check(ww_sweep(C, world.C, call.Of(who), call.Of(from), call.Of(to), time, &c));
            return new Hit
            {
                Place = new Place(c.place), Point = c.point, Normal = c.normal, Fraction = c.fraction, Cost = c.cost, IsBlocked = c.blocked != 0,
            };
        }

        /// <summary>Moves the agent's disc toward a place, along any wall in its way.</summary>
        public SlideEnd Slide(World world, Place from, Place to, Traveller who = default(Traveller), double time = 0)
        {
            var call = Call.Begin();
            ww_slide_end c;
            Call.Check(ww_slide(C, world.C, call.Of(who), call.Of(from), call.Of(to), time, &c));
            return new SlideEnd { Place = new Place(c.place), Normal = c.normal, IsBlocked = c.blocked != 0, Fits = c.fits != 0 };
        }

        /// <summary>Fills the array with the walls within a range. Returns how many there are.</summary>
        public int WallsNear(World world, Place place, double range, Wall[] walls, Traveller who = default(Traveller), double time = 0)
        {
            var call = Call.Begin();
            fixed (Wall* first = walls)
                return Call.Count(ww_walls_near(C, world.C, call.Of(who), call.Of(place), range, time, (ww_wall*)first, Call.LengthOf(walls)));
        }

        /// <summary>Sweeps the agent's disc toward a point of the same surface. Returns the share travelled.</summary>
        public double Raycast(World world, Place from, Vec2 to, out Vec2 normal, Traveller who = default(Traveller))
        {
            var call = Call.Begin();
            double fraction;
            fixed (Vec2* result = &normal)
                Call.Check(ww_raycast(C, world.C, call.Of(who), call.Of(from), to, &fraction, result));
            return fraction;
        }

        /// <summary>Finds the nearest place on the same surface at which the agent fits.</summary>
        public Place? NearestPoint(World world, Place place, double maxDistance = Infinity, Traveller who = default(Traveller))
        {
            var call = Call.Begin();
            Vec2 point;
            return Call.Found(ww_nearest_point(C, world.C, call.Of(who), call.Of(place), maxDistance, &point))
                ? OnSurfaceOf(world, place, point) : (Place?)null;
        }

        public Place NearestWall(World world, Place place, Traveller who = default(Traveller))
        {
            var call = Call.Begin();
            Vec2 point;
            Call.Check(ww_nearest_wall(C, world.C, call.Of(who), call.Of(place), &point));
            return OnSurfaceOf(world, place, point);
        }

        /// <summary>Picks a place that the agent can reach without a portal. It is null if the agent cannot start.</summary>
        public Place? RandomPoint(World world, Place from, ulong seed, double maxDistance = Infinity, Traveller who = default(Traveller))
        {
            var call = Call.Begin();
            Vec2 point;
            return Call.Found(ww_random_point(C, world.C, call.Of(who), call.Of(from), seed, maxDistance, &point))
                ? OnSurfaceOf(world, from, point) : (Place?)null;
        }

        static Place OnSurfaceOf(World world, Place place, Vec2 point)
        {
            world.TryLocate(place, out Place located);
            return new Place(located.Surface, point);
        }
    }
}
