#include "measure.h"
#include "suites.h"
#include "support/pedestrian_measures.h"

namespace waywright::bench {
namespace {

constexpr int pedestrianSeeds = 3;

void printSpeeds() {
    printHead("Speed in a corridor", {"People a square metre", "Speed, m/s", "Weidmann's speed, m/s"});
    for (const double density : {0.25, 0.5, 1.0, 1.5, 2.0, 2.5, 3.0, 3.5, 4.0}) {
        CorridorMeasure mean;
        for (int seed = 0; seed < pedestrianSeeds; ++seed) {
            const CorridorMeasure measured = measureCorridor(density, seed);
            mean = {mean.density + measured.density / pedestrianSeeds, mean.speed + measured.speed / pedestrianSeeds};
        }
        printRow({fixed(mean.density, 2), fixed(mean.speed, 2), fixed(oracle::weidmannSpeed(mean.density), 2)});
    }
}

void printFlows() {
    printHead("People a second through an opening", {"Width, m", "Gap, one way", "Gap, both ways", "Seam, one way",
                                                     "Seam, both ways", "Door, one way", "Door, both ways"});
    for (const double width : {0.8, 1.0, 1.2, 1.5, 2.0, 2.5, 3.0, 4.0}) {
        std::vector cells{fixed(width, 1)};
        for (const oracle::Opening opening : {oracle::Opening::Gap, oracle::Opening::Seam, oracle::Opening::PointDoor})
            for (const bool isTwoWay : {false, true}) {
                double flow = 0;
                for (int seed = 0; seed < pedestrianSeeds; ++seed)
                    flow += measureFlow(oracle::peopleAtOpening(opening, width, isTwoWay, seed)) / pedestrianSeeds;
                cells.push_back(fixed(flow, 2));
            }
        printRow(cells);
    }
}

void runPedestrians(const std::vector<BenchMap>& /*maps*/) {
    printSpeeds();
    printFlows();
}

const Suite pedestriansSuite("pedestrians", "speed against density, and flow against width", runPedestrians);

} // namespace
} // namespace waywright::bench
