using System;
using static Waywright.Native;

namespace Waywright
{
    /// <summary>Names an agent of one crowd until it leaves, and also after a save is restored.</summary>
    public enum AgentHandle : ulong { None }

    public enum AgentState
    {
        Idle = WW_AGENT_IDLE, Moving = WW_AGENT_MOVING, Waiting = WW_AGENT_WAITING, Stuck = WW_AGENT_STUCK,
        CutOff = WW_AGENT_CUT_OFF, Arrived = WW_AGENT_ARRIVED,
    }

    public enum BehaviourKind { Patrol = WW_BEHAVIOUR_PATROL, Wander = WW_BEHAVIOUR_WANDER, Follow = WW_BEHAVIOUR_FOLLOW }

    /// <summary>What sets an agent apart from others of its type, in map units.</summary>
    public unsafe struct AgentParams
    {
        /// <summary>0 for its type's.</summary>
        public double Speed, Radius;
        public double Priority, ArrivalDistance;
        /// <summary>It avoids those whose layers share a bit with its mask. By default it is on layer 1, and avoids all.</summary>
        public uint? AvoidanceLayers, AvoidanceMask;
        /// <summary>The crowd gives it a velocity, and the game moves it and calls <see cref="Agent.SetPosition"/>.</summary>
        public bool IsMovedByGame;

        internal ww_agent_params ForC() => new ww_agent_params
        {
            size = Call.Size(sizeof(ww_agent_params)), speed = Speed, radius = Radius, priority = Priority,
            arrival_distance = ArrivalDistance, avoidance_layers = AvoidanceLayers ?? 1,
            avoidance_mask = AvoidanceMask ?? uint.MaxValue,
            has_layers = Call.Flag(AvoidanceLayers.HasValue || AvoidanceMask.HasValue), is_moved_by_game = Call.Flag(IsMovedByGame),
        };
    }

    public struct Stop
    {
        public Place Place;
        public double Pause;
    }

    /// <summary>What an agent keeps doing while it has no goal to reach.</summary>
    public struct AgentBehaviour
    {
        public BehaviourKind Kind;
        public Stop[] Stops;
        public string Leader;
        /// <summary>How near a follower comes, or 0 for five of its radii.</summary>
        public double Distance;
    }

    /// <summary>An agent's traversal of a portal.</summary>
    public struct Passage
    {
        public string Portal, Animation;
        public Vec3 From, To;
        public double Progress;
    }

    /// <summary>An agent of a crowd. Once it has left, every member but <see cref="Exists"/> throws.</summary>
    public unsafe struct Agent
    {
        readonly Crowd crowd;

        internal Agent(Crowd crowd, AgentHandle handle) { this.crowd = crowd; Handle = handle; }

        public AgentHandle Handle { get; }
        ulong H => (ulong)Handle;

        public bool Exists
        {
            get
            {
                UIntPtr index;
                return crowd != null && ww_agent_index(crowd.C, H, &index) != 0;
            }
        }

        /// <summary>Its present index in the arrays of <see cref="Crowd.Read"/>.</summary>
        public int Index
        {
            get
            {
                UIntPtr index;
                Call.Check(ww_agent_index(crowd.C, H, &index));
                return (int)index;
            }
        }

        ww_agent Details
        {
            get
            {
                ww_agent agent;
                Call.Check(ww_crowd_agent(crowd.C, Call.Size(Index), &agent));
                return agent;
            }
        }

        Vec3 Vector(int which)
        {
            Vec3* all = stackalloc Vec3[3];
            var arrays = new ww_agent_arrays
            {
                size = Call.Size(sizeof(ww_agent_arrays)), capacity = Call.Size(1), positions = all, velocities = all + 1, headings = all + 2,
            };
            Call.Check(ww_agent_read(crowd.C, H, &arrays));
            return all[which];
        }

        public string Id => Text.Read(Details.id);
        public Place Place => new Place(Details.place);
        public AgentState State => (AgentState)Details.state;
        public double Radius => Details.radius;
        public Vec3 Position => Vector(0);
        public Vec3 Velocity => Vector(1);
        public Vec3 Heading => Vector(2);

        /// <summary>Reads it into the first item of each array.</summary>
        public void Read(AgentArrays arrays) => crowd.Read(arrays, Handle);

        public Place? Goal
        {
            get
            {
                ww_place goal;
                return Index >= 0 && ww_agent_goal(crowd.C, H, &goal) != 0 ? new Place(goal) : (Place?)null;
            }
        }

        /// <summary>It is null unless the agent is inside a portal.</summary>
        public Passage? Passage
        {
            get
            {
                ww_passage c;
                if (Index < 0 || ww_agent_passage(crowd.C, H, &c) == 0)
                    return null;
                return new Passage
                {
                    Portal = Text.Read(c.portal), Animation = Text.Read(c.animation), From = c.from, To = c.to, Progress = c.progress,
                };
            }
        }

        public AgentParams GetParams()
        {
            var c = default(AgentParams).ForC();
            Call.Check(ww_agent_get_params(crowd.C, H, &c));
            return new AgentParams
            {
                Speed = c.speed, Radius = c.radius, Priority = c.priority, ArrivalDistance = c.arrival_distance,
                AvoidanceLayers = c.has_layers != 0 ? c.avoidance_layers : (uint?)null,
                AvoidanceMask = c.has_layers != 0 ? c.avoidance_mask : (uint?)null, IsMovedByGame = c.is_moved_by_game != 0,
            };
        }

        public void SetParams(AgentParams parameters)
        {
            var c = parameters.ForC();
            Call.Check(ww_agent_set_params(crowd.C, H, &c));
        }

        /// <summary>With null, it stays where it is, or resumes its behaviour.</summary>
        public void SetGoal(Place? goal) => Call.Check(ww_agent_set_goal(crowd.C, H, Call.Begin().Of(goal)));
        public void SetGoalArea(string marker) => Call.Check(ww_agent_set_goal_area(crowd.C, H, Call.Begin().Of(marker)));

        public void SetBehaviour(AgentBehaviour? behaviour)
        {
            var call = Call.Begin();
            AgentBehaviour own = behaviour.GetValueOrDefault();
            var stops = (ww_stop*)call.Allocate(own.Stops?.Length ?? 0, sizeof(ww_stop));
            for (int index = 0; index < own.Stops?.Length; ++index)
                stops[index] = new ww_stop { place = call.ValueOf(own.Stops[index].Place), pause = own.Stops[index].Pause };
            var c = new ww_behaviour
            {
                kind = (int)own.Kind, stops = stops, stop_count = Call.LengthOf(own.Stops), leader = call.Of(own.Leader), distance = own.Distance,
            };
            Call.Check(ww_agent_set_behaviour(crowd.C, H, behaviour.HasValue ? &c : null));
        }

        /// <summary>Drops its goal, and has it keep to this velocity as far as walls and other agents allow.</summary>
        public void RequestVelocity(Vec3 velocity) => Call.Check(ww_agent_request_velocity(crowd.C, H, &velocity));
        public void Push(Vec3 offset, double seconds) => Call.Check(ww_agent_push(crowd.C, H, &offset, seconds));
        public void Teleport(Place place) => Call.Check(ww_agent_teleport(crowd.C, H, Call.Begin().Of(place)));
        /// <summary>Tells the crowd where the game's own controller has put it.</summary>
        public void SetPosition(Place place) => Call.Check(ww_agent_set_position(crowd.C, H, Call.Begin().Of(place)));
        /// <summary>Lets it out of the manual portal that it is in.</summary>
        public void FinishPortal() => Call.Check(ww_agent_finish_portal(crowd.C, H));
        public void Remove() => Call.Check(ww_agent_remove(crowd.C, H));
    }
}
