#pragma once

#include "oracles/pedestrian_trials.h"
#include "support/results.h"

#include <waywright/bake/bake.h>
#include <waywright/crowd/crowd.h>

#include <algorithm>

namespace waywright {

struct CorridorMeasure {
    double density = 0;
    double speed = 0;
};

/// Measures oracle::filledCorridor() from 5 to 12 seconds, in a stretch that neither end has disturbed by then.
inline CorridorMeasure measureCorridor(double density, int seed) {
    Crowd crowd = valueOf(Crowd::create(bake(oracle::filledCorridor(density, seed))));
    crowd.advanceSeconds(5);
    constexpr int steps = 140;
    double people = 0;
    double walked = 0;
    std::vector<double> before(crowd.agents().size());
    for (int step = 0; step < steps; ++step) {
        std::ranges::transform(crowd.agents(), before.begin(), [](const CrowdAgent& one) { return one.location.at.x; });
        crowd.step();
        for (std::size_t index = 0; index < before.size(); ++index)
            if (before[index] > 22 && before[index] < 40) {
                ++people;
                walked += crowd.agents()[index].location.at.x - before[index];
            }
    }
    return {people / steps / (18 * 4), walked / people / crowd.secondsPerStep()};
}

/// People a second through oracle::peopleAtOpening(), from the tenth to the ninetieth. It is 0 unless all arrive.
inline double measureFlow(const Map& map) {
    Crowd crowd = valueOf(Crowd::create(bake(map)));
    std::vector<bool> hasCrossed(map.agents.size());
    std::vector<double> times;
    while (!crowd.allArrived() && crowd.seconds() < 300) {
        crowd.step();
        for (std::size_t index = 0; index < hasCrossed.size(); ++index)
            if (!hasCrossed[index] &&
                (crowd.world().toWorld(crowd.agents()[index].location).x < 20) != (map.agents[index].start.at.x < 20)) {
                hasCrossed[index] = true;
                times.push_back(crowd.seconds());
            }
    }
    return crowd.allArrived() ? 80 / (times[89] - times[9]) : 0;
}

} // namespace waywright
