using static Waywright.Native;

namespace Waywright
{
    public enum PathMode { Fast = WW_MODE_FAST, Shortest = WW_MODE_SHORTEST, Grid = WW_MODE_GRID, Exists = WW_MODE_EXISTS }

    /// <summary>The query filter: an agent's or an agent type's id. The default is the map's first type.</summary>
    public struct Traveller
    {
        public string Agent;
        public double? Radius;

        public Traveller(string agent, double? radius = null) { Agent = agent; Radius = radius; }
        public static implicit operator Traveller(string agent) => new Traveller(agent);
    }

    /// <summary>Overrides a terrain's cost per unit of length. Infinity makes it a wall.</summary>
    public struct TerrainCost
    {
        public string Terrain;
        public double Cost;

        public TerrainCost(string terrain, double cost) { Terrain = terrain; Cost = cost; }

        internal static unsafe ww_terrain_cost* ForC(Call call, TerrainCost[] costs)
        {
            var list = (ww_terrain_cost*)call.Allocate(costs?.Length ?? 0, sizeof(ww_terrain_cost));
            for (int index = 0; index < costs?.Length; ++index)
                list[index] = new ww_terrain_cost { terrain = call.Of(costs[index].Terrain), cost = costs[index].Cost };
            return list;
        }
    }

    /// <summary>A cost penalty for entering a circle.</summary>
    public struct Toll
    {
        public string Surface;
        public Vec2 At;
        public double Radius, Cost;
    }

    /// <summary>A request for a path. Its fields are those of ww_query, and each has a useful default.</summary>
    public struct Query
    {
        public Place From, To;
        public Traveller Who;
        public PathMode Mode;
        public bool WaitForPortals;
        public double Snap, Time, CorridorWidth;
        public string[] Lock;
        public TerrainCost[] Costs;
        public Toll[] Tolls;
        public Place[] Goals;
        public string GoalTag;

        public Query(Place from, Place to) : this() { From = from; To = to; }

        internal unsafe ww_query* ForC(Call call)
        {
            var tolls = (ww_toll*)call.Allocate(Tolls?.Length ?? 0, sizeof(ww_toll));
            for (int index = 0; index < Tolls?.Length; ++index)
            {
                Toll toll = Tolls[index];
                tolls[index] = new ww_toll { surface = call.Of(toll.Surface), at = toll.At, radius = toll.Radius, cost = toll.Cost };
            }
            var goals = (ww_place*)call.Allocate(Goals?.Length ?? 0, sizeof(ww_place));
            for (int index = 0; index < Goals?.Length; ++index)
                goals[index] = call.ValueOf(Goals[index]);
            var query = (ww_query*)call.Allocate(1, sizeof(ww_query));
            *query = new ww_query
            {
                size = Call.Size(sizeof(ww_query)), from = call.ValueOf(From), to = call.ValueOf(To), who = *call.Of(Who),
                mode = (int)Mode, wait_for_portals = Call.Flag(WaitForPortals),
                snap = Snap, time = Time, corridor_width = CorridorWidth,
                @lock = call.Of(Lock), lock_count = Call.LengthOf(Lock),
                costs = TerrainCost.ForC(call, Costs), cost_count = Call.LengthOf(Costs),
                tolls = tolls, toll_count = Call.LengthOf(Tolls),
                goals = goals, goal_count = Call.LengthOf(Goals), goal_tag = call.Of(GoalTag),
            };
            return query;
        }
    }
}
