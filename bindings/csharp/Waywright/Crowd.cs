using System;
using static Waywright.Native;

namespace Waywright
{
    public enum Solver { Saved = WW_SOLVER_SAVED, Paper = WW_SOLVER_PAPER, Grid = WW_SOLVER_GRID, Mesh = WW_SOLVER_MESH }

    /// <summary>Its fields are those of ww_crowd_settings. Start from <see cref="Of"/>.</summary>
    public unsafe struct CrowdSettings
    {
        public Solver Solver;
        public int Threads, Moves;
        public double DistanceWeight, DensityWeight, DensityRadius, StepSeconds;
        public ulong Seed;
        /// <summary>Leaves out the map's agents, spawners and obstacles.</summary>
        public bool StartsEmpty;

        /// <summary>The map's own settings for a solver.</summary>
        public static CrowdSettings Of(World world, Solver solver = Solver.Mesh)
        {
            var c = default(CrowdSettings).ForC();
            Call.Check(ww_crowd_map_settings(world.C, (int)solver, &c));
            return From(c);
        }

        internal static CrowdSettings From(ww_crowd_settings c) => new CrowdSettings
        {
            Solver = (Solver)c.solver, Threads = c.threads, Moves = c.moves, DistanceWeight = c.distance_weight,
            DensityWeight = c.density_weight, DensityRadius = c.density_radius, StepSeconds = c.step_seconds,
            Seed = c.seed, StartsEmpty = c.starts_empty != 0,
        };

        internal ww_crowd_settings ForC() => new ww_crowd_settings
        {
            size = Call.Size(sizeof(ww_crowd_settings)), solver = (int)Solver, threads = Threads, moves = Moves,
            distance_weight = DistanceWeight, density_weight = DensityWeight, density_radius = DensityRadius,
            step_seconds = StepSeconds, seed = Seed, starts_empty = Call.Flag(StartsEmpty),
        };
    }

    public struct Clock
    {
        /// <summary>Pass it to queries as their time.</summary>
        public double Seconds;
        public double StepSeconds, StepFraction;
        public long Steps;
    }

    public enum EventKind
    {
        Spawned = WW_EVENT_SPAWNED, Arrived = WW_EVENT_ARRIVED, CutOff = WW_EVENT_CUT_OFF, Stuck = WW_EVENT_STUCK,
        EnteredPortal = WW_EVENT_ENTERED_PORTAL, LeftPortal = WW_EVENT_LEFT_PORTAL, ChangedMode = WW_EVENT_CHANGED_MODE,
        Departed = WW_EVENT_DEPARTED,
    }

    public struct CrowdEvent
    {
        public EventKind Kind;
        public AgentHandle Agent;
        public double Seconds;
        public string Portal, Animation;
    }

    /// <summary>A disc that agents avoid.</summary>
    public struct Obstacle
    {
        public string Id;
        public Place Place;
        public Vec3 Position;
        public double Radius;
        public bool IsHard;
    }

    /// <summary>The caller's arrays for <see cref="Crowd.Read"/>. Those that are null are skipped.</summary>
    public struct AgentArrays
    {
        public AgentHandle[] Handles;
        public Vec3[] Positions, Velocities, Headings;
        public string[] Modes;
        public AgentState[] States;
        /// <summary>CornersPerAgent places for each agent, of which its CornerCounts are filled.</summary>
        public Vec3[] Corners;
        public int[] CornerCounts;
        public int CornersPerAgent;

        /// <summary>How many agents fit in every array.</summary>
        internal int Capacity
        {
            get
            {
                int least = Corners != null && CornersPerAgent > 0 ? Corners.Length / CornersPerAgent : int.MaxValue;
                least = Least(Least(Least(Least(least, Handles), Positions), Velocities), Headings);
                least = Least(Least(Least(least, Modes), States), CornerCounts);
                return least == int.MaxValue ? 0 : least;
            }
        }

        static int Least(int count, Array array) => Math.Min(count, array?.Length ?? count);
    }

    /// <summary>Moves agents along their paths and round each other.</summary>
    public sealed unsafe class Crowd : NativeObject
    {
        readonly JobAdapter jobs;

        /// <summary>Starts with the map's agents. Only the mesh solver has speeds and agents that the game drives.</summary>
        public Crowd(World world, Solver solver = Solver.Mesh) : base(ww_crowd_new(world.C, (int)solver)) { }

        /// <summary>With a job system, that does the parallel work and the crowd starts no thread.</summary>
        public Crowd(World world, CrowdSettings settings, IJobSystem jobs = null)
            : this(world.C, settings.ForC(), jobs == null ? null : new JobAdapter(jobs)) { }

        Crowd(ww_world* world, ww_crowd_settings settings, JobAdapter jobs) : base(Create(world, settings, jobs)) { this.jobs = jobs; }

        static ww_crowd* Create(ww_world* world, ww_crowd_settings settings, JobAdapter jobs)
        {
            ww_job_system system = jobs == null ? default(ww_job_system) : jobs.ForC();
            settings.jobs = jobs == null ? null : &system;
            ww_crowd* crowd = ww_crowd_new_with_settings(world, &settings);
            if (crowd == null)
                jobs?.Dispose();
            return crowd;
        }

        internal ww_crowd* C => (ww_crowd*)Pointer;

        internal override void Free()
        {
            ww_crowd_free(C);
            jobs?.Dispose();
        }

        public void Advance(double seconds) => Call.Check(ww_crowd_advance(C, seconds));
        /// <summary>Call it after each change to the world.</summary>
        public void SetWorld(World world) => Call.Check(ww_crowd_set_world(C, world.C));

        public int AgentCount => (int)ww_crowd_agent_count(C);
        public int ObstacleCount => (int)ww_crowd_obstacle_count(C);
        public bool AllArrived => ww_crowd_all_arrived(C) != 0;

        public Clock Clock
        {
            get
            {
                ww_clock c;
                Call.Check(ww_crowd_clock(C, &c));
                return new Clock { Seconds = c.seconds, StepSeconds = c.step_seconds, StepFraction = c.step_fraction, Steps = c.steps };
            }
        }

        public CrowdSettings Settings
        {
            get
            {
                var c = default(CrowdSettings).ForC();
                Call.Check(ww_crowd_get_settings(C, &c));
                return CrowdSettings.From(c);
            }
            set
            {
                var c = value.ForC();
                Call.Check(ww_crowd_set_settings(C, &c));
            }
        }

        public Agent this[AgentHandle handle] => new Agent(this, handle);

        /// <summary>With no id, the agent is given one.</summary>
        public Agent Add(Place start, string type = null, string id = null, AgentParams parameters = default(AgentParams))
        {
            var call = Call.Begin();
            var c = parameters.ForC();
            return this[(AgentHandle)Call.Check(ww_agent_add(C, call.Of(id), call.Of(type), call.Of(start), &c))];
        }

        public Agent? Find(string id)
        {
            ulong handle = ww_crowd_find_agent(C, Call.Begin().Of(id));
            return handle != 0 ? this[(AgentHandle)handle] : (Agent?)null;
        }

        /// <summary>Fills the arrays in the order in which the agents joined. Returns how many agents there are.</summary>
        public int Read(AgentArrays arrays) => Read(arrays, null);

        internal int Read(AgentArrays arrays, AgentHandle? only)
        {
            int capacity = arrays.Capacity;
            var call = Call.Begin();
            var modes = arrays.Modes != null ? (byte**)call.Allocate(capacity, sizeof(byte*)) : null;
            int count = 1;
            fixed (AgentHandle* handles = arrays.Handles)
            fixed (Vec3* positions = arrays.Positions, velocities = arrays.Velocities, headings = arrays.Headings, corners = arrays.Corners)
            fixed (AgentState* states = arrays.States)
            fixed (int* cornerCounts = arrays.CornerCounts)
            {
                var c = new ww_agent_arrays
                {
                    size = Call.Size(sizeof(ww_agent_arrays)), capacity = Call.Size(capacity), handles = (ulong*)handles,
                    positions = positions, velocities = velocities, headings = headings, modes = modes, states = (int*)states,
                    corners = corners, corner_counts = (uint*)cornerCounts, corners_per_agent = Call.Size(arrays.CornersPerAgent),
                };
                if (only.HasValue)
                    Call.Check(ww_agent_read(C, (ulong)only.Value, &c));
                else
                    count = Call.Count(ww_crowd_read_agents(C, &c));
            }
            for (int index = 0; modes != null && index < Math.Min(count, capacity); ++index)
                arrays.Modes[index] = Text.Read(modes[index]);
            return count;
        }

        /// <summary>Fills the array with the events of the latest <see cref="Advance"/>. Returns how many there are.</summary>
        public int GetEvents(CrowdEvent[] events)
        {
            var list = (ww_event*)Call.Begin().Allocate(events?.Length ?? 0, sizeof(ww_event));
            int count = Call.Count(ww_crowd_events(C, list, Call.LengthOf(events)));
            for (int index = 0; index < count && index < events?.Length; ++index)
            {
                ww_event c = list[index];
                events[index] = new CrowdEvent
                {
                    Kind = (EventKind)c.kind, Agent = (AgentHandle)c.agent, Seconds = c.seconds,
                    Portal = Text.Read(c.portal), Animation = Text.Read(c.animation),
                };
            }
            return count;
        }

        /// <summary>Closes a portal to all agents of this crowd, or opens it again.</summary>
        public void SetPortalLocked(string portal, bool isLocked) =>
            Call.Check(ww_crowd_set_portal_locked(C, Call.Begin().Of(portal), Call.Flag(isLocked)));

        /// <summary>An agent stays inside a manual portal until <see cref="Agent.FinishPortal"/>.</summary>
        public void SetPortalManual(string portal, bool isManual) =>
            Call.Check(ww_crowd_set_portal_manual(C, Call.Begin().Of(portal), Call.Flag(isManual)));

        /// <summary>Adds or moves a disc. Agents never enter a hard one.</summary>
        public void SetObstacle(string id, Place place, double radius, bool isHard = true)
        {
            var call = Call.Begin();
            Call.Check(ww_crowd_set_obstacle(C, call.Of(id), call.Of(place), radius, Call.Flag(isHard)));
        }

        public void RemoveObstacle(string id) => Call.Check(ww_crowd_remove_obstacle(C, Call.Begin().Of(id)));

        public Obstacle GetObstacle(int index)
        {
            ww_obstacle c;
            Call.Check(ww_crowd_obstacle(C, Call.Size(index), &c));
            return new Obstacle
            {
                Id = Text.Read(c.id), Place = new Place(c.place), Position = c.position, Radius = c.radius, IsHard = c.is_hard != 0,
            };
        }
    }
}
