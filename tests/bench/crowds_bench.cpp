#include "detour_peer.h"
#include "measure.h"
#include "oracles/town.h"
#include "suites.h"
#include "support/agents_apart.h"

#include <waywright/bake/bake.h>
#include <waywright/crowd/crowd.h>
#include <waywright/nav/navigator.h>

#include <DetourCrowd.h>

namespace waywright::bench {
namespace {

constexpr double dt = 0.05;
constexpr CrowdSettings onOneThread{.solver = SolverKind::Mesh, .dt = dt, .threads = 1};

/// DetourCrowd with the settings of its own demonstration, but for the agents' size and speed.
class CrowdPeer {
public:
    CrowdPeer(dtNavMesh& mesh, std::span<const Segment> trips, const AgentType& type) : crowd_(dtAllocCrowd()) {
        const auto radius = static_cast<float>(type.radius);
        recast::require(crowd_->init(static_cast<int>(trips.size()), radius, &mesh), "starting the crowd");
        // The demonstration's "medium" quality, which samples 22 velocities where its default samples 66.
        dtObstacleAvoidanceParams avoidance = *crowd_->getObstacleAvoidanceParams(0);
        avoidance.velBias = 0.5F;
        avoidance.adaptiveDivs = 5;
        avoidance.adaptiveRings = 2;
        avoidance.adaptiveDepth = 2;
        crowd_->setObstacleAvoidanceParams(0, &avoidance);

        dtCrowdAgentParams agent{};
        agent.radius = radius;
        agent.height = 1;
        agent.maxAcceleration = 8;
        agent.maxSpeed = static_cast<float>(type.speed);
        agent.collisionQueryRange = 12 * radius;
        agent.pathOptimizationRange = 30 * radius;
        agent.updateFlags =
            DT_CROWD_ANTICIPATE_TURNS | DT_CROWD_OPTIMIZE_VIS | DT_CROWD_OPTIMIZE_TOPO | DT_CROWD_OBSTACLE_AVOIDANCE;
        for (const Segment& trip : trips) {
            const int index = crowd_->addAgent(lift(trip.a).data(), &agent);
            recast::require(index >= 0 && crowd_->getAgent(index)->state == DT_CROWDAGENT_STATE_WALKING,
                            "placing an agent");
            setGoal(index, trip.b);
        }
    }

    void setGoal(int index, Vec2 point) {
        const std::array reach{0.5F, 4.0F, 0.5F};
        dtPolyRef polygon = 0;
        std::array<float, 3> goal{};
        crowd_->getNavMeshQuery()->findNearestPoly(lift(point).data(), reach.data(), crowd_->getFilter(0), &polygon,
                                                   goal.data());
        recast::require(crowd_->requestMoveTarget(index, polygon, goal.data()), "setting a goal");
    }

    void update(double seconds) { crowd_->update(static_cast<float>(seconds), nullptr); }

    std::vector<Vec2> positions() const {
        std::vector<Vec2> positions(crowd_->getAgentCount());
        for (std::size_t index = 0; index < positions.size(); ++index) {
            const dtCrowdAgent& agent = *crowd_->getAgent(static_cast<int>(index));
            positions[index] = {agent.npos[0], agent.npos[2]};
        }
        return positions;
    }

private:
    static std::array<float, 3> lift(Vec2 point) {
        return {static_cast<float>(point.x), 0, static_cast<float>(point.y)};
    }

    std::unique_ptr<dtCrowd, recast::Freer<dtFreeCrowd>> crowd_;
};

/// How a crowd of discs fares, judged from its positions alone.
struct CrowdScore {
    void note(std::vector<Vec2> positions, std::span<const Segment> trips, double radius) {
        arrived = 0;
        for (std::size_t agent = 0; agent < trips.size(); ++agent)
            arrived += distance(positions[agent], trips[agent].b) <= radius ? 1 : 0;
        const double minDistance = 0.8 * 2 * radius;
        std::ranges::sort(positions, {}, &Vec2::x);
        for (auto one = positions.begin(); one != positions.end(); ++one)
            for (auto other = one + 1; other != positions.end() && other->x - one->x < minDistance; ++other)
                overlaps += distance(*one, *other) < minDistance ? 1 : 0;
    }

    std::vector<double> updates;
    int arrived = 0;
    std::int64_t overlaps = 0;
};

void raceDetourCrowd(const BenchMap& subject) {
    constexpr int updates = 12000;
    // The first minute, while most are under way.
    constexpr int busyUpdates = 1200;
    const std::vector<Segment> trips = crowdTrips(subject.map, mainlandOf(subject), 1000);
    const World world = worldWithTrips(subject.map, trips);
    const AgentType& type = world.map().agentTypes.front();
    const recast::NavMesh mesh = recast::bakeNavMesh(world.costGrid(0, 0));
    CrowdPeer peer(*mesh, trips, type);
    std::optional<Crowd> crowd;
    const double setUp = wallSecondsOf([&] { crowd.emplace(valueOf(Crowd::create(world, onOneThread))); });

    CrowdScore ours;
    CrowdScore theirs;
    for (int update = 0; update < updates; ++update) {
        const double start = threadSeconds();
        crowd->step();
        const double between = threadSeconds();
        peer.update(dt);
        theirs.updates.push_back(threadSeconds() - between);
        ours.updates.push_back(between - start);
        std::vector<Vec2> positions;
        for (const CrowdAgent& agent : crowd->agents())
            positions.push_back(agent.location.at);
        ours.note(std::move(positions), trips, type.radius);
        theirs.note(peer.positions(), trips, type.radius);
    }
    printHead(std::to_string(trips.size()) + " discs on " + subject.name + " for ten minutes, one thread each",
              {"", "Update in the first minute, ms", "Update overall, ms", "Slowest, ms", "Set-up, ms", "Arrived",
               "Overlaps"});
    const auto busy = [&](const CrowdScore& score) { return meanOf(std::span(score.updates).first(busyUpdates)); };
    for (const CrowdScore* score : {&ours, &theirs})
        printRow({score == &ours ? "mesh" : "DetourCrowd", rounded(busy(*score) * 1e3),
                  rounded(meanOf(score->updates) * 1e3), rounded(quantileOf(score->updates, 1) * 1e3),
                  score == &ours ? rounded(setUp * 1e3) : "in its updates", std::to_string(score->arrived),
                  std::to_string(score->overlaps)});
    printRow({"Ratio", times(busy(theirs) / busy(ours)), times(meanOf(theirs.updates) / meanOf(ours.updates)), "", "",
              "", ""});
}

/// Gives every agent a new goal before every update: `goalOf(agent, update)`.
template <class GoalOf>
void raceWithNewGoals(const std::string& name, const World& world, std::span<const Segment> trips, GoalOf goalOf) {
    constexpr int updates = 1200;
    const recast::NavMesh mesh = recast::bakeNavMesh(world.costGrid(0, 0));
    CrowdPeer peer(*mesh, trips, world.map().agentTypes.front());
    Crowd crowd = valueOf(Crowd::create(world, onOneThread));
    std::array<double, 2> seconds{};
    std::array<double, 2> walked{};
    for (int update = 0; update < updates; ++update) {
        const std::vector<Vec2> before = peer.positions();
        const double start = threadSeconds();
        for (std::size_t agent = 0; agent < trips.size(); ++agent)
            requireSuccess(crowd.setGoal(world.map().agents[agent].id, Place::inWorld(goalOf(agent, update))));
        crowd.step();
        const double between = threadSeconds();
        for (std::size_t agent = 0; agent < trips.size(); ++agent)
            peer.setGoal(static_cast<int>(agent), goalOf(agent, update));
        peer.update(dt);
        seconds = {seconds[0] + between - start, seconds[1] + threadSeconds() - between};
        const std::vector<Vec2> after = peer.positions();
        for (std::size_t agent = 0; agent < trips.size(); ++agent)
            walked[1] += distance(before[agent], after[agent]);
    }
    walked[0] = crowd.stats().effort.length;
    const auto speedOf = [&](double length) {
        return fixed(length / (updates * dt) / static_cast<double>(trips.size()), 2);
    };
    printRow({name, rounded(seconds[0] / updates * 1e3), rounded(seconds[1] / updates * 1e3),
              times(seconds[0] / seconds[1]), speedOf(walked[0]), speedOf(walked[1])});
}

void raceWithNewGoals(const BenchMap& subject) {
    const std::vector<Segment> places = crowdTrips(subject.map, mainlandOf(subject), 2000);
    const std::span trips = std::span(places).first(std::min<std::size_t>(300, places.size()));
    const World world = worldWithTrips(subject.map, trips);
    printHead(std::to_string(trips.size()) + " agents on " + subject.name + ", each with a new goal in every update",
              {"Goals", "mesh, ms", "DetourCrowd, ms", "Time over DetourCrowd's", "mesh, mean speed",
               "DetourCrowd, mean speed"});
    Crowd player = valueOf(Crowd::create(worldWithTrips(subject.map, std::span(places).last(1)), onOneThread));
    std::vector<Vec2> trail;
    for (; trail.size() < 1200; player.step())
        trail.push_back(player.agents().front().location.at);
    raceWithNewGoals("a player who walks", world, trips, [&](std::size_t, int update) { return trail[update]; });
    raceWithNewGoals("anywhere", world, trips, [&](std::size_t agent, int update) {
        return places[(agent + 7 * static_cast<std::size_t>(update)) % places.size()].b;
    });
}

/// The time of each update, with `change(crowd, update)` before it. Runs repeat exactly, so each update's least time
/// in three leaves out what other programs took.
template <class Change>
std::vector<double> timeUpdates(const Crowd& start, int count, Change change) {
    std::vector seconds(count, infinity);
    for (int run = 0; run < 3; ++run) {
        Crowd crowd = start;
        for (int update = 0; update < count; ++update)
            seconds[update] = std::min(seconds[update], wallSecondsOf([&] {
                                           change(crowd, update);
                                           crowd.step();
                                       }));
    }
    return seconds;
}

void printUpdates(const std::string& name, const std::vector<double>& seconds, const std::string& overSmall) {
    const double mean = meanOf(seconds);
    const double slowest = quantileOf(seconds, 1);
    printRow({name, rounded(mean * 1e3), rounded(1 / mean), overSmall, rounded(slowest * 1e3), times(slowest / mean)});
}

/// A thousand people in a town. A hundred of them are bound for one house, whose doors are locked and opened in turn.
std::vector<double> timeTownWithLocks() {
    const oracle::Town town(6);
    const oracle::Town::House house = town.house(28);
    Crowd crowd = valueOf(Crowd::create(bake(town.map), {.solver = SolverKind::Mesh, .threads = 0}));
    Random random(1);
    Navigator navigator;
    Path path;
    while (crowd.agents().size() < 1000) {
        const PathQuery query{.from = town.randomQuery(random).from,
                              .to = crowd.agents().size() % 10 == 0
                                        ? Place{house.storeys.front().id, {random.between(1, 9), random.between(1, 9)}}
                                        : town.randomQuery(random).to};
        if (navigator.findPath(crowd.world(), query, path) && path.status == PathStatus::Found)
            std::ignore =
                addApart(crowd, {.id = std::to_string(crowd.agents().size()), .start = query.from, .goal = query.to});
    }
    crowd.advanceSeconds(5);
    return timeUpdates(crowd, 1200, [&](Crowd& running, int update) {
        if (update % 200 == 100)
            requireSuccess(running.setLocked(house.portals[update / 200 % 3].id, update < 600));
    });
}

void timeSlowestUpdates(const BenchMap& subject) {
    printHead(
        "The first minute on all cores, by the wall clock",
        {"Crowd", "Update, ms", "Updates a second", "Update over 1,000's", "Slowest, ms", "Slowest over the mean"});
    double small = 0;
    for (const std::size_t count : {1000, 10000}) {
        const World world = worldWithTrips(subject.map, crowdTrips(subject.map, mainlandOf(subject), count));
        const std::vector<double> seconds = timeUpdates(
            valueOf(Crowd::create(world, {.solver = SolverKind::Mesh, .threads = 0})), 1200, [](Crowd&, int) {});
        small = small > 0 ? small : meanOf(seconds);
        printUpdates(std::to_string(world.map().agents.size()) + " on " + subject.name, seconds,
                     times(meanOf(seconds) / small));
    }
    printUpdates("1000 in a town, with doors locked and opened", timeTownWithLocks(), "");
}

void runCrowds(const std::vector<BenchMap>& maps) {
    raceDetourCrowd(namedOrLargest(maps, "Berlin_0_256"));
    raceWithNewGoals(namedOrLargest(maps, "Berlin_0_256"));
    timeSlowestUpdates(namedOrLargest(maps, "AR0011SR"));
}

const Suite crowdsSuite("crowds", "the mesh solver, beside DetourCrowd", runCrowds);

} // namespace
} // namespace waywright::bench
