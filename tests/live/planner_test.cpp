#include "nav/asking.h"
#include "support/small_town.h"
#include "support/thread_count.h"

#include <waywright/bake/live_world.h>
#include <waywright/base/job_system.h>
#include <waywright/nav/planner.h>

#include <map>
#include <thread>

namespace waywright {
namespace {

using testing::ElementsAre;

constexpr PlannerSettings inTurns{.deterministic = true};
const PathQuery throughTheHouse = between({2, 5}, {16, 5}, 0.3);

/// Pillars and roads, over which a corner-to-corner search takes many steps.
Map pillaredField() {
    Map map = Map::blank(60, 60);
    Random random(2);
    for (int y = 1; y < 59; y += 3)
        for (int x = 1; x < 59; x += 3)
            map.editWorld().cells.set({x, y}, random.below(2) == 0 ? oracle::Wall : oracle::Street);
    return map;
}
const PathQuery acrossTheField = between({0.5, 0.5}, {59.5, 50.5}, 0.3);

TEST(Planner, APlanIsDeliveredByUpdateAlone) {
    Planner planner(bake(smallTown()));
    int calls = 0;
    const Ticket ticket = planner.submit(throughTheHouse, 0, [&](Ticket, const Plan&) { ++calls; });
    EXPECT_EQ(planner.poll(ticket), nullptr);
    EXPECT_TRUE(planner.isPending(ticket));
    planner.finish();
    EXPECT_EQ(calls, 1);
    EXPECT_FALSE(planner.isPending(ticket));
    EXPECT_NEAR(planner.poll(ticket)->path.cost, 14, 1e-6);
    planner.cancel(ticket);
    EXPECT_EQ(planner.poll(ticket), nullptr);
    EXPECT_FALSE(planner.replan(ticket));
}

TEST(Planner, APlanToTaggedMarkersGoesStaleWhenOneOfThemMoves) {
    Map map = Map::blank(20, 4);
    map.markers = {{.id = "far", .place = Place::inWorld({18, 2}), .data = {{"shop"}}},
                   {.id = "near", .place = Place::inWorld({8, 2}), .data = {{"shop"}}},
                   {.id = "well", .place = Place::inWorld({3, 2})}};
    const World world = bake(map);
    Planner planner(world, inTurns);
    const Ticket ticket =
        planner.submit({.from = Place::inWorld({2, 2}), .who = {.costs = {{"ground", 2}}}, .goalTag = "shop"});
    planner.finish();
    EXPECT_EQ(planner.poll(ticket)->path.marker, "near");
    EXPECT_NEAR(planner.poll(ticket)->path.cost, 12, 1e-6);
    map.markers.edit(2).place.at.x = 4;
    EXPECT_THAT(planner.setWorld(rebake(world, map)), ElementsAre());
    map.markers.edit(0).place.at.x = 5;
    EXPECT_THAT(planner.setWorld(rebake(world, map)), ElementsAre(ticket));
    planner.replan(ticket);
    planner.finish();
    EXPECT_EQ(planner.poll(ticket)->path.marker, "far");
}

TEST(Planner, ABadQueryFailsByName) {
    Planner planner(bake(smallTown()));
    const Ticket ticket = planner.submit({.who = {"dragon"}});
    planner.finish();
    EXPECT_THAT(planner.poll(ticket)->verdict.error().message(), testing::HasSubstr("dragon"));
}

TEST(Planner, PriorityComesFirstAndCancelledQueriesNever) {
    Planner planner(bake(smallTown()), inTurns);
    std::vector<Ticket> order;
    const auto note = [&](Ticket ticket, const Plan&) {
        order.push_back(ticket);
        planner.cancel(ticket);
    };
    const Ticket first = planner.submit(throughTheHouse, 0, note);
    const Ticket second = planner.submit(throughTheHouse, 0, note);
    planner.cancel(planner.submit(throughTheHouse, 9, note));
    const Ticket urgent = planner.submit(throughTheHouse, 5, note);
    planner.finish();
    EXPECT_THAT(order, ElementsAre(urgent, first, second));
}

TEST(Planner, ABudgetSpreadsOneSearchOverFrames) {
    const World world = bake(pillaredField());
    const Path whole = ask(world, acrossTheField);
    ASSERT_GT(whole.steps, 500) << "too short a search to span several frames";
    Planner planner(world, inTurns);
    const Ticket ticket = planner.submit(acrossTheField);
    std::int64_t frames = 0;
    for (; planner.isPending(ticket); ++frames)
        planner.update(100);
    EXPECT_EQ(frames, (whole.steps + 99) / 100);
    EXPECT_EQ(planner.poll(ticket)->path.legs[0].points, whole.legs[0].points);
}

TEST(Planner, APausedSearchKeepsItsSnapshotAndArrivesStale) {
    LiveWorld live(pillaredField());
    const double cost = ask(live.snapshot(), acrossTheField).cost;
    Planner planner(live.snapshot(), inTurns);
    const Ticket ticket = planner.submit(acrossTheField);
    planner.update(50);
    ASSERT_TRUE(live.paint("", {30, 0, 31, 60}, "wall"));
    planner.setWorld(live.snapshot());
    planner.finish();
    EXPECT_EQ(planner.poll(ticket)->path.cost, cost);
    EXPECT_TRUE(planner.poll(ticket)->isStale);
    ASSERT_TRUE(planner.replan(ticket));
    planner.finish();
    EXPECT_EQ(planner.poll(ticket)->path.status, PathStatus::Partial);
    EXPECT_FALSE(planner.poll(ticket)->isStale);
}

TEST(Planner, APausedSearchCanBeCancelledOrLeftBehind) {
    const World world = bake(pillaredField());
    const PathQuery nearby = between({0.5, 0.5}, {3, 0.5}, 0.3);
    Planner planner(world, inTurns);
    const Ticket dropped = planner.submit(acrossTheField);
    planner.update(50);
    planner.cancel(dropped);
    const Ticket next = planner.submit(nearby);
    planner.submit(acrossTheField);
    planner.update(200);
    ASSERT_NE(planner.poll(next), nullptr);
    EXPECT_EQ(planner.poll(next)->path.cost, ask(world, nearby).cost);
    EXPECT_EQ(planner.pendingCount(), 1U);
}

TEST(Planner, AChangeMarksOnlyThePlansThatItTouches) {
    LiveWorld live(smallTown());
    Planner planner(live.snapshot());
    const Ticket through = planner.submit(throughTheHouse);
    const Ticket beyond = planner.submit(between({25, 1}, {29, 9}, 0.3));
    planner.finish();
    ASSERT_TRUE(live.setLocks("front", {"pedestrian"}));
    EXPECT_THAT(planner.setWorld(live.snapshot()), ElementsAre(through));
    ASSERT_TRUE(live.paint("", {26, 4, 28, 6}, "wall"));
    EXPECT_THAT(planner.setWorld(live.snapshot()), ElementsAre(beyond));
}

/// Submits, cancels and edits at random, checks each plan against its snapshot, and returns each plan's arrival frame.
std::map<Ticket, int> runBusyFrames(PlannerSettings settings) {
    LiveWorld live(pillaredField());
    std::vector snapshots{live.snapshot()};
    Planner planner(snapshots.back(), settings);
    Random random(4);
    std::map<Ticket, int> arrivals;
    const auto anywhere = [&] { return Vec2{random.between(2, 58), random.between(2, 58)}; };
    EXPECT_TRUE(live.addShape("", "cart", "wall", oracle::randomPolygon(random, anywhere(), 2, false)));
    int frame = 0;
    for (; frame < 30; ++frame) {
        EXPECT_TRUE(live.moveShape("", "cart", oracle::randomPolygon(random, anywhere(), 2, false)));
        planner.setWorld(snapshots.emplace_back(live.snapshot()));
        for (int count = 0; count < 3; ++count) {
            PathQuery query = between(anywhere(), anywhere(), 0.3);
            query.who.agent = frame % 7 == 6 ? "swimmer" : "";
            const Ticket ticket = planner.submit(query, count, [&, query](Ticket done, const Plan& plan) {
                EXPECT_EQ(plan.path.cost, ask(snapshots.at(plan.revision), query).cost);
                EXPECT_TRUE(arrivals.emplace(done, frame).second);
            });
            if (count == 2)
                planner.cancel(ticket);
        }
        planner.update(500);
    }
    planner.finish();
    EXPECT_EQ(arrivals.size(), 60U);
    return arrivals;
}

TEST(Planner, WorkersSeeOneSnapshotWhileTheWorldChanges) {
    runBusyFrames({.threads = 3});
}

TEST(Planner, DeterministicRunsDeliverInTheSameFrames) {
    EXPECT_EQ(runBusyFrames(inTurns), runBusyFrames(inTurns));
}

TEST(Planner, WithNoThreadsAskedForNoneStarts) {
    const World world = bake(pillaredField());
    const auto before = threadCount();
    for (const PlannerSettings settings : {inTurns, {.threads = 0}}) {
        Planner planner(world, settings);
        const Ticket ticket = planner.submit(acrossTheField);
        planner.update(50);
        EXPECT_TRUE(planner.isPending(ticket));
        EXPECT_LE(threadCount(), before);
        planner.finish();
        EXPECT_EQ(planner.poll(ticket)->path.cost, ask(world, acrossTheField).cost);
    }
    const Planner threaded(world, {.threads = 3});
    EXPECT_GT(threadCount(), before);
}

/// A game's job system, in each of the ways that one may treat a background job.
class MoodyJobs final : public JobSystem {
public:
    enum class Mood { OnAThread, AtOnce, Later, Refuses };

    explicit MoodyJobs(Mood mood) : mood_(mood) {}
    ~MoodyJobs() override { runHeld(); }

    std::size_t workers() const override { return 2; }
    void parallelFor(std::size_t, LoopBody) override { ADD_FAILURE() << "a planner needs no loop"; }
    bool runInBackground(void (*job)(void*), void* argument) override {
        ++offered;
        if (mood_ == Mood::OnAThread)
            threads_.emplace_back(job, argument);
        else if (mood_ == Mood::AtOnce)
            job(argument);
        else if (mood_ == Mood::Later)
            held_.emplace_back(job, argument);
        return mood_ != Mood::Refuses;
    }
    void runHeld() {
        for (const auto& [job, argument] : std::exchange(held_, {}))
            job(argument);
    }

    int offered = 0;

private:
    Mood mood_;
    std::vector<std::jthread> threads_;
    std::vector<std::pair<void (*)(void*), void*>> held_;
};

TEST(Planner, RunsOnAnyJobSystem) {
    using enum MoodyJobs::Mood;
    for (const MoodyJobs::Mood mood : {OnAThread, AtOnce, Later, Refuses}) {
        MoodyJobs jobs(mood);
        runBusyFrames({.threads = 3, .jobs = &jobs});
        EXPECT_GT(jobs.offered, 0);
    }
}

TEST(Planner, LeavesItsSearchesToTheJobSystem) {
    const World world = bake(smallTown());
    const auto before = threadCount();
    MoodyJobs jobs(MoodyJobs::Mood::Later);
    Planner planner(world, {.threads = 8, .jobs = &jobs});
    for (int count = 0; count < 5; ++count)
        planner.submit(throughTheHouse);
    planner.update();
    EXPECT_EQ(planner.pendingCount(), 5U);
    EXPECT_EQ(jobs.offered, 2);
    EXPECT_LE(threadCount(), before);
    jobs.runHeld();
    planner.update();
    EXPECT_EQ(planner.pendingCount(), 0U);
}

} // namespace
} // namespace waywright
