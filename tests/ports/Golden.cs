// The run of golden.c, through the C# binding. It must print the same.

using System;
using System.IO;
using System.Text;
using Waywright;

static class Golden
{
    const int Capacity = 8192, Corners = 2;

    static readonly string[] types = { "pedestrian", "cyclist", "car", "swimmer", "boat", "climber" };
    static readonly string[] terrains = { "wall", "street", "wall", "shallow-water", "ground" };
    static readonly Navigator navigator = new Navigator();
    static readonly Vec3[] points = new Vec3[Capacity];
    static readonly CrowdEvent[] events = new CrowdEvent[Capacity];
    static readonly AgentArrays agents = new AgentArrays
    {
        Positions = new Vec3[Capacity], Velocities = new Vec3[Capacity], Headings = new Vec3[Capacity],
        States = new AgentState[Capacity], Corners = new Vec3[Capacity * Corners], CornerCounts = new int[Capacity],
        CornersPerAgent = Corners,
    };

    static string mapFile;
    static World world;
    static ulong hash, seed;

    static void Mix(ulong bits)
    {
        hash = (hash ^ bits) * 0x9e3779b97f4a7c15;
        hash ^= hash >> 29;
    }

    static void Mix(double value) => Mix((ulong)BitConverter.DoubleToInt64Bits(value));
    static void Mix(byte[] bytes) => Array.ForEach(bytes, each => Mix((ulong)each));
    static void Mix(string text) => Mix(Encoding.UTF8.GetBytes(text));
    static void Mix(Vec3 vector) { Mix(vector.X); Mix(vector.Y); Mix(vector.Z); }
    static void Report(string part) => Console.Write($"{part} {hash:x16}\n");

    static double RandomBelow(double limit)
    {
        seed = seed * 6364136223846793005 + 1442695040888963407;
        return (double)(seed >> 40) / 16777216 * limit;
    }

    static Vec3 RandomStep(double size) => new Vec3(RandomBelow(2 * size) - size, 0, RandomBelow(2 * size) - size);
    static Place RandomPlace(string type) => navigator.RandomGround(world, (ulong)RandomBelow(16777216), type).Value.Place;

    static Place RandomOutdoors(string type)
    {
        Place place = RandomPlace(type);
        return place.Surface == "world" ? place : RandomOutdoors(type);
    }

    static void Begin()
    {
        world?.Dispose();
        world = World.Load(mapFile);
        world.SetAxes(Axes.YUp);
        hash = seed = 1;
    }

    static void Mix(NavPath path, double time)
    {
        Mix((ulong)path.Status);
        Mix(path.Cost);
        Mix(path.GroundLength);
        for (int index = 0, count = path.GetPoints(world, points, null, time); index < count; ++index)
            Mix(points[index]);
        for (int index = 0; index < path.LegCount; ++index)
        {
            Leg leg = path.GetLeg(index);
            Mix(leg.Portal);
            for (int section = 0; section < leg.SectionCount; ++section)
                Mix(leg.Left(section).X - leg.Right(section).Y);
        }
        Mix(path.Reason?.Message ?? "");
    }

    static Query RandomQuery(int number)
    {
        string type = types[number % 7 % 6];
        return new Query(RandomPlace(type), RandomPlace(type))
        {
            Who = type, Mode = (PathMode)(number % 4), Time = number * 0.375, CorridorWidth = 2,
        };
    }

    static void RunPaths()
    {
        Begin();
        for (int number = 0; number < 280; ++number)
        {
            Query query = RandomQuery(number);
            query.Costs = new[] { new TerrainCost("footpath", 4), new TerrainCost("street", double.PositiveInfinity) };
            Array.Resize(ref query.Costs, number % 5 == 0 ? number % 3 : 0);
            if (number % 9 == 0)
                query.Tolls = new[] { new Toll { At = new Vec2(60, 35), Radius = 6, Cost = 20 } };
            Mix(navigator.FindPath(world, query), query.Time);
        }
        Report("paths");
    }

    static void RunOtherQueries()
    {
        var walls = new Wall[Capacity];
        Begin();
        for (int number = 0; number < 60; ++number)
        {
            Query query = RandomQuery(number);
            query.Mode = PathMode.Fast;
            Reach reach = navigator.FindReach(world, query, 8);
            for (int index = 0; index < reach.AreaCount; ++index)
                Mix(reach.GetArea(index).Costs[0] + reach.GetArea(index).Corners[0].X);
            Mix(navigator.FindFleePath(world, query, 8), query.Time);
            Hit hit = navigator.Sweep(world, query.From, query.To, query.Who, query.Time);
            Mix(hit.Point);
            Mix(hit.Normal);
            Mix(navigator.Slide(world, query.From, query.To, query.Who, query.Time).Place.At.X);
            Mix(navigator.NearestGround(world, RandomStep(120), who: query.Who, time: query.Time).Value.Point);
            for (int index = 0, count = navigator.WallsNear(world, query.From, 4, walls, query.Who); index < count; ++index)
                Mix(walls[index].A);
            NavPath? path = null;
            for (navigator.BeginPath(world, query); path == null; Mix(1UL))
                path = navigator.ContinuePath(200);
            Mix(path.Value, query.Time);
        }
        Report("queries");
    }

    static void EditShape(int number)
    {
        string id = $"s{number % 10}";
        Vec2 at = RandomOutdoors(null).At;
        Vec3 arm = RandomStep(2);
        Vec2[] corners =
        {
            new Vec2(at.X + arm.X, at.Y + arm.Z), new Vec2(at.X - arm.Z, at.Y + arm.X),
            new Vec2(at.X - arm.X, at.Y - arm.Z), new Vec2(at.X + arm.Z, at.Y - arm.X),
        };
        if (number / 10 % 3 == 0)
            world.AddShape(id, terrains[number % 5], corners);
        else if (number / 10 % 3 == 1)
            world.MoveShape(id, corners);
        else
            world.RemoveShape(id);
    }

    static void RunEdits()
    {
        Begin();
        world.PlaceCopy(world, "cottage", new Vec2(70, 66), 33);
        world.SetLocks("inn-door", types[0]);
        for (int number = 0; number < 50; ++number)
        {
            EditShape(number);
            int left = (int)RandomBelow(110), top = (int)RandomBelow(70);
            world.Paint(left, top, left + 3, top + 2, terrains[number % 5]);
            world.SetPose("ferry", new Vec2(40, 66), RandomBelow(360));
            if (number == 30)
                world.Settle();
            Query query = RandomQuery(number);
            Mix(navigator.FindPath(world, query), query.Time);
        }
        var triangles = new Triangle[world.GetTriangles(null)];
        world.GetTriangles(triangles);
        Array.ForEach(triangles, triangle => Mix(triangle.A));
        Report("edits");
    }

    static void Step(Crowd crowd)
    {
        crowd.Advance(0.1);
        for (int index = 0, count = crowd.Read(agents); index < count; ++index)
        {
            Mix(agents.Positions[index]);
            Mix(agents.Velocities[index]);
            Mix(agents.Headings[index]);
            Mix((ulong)agents.States[index]);
            for (int corner = 0; corner < agents.CornerCounts[index]; ++corner)
                Mix(agents.Corners[index * Corners + corner]);
        }
        for (int index = 0, count = crowd.GetEvents(events); index < count; ++index)
            Mix((ulong)events[index].Agent * 8 + (ulong)events[index].Kind);
    }

    static Agent? AddIfRoom(Crowd crowd, Place start, string type)
    {
        try { return crowd.Add(start, type); }
        catch (WaywrightException) { return null; }
    }

    static Crowd NewCrowd(Solver solver)
    {
        var crowd = new Crowd(world, solver);
        for (int number = 0; number < 60; ++number)
        {
            string type = types[number % 5 == 0 ? number % 6 : 0];
            Place start = RandomOutdoors(type);
            Place goal = number % 2 == 0 ? RandomOutdoors(type) : new Place(56.5, 33.5);
            AddIfRoom(crowd, start, type)?.SetGoal(goal);
        }
        return crowd;
    }

    static void RunSolver(string name, Solver solver)
    {
        Begin();
        using (Crowd crowd = NewCrowd(solver))
            for (int frame = 0; frame < 600; ++frame)
                Step(crowd);
        Report(name);
    }

    static void Play(Crowd crowd, int firstFrame, int endFrame)
    {
        Agent player = crowd.Find("baker").Value, puppet = crowd.Find("docker").Value;
        seed = (ulong)firstFrame;
        for (int frame = firstFrame; frame < endFrame; ++frame)
        {
            Vec3 velocity = RandomStep(1.5);
            if (frame % 20 == 0)
            {
                player.RequestVelocity(velocity);
                EditShape(frame / 20);
                crowd.SetWorld(world);
            }
            if (frame % 50 == 25)
                player.Push(velocity, 0.5);
            Vec3 at = puppet.Position, wish = puppet.Velocity;
            puppet.SetPosition(world.PlaceAt(new Vec3(at.X + wish.X / 16, at.Y, at.Z + wish.Z / 16)));
            Step(crowd);
        }
    }

    static void RunGame(string saveToWrite, string saveToLoad)
    {
        Begin();
        using (Crowd crowd = NewCrowd(Solver.Mesh))
        {
            crowd.Find("docker").Value.SetParams(new AgentParams { Speed = 2, Radius = 0.25, IsMovedByGame = true });
            var chase = new AgentBehaviour { Kind = BehaviourKind.Follow, Leader = "baker" };
            for (int number = 0; number < 10; ++number)
                AddIfRoom(crowd, RandomOutdoors(null), null)?.SetBehaviour(chase);
            Play(crowd, 0, 300);
            Report("game");
            hash = 1;
            Mix(world.Save(crowd));
            Report("save");
            File.WriteAllBytes(saveToWrite, world.Save(crowd));
        }
        Begin();
        using (var crowd = new Crowd(world))
        {
            world.Restore(File.ReadAllBytes(saveToLoad), crowd);
            Play(crowd, 300, 500);
        }
        Report("loaded");
    }

    static void Main(string[] arguments)
    {
        mapFile = arguments[0];
        RunPaths();
        RunOtherQueries();
        RunEdits();
        RunSolver("paper", Solver.Paper);
        RunSolver("grid", Solver.Grid);
        RunSolver("mesh", Solver.Mesh);
        RunGame(arguments[1], arguments[2]);
    }
}
