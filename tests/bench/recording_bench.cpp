#include "bench_maps.h"

#include "bench_crowds.h"
#include "measure.h"
#include "suites.h"
#include <malloc.h>
#include <waywright/bake/bake.h>
#include <waywright/base/random.h>
#include <waywright/replay/timeline.h>

namespace waywright::bench {
namespace {

constexpr std::size_t agentCount = 1000;
constexpr int frameCount = 10000;

double heapMegabytes() {
    const auto heap = mallinfo2();
    return static_cast<double>(heap.uordblks + heap.hblkhd) / (1 << 20);
}

/// Agents that patrol keep the run busy to its end.
Map withAgents(const BenchMap& subject, bool patrol) {
    Map map = worldWithTrips(subject.map, crowdTrips(subject.map, mainlandOf(subject), agentCount)).map();
    for (std::size_t index = 0; patrol && index < map.agents.size(); ++index) {
        Agent& agent = map.agents.edit(index);
        agent.behaviour = {.kind = BehaviourKind::Patrol, .stops = {{agent.goal.value_or(agent.start)}, {agent.start}}};
        agent.goal.reset();
    }
    return map;
}

void timeRecording(const BenchMap& subject, SolverKind solver, bool patrol) {
    const Map map = withAgents(subject, patrol);
    const CrowdSettings settings{.solver = solver};
    Crowd plain = startedCrowd(bake(map), settings);
    auto timeline = Timeline::start(map, settings);
    if (!timeline)
        throw std::runtime_error(timeline.error().message());
    const double heapAtStart = heapMegabytes();
    double bare = 0;
    double recorded = 0;
    double peak = 0;
    // They take turns, so that a busy spell on the machine slows both.
    constexpr int stepsInTurn = 100;
    while (timeline->frame() < frameCount) {
        bare += wallSecondsOf([&] {
            for (int step = 0; step < stepsInTurn; ++step)
                plain.step();
        });
        recorded += wallSecondsOf([&] {
            for (int step = 0; step < stepsInTurn; ++step)
                timeline->step();
        });
        peak = std::max(peak, heapMegabytes() - heapAtStart);
    }
    const double step = bare / frameCount;
    Random random(1);
    std::vector<double> seeks;
    double seconds = 0;
    for (int count = 0; count < 40 && seconds < 60; ++count) {
        const int frame = random.below(frameCount);
        const double took = wallSecondsOf([&] { timeline->seek(frame); });
        seconds += took;
        seeks.push_back(took / step);
    }
    printRow({subject.name, std::string(nameOf(solver)), patrol ? "patrol" : "one trip", rounded(step * 1e3),
              fixed(100 * (recorded / bare - 1), 1) + "%", fixed(peak, 0),
              fixed(static_cast<double>(timeline->bytes()) / (1 << 20), 0), fixed(quantileOf(seeks, 0.5), 0),
              fixed(quantileOf(seeks, 1), 0)});
}

void runRecording(const std::vector<BenchMap>& maps) {
    printHead("Recording 1,000 agents for 10,000 frames",
              {"Map", "Solver", "Agents", "Step, ms", "Recording adds", "Peak heap growth, MB", "Own count, MB",
               "Median seek, steps", "Slowest seek, steps"});
    const BenchMap& subject = namedOrLargest(maps, "den520d");
    for (const SolverKind solver : {SolverKind::Grid, SolverKind::Mesh})
        for (const bool patrol : {false, true})
            timeRecording(subject, solver, patrol);
}

const Suite recordingSuite("recording", "What recording a run costs, and seeking in it", runRecording);

} // namespace

} // namespace waywright::bench
