#include "detour_peer.h"
#include "measure.h"
#include "suites.h"

#include <waywright/crowd/crowd.h>

#include <DetourCrowd.h>

namespace waywright::bench {
namespace {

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
        const auto lift = [](Vec2 point) {
            return std::array{static_cast<float>(point.x), 0.0F, static_cast<float>(point.y)};
        };
        for (const Segment& trip : trips) {
            const int index = crowd_->addAgent(lift(trip.a).data(), &agent);
            const std::array reach{0.5F, 4.0F, 0.5F};
            dtPolyRef polygon = 0;
            std::array<float, 3> goal{};
            crowd_->getNavMeshQuery()->findNearestPoly(lift(trip.b).data(), reach.data(), crowd_->getFilter(0),
                                                       &polygon, goal.data());
            recast::require(index >= 0 && crowd_->getAgent(index)->state == DT_CROWDAGENT_STATE_WALKING &&
                                crowd_->requestMoveTarget(index, polygon, goal.data()),
                            "placing an agent");
        }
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
    constexpr double dt = 0.05;
    constexpr int updates = 12000;
    // The first minute, while most are under way.
    constexpr int busyUpdates = 1200;
    const std::vector<Segment> trips = crowdTrips(subject.map, mainlandOf(subject), 1000);
    const World world = worldWithTrips(subject.map, trips);
    const AgentType& type = world.map().agentTypes.front();
    const recast::NavMesh mesh = recast::bakeNavMesh(world.costGrid(0, 0));
    CrowdPeer peer(*mesh, trips, type);
    std::optional<Crowd> crowd;
    const double setUp = wallSecondsOf(
        [&] { crowd.emplace(valueOf(Crowd::create(world, {.solver = SolverKind::Mesh, .dt = dt, .threads = 1}))); });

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

void runCrowds(const std::vector<BenchMap>& maps) {
    raceDetourCrowd(namedOrLargest(maps, "Berlin_0_256"));
}

const Suite crowdsSuite("crowds", "the mesh solver, beside DetourCrowd", runCrowds);

} // namespace
} // namespace waywright::bench
