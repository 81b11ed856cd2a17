using System;
using static Waywright.Native;

namespace Waywright
{
    public enum PathStatus { Found = WW_PATH_FOUND, Partial = WW_PATH_PARTIAL, Unreachable = WW_PATH_UNREACHABLE, Invalid = WW_PATH_INVALID }

    /// <summary>Why a path is partial or invalid.</summary>
    public struct Reason
    {
        public string Kind, Message, Portal;
        public Place Place;
        public double MaxRadius;

        internal unsafe Reason(ww_reason c)
        {
            Kind = Text.Read(c.kind);
            Message = Text.Decode(c.message);
            Portal = Text.Read(c.portal);
            Place = new Place(c.place);
            MaxRadius = c.max_radius;
        }
    }

    /// <summary>One of a query's goals: an index into its Goals, unless Marker is set.</summary>
    public struct Goal
    {
        public int Index;
        public string Marker;
        public double Cost;

        internal unsafe Goal(ww_goal c) { Index = (int)c.index; Marker = Text.Read(c.marker); Cost = c.cost; }
    }

    public struct ModeChange
    {
        public string Mode;
        public Vec2 At;
        public double Distance;
    }

    /// <summary>The part of a path between two portals, in its surface's coordinates. It goes stale with its path.</summary>
    public unsafe struct Leg
    {
        readonly NavPath path;
        readonly int index;

        internal Leg(NavPath path, int index) { this.path = path; this.index = index; }

        ww_leg C
        {
            get
            {
                ww_leg leg;
                Call.Check(ww_path_leg(path.C, Call.Size(index), &leg));
                return leg;
            }
        }

        public string Surface => Text.Read(C.surface);
        /// <summary>The portal at its end. It is empty on the last leg.</summary>
        public string Portal => Text.Read(C.portal);
        public string Animation => Text.Read(C.animation);
        public int PointCount => (int)C.point_count;
        public Vec2 Point(int at) => C.points[Within(at, PointCount)];
        public double Height(int at) => C.heights[Within(at, PointCount)];
        /// <summary>The corridor's cross-sections, each from Left to Right.</summary>
        public int SectionCount => (int)C.section_count;
        public Vec2 Left(int at) => C.left[Within(at, SectionCount)];
        public Vec2 Right(int at) => C.right[Within(at, SectionCount)];

        /// <summary>Fills the array with its movement modes, from its start on. Returns how many there are.</summary>
        public int GetModes(ModeChange[] modes)
        {
            var list = (ww_mode_change*)Call.Begin().Allocate(modes?.Length ?? 0, sizeof(ww_mode_change));
            int count = Call.Count(ww_path_modes(path.C, Call.Size(index), list, Call.LengthOf(modes)));
            for (int at = 0; at < count && at < modes?.Length; ++at)
                modes[at] = new ModeChange { Mode = Text.Read(list[at].mode), At = list[at].at, Distance = list[at].distance };
            return count;
        }

        static int Within(int at, int count) => at >= 0 && at < count ? at : throw new ArgumentOutOfRangeException(nameof(at));
    }

    /// <summary>A view of a path that a navigator or a planner owns. Once that reuses the memory, the view throws.</summary>
    public unsafe struct NavPath
    {
        readonly Loan loan;

        internal NavPath(Lender lender, ww_path* path) { loan = new Loan(lender, path); }

        internal ww_path* C => (ww_path*)loan.Pointer;

        public PathStatus Status => (PathStatus)ww_path_status(C);
        public double Length => ww_path_length(C);
        public double GroundLength => ww_path_ground_length(C);
        public double Cost => ww_path_cost(C);
        public int LegCount => (int)ww_path_leg_count(C);
        public Leg GetLeg(int index) => new Leg(this, index);

        /// <summary>It is null unless the path is partial or invalid.</summary>
        public Reason? Reason
        {
            get
            {
                ww_reason reason;
                return ww_path_reason(C, &reason) != 0 ? new Reason(reason) : (Reason?)null;
            }
        }

        /// <summary>For a query with many goals, the one that the path leads to.</summary>
        public Goal Goal
        {
            get
            {
                ww_goal goal;
                Call.Check(ww_path_goal(C, &goal));
                return new Goal(goal);
            }
        }

        /// <summary>
        /// Fills the arrays with the points in the engine's frame, and the leg of each. Returns how many there are.
        /// </summary>
        public int GetPoints(World world, Vec3[] points, int[] legs = null, double time = 0)
        {
            if (legs?.Length < points?.Length)
                throw new ArgumentException("it must be as long as the array of points", nameof(legs));
            Call.Begin();
            fixed (Vec3* firstPoint = points)
            fixed (int* firstLeg = legs)
                return Call.Count(ww_path_points(C, world.C, time, firstPoint, firstLeg, Call.LengthOf(points)));
        }
    }

    /// <summary>A convex piece of reachable ground, with the cost of reaching each corner.</summary>
    public struct ReachedArea
    {
        public string Surface;
        public Vec2[] Corners;
        public double[] Costs;
    }

    /// <summary>A view of all that an agent can reach. It goes stale at its navigator's next FindReach.</summary>
    public unsafe struct Reach
    {
        readonly Loan loan;

        internal Reach(Lender lender, ww_reach* reach) { loan = new Loan(lender, reach); }

        ww_reach* C => (ww_reach*)loan.Pointer;

        public PathStatus Status => (PathStatus)ww_reach_status(C);
        public int AreaCount => (int)ww_reach_area_count(C);
        public int GoalCount => (int)ww_reach_goal_count(C);

        /// <summary>It is null unless the agent cannot start.</summary>
        public Reason? Reason
        {
            get
            {
                ww_reason reason;
                return ww_reach_reason(C, &reason) != 0 ? new Reason(reason) : (Reason?)null;
            }
        }

        public ReachedArea GetArea(int index)
        {
            ww_reached_area c;
            Call.Check(ww_reach_area(C, Call.Size(index), &c));
            return new ReachedArea
            {
                Surface = Text.Read(c.surface), Corners = Call.Copy(c.corners, c.corner_count), Costs = Call.Copy(c.costs, c.corner_count),
            };
        }

        /// <summary>The cheapest comes first.</summary>
        public Goal GetGoal(int index)
        {
            ww_goal goal;
            Call.Check(ww_reach_goal(C, Call.Size(index), &goal));
            return new Goal(goal);
        }
    }
}
