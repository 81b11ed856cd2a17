#include "measure.h"
#include "suites.h"

#include <waywright/bake/bake.h>
#include <waywright/base/random.h>
#include <waywright/replay/timeline.h>

namespace waywright::bench {
namespace {

constexpr std::size_t agentCount = 1000;
constexpr int recordedFrames = 10000;

/// Agents that patrol keep the run busy to its end.
Map withAgents(const BenchMap& subject, bool patrol) {
    return patrol ? withPatrols(subject, agentCount)
                  : worldWithTrips(subject.map, crowdTrips(subject.map, mainlandOf(subject), agentCount)).map();
}

/// The seconds that a hundred steps take, plain and recorded.
struct Turn {
    static constexpr int steps = 100;

    double plain = 0;
    double recorded = 0;
    bool isBusy = false; ///< Most agents are under way.
};

std::string overheadOf(std::span<const Turn> turns, bool busyAlone) {
    Turn sum;
    for (const Turn& turn : turns)
        if (turn.isBusy || !busyAlone) {
            sum.plain += turn.plain;
            sum.recorded += turn.recorded;
        }
    return fixed(100 * (sum.recorded / sum.plain - 1), 0) + "%";
}

/// Each in steps of the plain run, at the part of it that is sought.
std::vector<double> timeSeeks(Timeline& timeline, std::span<const Turn> turns) {
    Random random(1);
    std::vector<double> seeks;
    for (double seconds = 0; seeks.size() < 100 && seconds < 60;) {
        const int frame = random.below(recordedFrames);
        double took = infinity;
        // A short one is tried three times, since one hiccup of the machine would pass for the slowest seek.
        for (int attempt = 0; attempt < 3 && (attempt == 0 || took < 0.1); ++attempt)
            took = std::min(took, wallSecondsOf([&] { timeline.seek(frame); }));
        seconds += took;
        seeks.push_back(took / (turns[frame / Turn::steps].plain / Turn::steps));
    }
    return seeks;
}

void timeRecording(const BenchMap& subject, SolverKind solver, bool patrol) {
    const Map map = withAgents(subject, patrol);
    const CrowdSettings settings{.solver = solver};
    Crowd plain = valueOf(Crowd::create(bake(map), settings));
    Timeline timeline = valueOf(Timeline::start(map, settings));
    const double heapAtStart = heapMegabytes();
    const auto timeTurn = [](auto& run) {
        return wallSecondsOf([&] {
            for (int step = 0; step < Turn::steps; ++step)
                run.step();
        });
    };
    std::vector<Turn> turns;
    double peak = 0;
    double plainSeconds = 0;
    // They take turns, so that a busy spell on the machine slows both.
    while (timeline.frame() < recordedFrames) {
        const bool isBusy = plain.stats().arrived < agentCount / 2;
        turns.push_back({timeTurn(plain), timeTurn(timeline), isBusy});
        plainSeconds += turns.back().plain;
        peak = std::max(peak, heapMegabytes() - heapAtStart);
    }
    const double counted = static_cast<double>(timeline.bytes()) / (1 << 20);
    const std::vector<double> seeks = timeSeeks(timeline, turns);
    printRow({std::string(nameOf(solver)), patrol ? "patrol" : "one trip", rounded(plainSeconds / recordedFrames * 1e3),
              overheadOf(turns, false), overheadOf(turns, true), fixed(peak, 0), fixed(counted, 0),
              fixed(quantileOf(seeks, 0.5), 0), fixed(quantileOf(seeks, 1), 0)});
}

void runRecording(const std::vector<BenchMap>& maps) {
    const BenchMap& subject = namedOrLargest(maps, "den520d");
    printHead("Recording 1,000 agents for 10,000 frames on " + subject.name,
              {"Solver", "Agents", "Step, ms", "Recording adds", "While most walk", "Heap growth, MB", "Own count, MB",
               "Median seek, steps", "Slowest seek, steps"});
    for (const SolverKind solver : {SolverKind::Mesh, SolverKind::Grid})
        for (const bool patrol : {false, true})
            timeRecording(subject, solver, patrol);
}

const Suite recordingSuite("recording", "What recording a run costs, and seeking in it", runRecording);

} // namespace
} // namespace waywright::bench
