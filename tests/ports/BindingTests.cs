// Tests what the golden run leaves out.
//
// usage: BindingTests.exe harbour-town.wwnav LAYOUTS, where LAYOUTS holds the C compiler's sizes and offsets

using System;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using System.Threading;
using Waywright;

static class BindingTests
{
    static readonly Place square = new Place(56.5, 33.5), east = new Place(92, 30.5);
    static string mapFile, layoutsFile;
    static int failures;

    static void Expect(bool holds, [CallerLineNumber] int line = 0)
    {
        if (!holds)
            Console.Error.WriteLine($"BindingTests.cs:{line}: failure {++failures}");
    }

    static string Refusal<T>(Action action) where T : Exception
    {
        try { action(); }
        catch (T failure) { return failure.Message; }
        return "accepted";
    }

    static string LayoutOf(Type type) => string.Join(" ",
        type.GetFields().Select(field => (int)Marshal.OffsetOf(type, field.Name)).Prepend(Marshal.SizeOf(type)));

    static void TestLayoutsAreTheCompilers(World world, Navigator navigator)
    {
        var layouts = File.ReadLines(layoutsFile).Select(line => line.Split(new[] { ' ' }, 2)).ToDictionary(line => line[0], line => line[1]);
        Expect(layouts.Count > 30);
        foreach (var pair in layouts)
        {
            Type type = pair.Key == "ww_point" ? typeof(Vec2) : pair.Key == "ww_vec3" ? typeof(Vec3) : typeof(Native).GetNestedType(pair.Key);
            Expect(LayoutOf(type) == pair.Value);
        }
        Expect(LayoutOf(typeof(Triangle)) == layouts["ww_triangle"] && LayoutOf(typeof(Wall)) == layouts["ww_wall"]);
        Marshal.PrelinkAll(typeof(Native));
    }

    static void TestMistakesThrowAndChangeNothing(World world, Navigator navigator)
    {
        Expect(Refusal<WaywrightException>(() => World.Load("ほか.wwnav")).Contains("ほか.wwnav"));
        Expect(Refusal<WaywrightException>(() => World.FromBytes(null)).Contains("empty"));
        Expect(Refusal<WaywrightException>(() => navigator.WallsNear(world, square, 2, null, "ghost")).Contains("ghost"));
        Expect(navigator.WallsNear(world, square, 0, null) == 0);
        Expect(Refusal<WaywrightException>(() => navigator.NearestGround(world, new Vec3(double.NaN, 0, 0))).Contains("finite"));
        Expect(navigator.NearestGround(world, new Vec3(-50, 0, 0), 1) == null);
        Expect(navigator.RandomGround(world, 1, new Traveller(null, 500)) == null);
        Expect(navigator.NearestPoint(world, square, 1, "boat") == null && navigator.RandomPoint(world, square, 1, 5, "boat") == null);
        Expect(Refusal<ArgumentException>(() => world.RemoveShape("a\0b")).Contains("null character"));
        Expect(Refusal<ArgumentException>(() => world.GetSurface(-1)).Contains("negative"));
        byte[] save = world.Save();
        save[save.Length / 2] ^= 1;
        Expect(Refusal<WaywrightException>(() => world.Restore(save)).Contains("damaged"));
        Expect(Refusal<WaywrightException>(() => Library.SetAllocator(IntPtr.Zero, IntPtr.Zero, IntPtr.Zero)) != "accepted");
    }

    static void TestStaleResultsThrow(World world, Navigator navigator)
    {
        NavPath first = navigator.FindPath(world, new Query(square, east));
        Leg leg = first.GetLeg(0);
        Expect(Refusal<ArgumentOutOfRangeException>(() => leg.Point(leg.PointCount)) != "accepted");
        Expect(Refusal<ArgumentException>(() => first.GetPoints(world, new Vec3[4], new int[3])) != "accepted");
        NavPath second = navigator.FindPath(world, new Query(east, square));
        Expect(Refusal<InvalidOperationException>(() => leg.Point(0)).Contains("stale"));
        navigator.Dispose();
        Expect(Refusal<InvalidOperationException>(() => second.GetLeg(0).Point(0)).Contains("stale"));
        Expect(Refusal<ObjectDisposedException>(() => navigator.GroundAt(world, square)).Contains("Navigator"));
        GameData data = world.DataOf("inn");
        world.SetLocks("inn-door");
        Expect(Refusal<InvalidOperationException>(() => data.HasTag("x")).Contains("stale"));
    }

    static void TestEditsKeepUtf8AndShowInTheContents(World world, Navigator navigator)
    {
        var hut = new NewSurface
        {
            Id = "小屋", Kind = SurfaceKind.Floor, Position = new Vec2(30, 40), Elevation = 5, Columns = 2, Rows = 1,
            Heights = new[] { 0.5f, 0.5f }, Terrain = "footpath",
        };
        var ladder = new NewPortal
        {
            Id = "échelle", Animation = "🪜", Kind = PortalKind.Stairs, Cost = 7,
            From = new PortalEnd("world", square.At), To = new PortalEnd("小屋", new Vec2(1, 0.5)),
        };
        world.AddSurface(hut, ladder);
        world.SetAxes(Axes.YUpLeftHanded, 2);
        Ground top = navigator.GroundAt(world, world.PlaceAt(new Vec3(-62, 11, 81)));
        Expect(top.Place.Surface == "小屋" && top.Terrain == "footpath" && top.Point.Y == 11 && world.Scale == 2);
        var query = new Query(square, top.Place);
        NavPath path = navigator.FindPath(world, query);
        Expect(path.Status == PathStatus.Found && path.GetLeg(0).Animation == "🪜" && Math.Abs(path.Cost - 7) < 1e-9);

        world.AddAgentType("kid", 0.2, 1, "walk");
        world.AddAgent("Zoë", "kid");
        world.SetLocks("échelle", "kid");
        query.Who = "Zoë";
        Expect(navigator.FindPath(world, query).Reason?.Kind == "locked");
        world.SetKeys("Zoë", "échelle");
        Expect(navigator.FindPath(world, query).Status == PathStatus.Found);
        PortalInfo portal = world.GetPortal(world.FindPortal("échelle"));
        Expect(portal.LockedFor.Single() == "kid" && portal.ToA.X == -62 && portal.Kind == PortalKind.Stairs);
        Expect(world.GetAgentType(world.AgentTypeCount - 1).Modes.Single() == "walk");
        Expect(world.GetSurface(world.FindSurface("小屋")).XAxis.X == -2);
        world.RemoveSurface("小屋");
        Expect(world.FindSurface("小屋") == -1 && world.FindPortal("échelle") == -1);
    }

    static void TestLongListsOfArguments(World world, Navigator navigator)
    {
        var goals = Enumerable.Repeat(new Place("world", east.At), 300).Append(new Place("world", new Vec2(57.5, 33.5))).ToArray();
        Expect(navigator.FindPath(world, new Query { From = square, Goals = goals }).Goal.Index == 300);
    }

    static void TestAgents(World world, Navigator navigator)
    {
        CrowdSettings settings = CrowdSettings.Of(world);
        settings.StartsEmpty = true;
        using (var crowd = new Crowd(world, settings))
        {
            Agent agent = crowd.Add(square, id: "Zoë", parameters: new AgentParams { Speed = 3, AvoidanceMask = 4 });
            Expect(agent.Goal == null && agent.GetParams().AvoidanceMask == 4 && agent.Id == "Zoë");
            agent.SetGoal(navigator.NearestGround(world, world.GetPortal(world.FindPortal("inn-rooms-stairs")).ToA).Value.Place);
            crowd.SetPortalManual("inn-rooms-stairs", true);
            for (int frame = 0; frame < 600; ++frame)
                crowd.Advance(0.1);
            Expect(agent.Passage?.Portal == "inn-rooms-stairs" && Math.Abs(crowd.Clock.Seconds - 60) < 1e-6);
            agent.FinishPortal();
            crowd.Advance(1);
            var events = new CrowdEvent[8];
            Expect(crowd.GetEvents(events) > 0 && events[0].Kind == EventKind.LeftPortal && events[0].Agent == agent.Handle);

            crowd.Add(east);
            var arrays = new AgentArrays { Positions = new Vec3[2], Modes = new string[1] };
            Expect(crowd.Read(arrays) == 2 && arrays.Modes[0] == "walk" && arrays.Positions[1].X == 0);
            agent.Remove();
            Expect(!agent.Exists && Refusal<WaywrightException>(() => agent.Goal.ToString()).Contains("stale"));
        }
    }

    sealed class Threads : IJobSystem
    {
        public int Loops, Jobs;
        public int Workers => 2;

        public void ParallelFor(Loop loop)
        {
            ++Loops;
            System.Threading.Tasks.Parallel.For(0, 2, worker =>
            {
                for (int index = worker; index < loop.Count; index += 2)
                    loop.Run(index, worker);
            });
        }

        public bool RunInBackground(Job job)
        {
            Interlocked.Increment(ref Jobs);
            return ThreadPool.QueueUserWorkItem(state => job.Run());
        }
    }

    static void TestAPlannerRunsOnTheGamesJobs(World world, Navigator navigator)
    {
        var jobs = new Threads();
        using (var planner = new Planner(world, jobs, 2))
        {
            GC.Collect();
            Ticket ticket = planner.Submit(new Query(square, east));
            for (int wait = 0; wait < 20000 && planner.Poll(ticket, out bool early) == null; ++wait, Thread.Sleep(1))
                planner.Update(0);
            Expect(planner.Poll(ticket, out bool isStale)?.Cost == navigator.FindPath(world, new Query(square, east)).Cost && !isStale && jobs.Jobs > 0);
        }
    }

    static void TestACrowdOnTheGamesJobsRunsAsItDoesAlone(World world, Navigator navigator)
    {
        var jobs = new Threads();
        var ends = new[] { null, jobs }.Select(system =>
        {
            using (var crowd = new Crowd(world, CrowdSettings.Of(world), system))
            {
                for (ulong seed = 0; seed < 400; ++seed)
                    Refusal<WaywrightException>(() => crowd.Add(navigator.RandomGround(world, seed).Value.Place).SetGoal(square));
                GC.Collect();
                crowd.Advance(2);
                var arrays = new AgentArrays { Positions = new Vec3[crowd.AgentCount] };
                crowd.Read(arrays);
                return arrays.Positions;
            }
        }).ToList();
        Expect(ends[0].Length > 300 && ends[0].SequenceEqual(ends[1]) && jobs.Loops > 0);
    }

    static void TestAFrameMakesNoGarbage(World world, Navigator navigator)
    {
        var arrays = new AgentArrays { Handles = new AgentHandle[64], Positions = new Vec3[64], Modes = new string[64] };
        var events = new CrowdEvent[64];
        var points = new Vec3[256];
        long bytes = 0;
        // The first run meets every string that the second will.
        for (int run = 0; run < 2; ++run)
            using (var crowd = new Crowd(world))
            {
                Agent player = crowd.Find("baker").Value;
                bytes = GC.GetAllocatedBytesForCurrentThread();
                for (int frame = 0; frame < 300; ++frame)
                {
                    player.RequestVelocity(new Vec3(1, 0, 0));
                    crowd.Advance(0.1);
                    crowd.Read(arrays);
                    crowd.GetEvents(events);
                    navigator.FindPath(world, new Query(world.PlaceAt(player.Position), east) { Who = "cyclist" }).GetPoints(world, points);
                    navigator.Slide(world, player.Place, square);
                    navigator.NearestGround(world, new Vec3(-50, 0, 0), 1);
                }
                bytes = GC.GetAllocatedBytesForCurrentThread() - bytes;
            }
        Expect(bytes == 0);
        bytes = GC.GetAllocatedBytesForCurrentThread();
        GC.KeepAlive(new byte[100]);
        Expect(GC.GetAllocatedBytesForCurrentThread() > bytes);
    }

    static int Main(string[] arguments)
    {
        mapFile = arguments[0];
        layoutsFile = arguments[1];
        var tests = typeof(BindingTests).GetMethods(BindingFlags.NonPublic | BindingFlags.Static)
            .Where(method => method.Name.StartsWith("Test", StringComparison.Ordinal)).ToList();
        foreach (MethodInfo test in tests)
            using (var world = World.FromBytes(File.ReadAllBytes(mapFile)))
            using (var navigator = new Navigator())
                test.Invoke(null, new object[] { world, navigator });
        Console.WriteLine($"{tests.Count} tests of the C# binding, {failures} failures");
        return failures == 0 ? 0 : 1;
    }
}
