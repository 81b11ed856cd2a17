#include "inspection.h"

#include <waywright/base/text.h>

namespace waywright::detail {

void checkTerrains(Inspection& inspection) {
    const Surface& world = inspection.map.world();
    for (std::size_t index = 0; index < inspection.map.terrains.size(); ++index) {
        const Terrain& terrain = inspection.map.terrains[index];
        for (const ModeSpeed& speed : terrain.speeds)
            if (!terrain.cheapest({&speed.mode, 1}))
                inspection.problems.push_back(
                    {Severity::Warning,
                     ProblemKind::SpeedWithoutCost,
                     "Terrain " + inQuotes(terrain.id) + " has a speed for " + inQuotes(speed.mode) +
                         " but no cost, so nobody crosses it that way.",
                     {{Subject::Kind::Surface, world.id}},
                     {world.id, world.gridBounds().centre()},
                     QuickFix{"Remove the speed",
                              [index, speed](Map& map) { std::erase(map.terrains[index].speeds, speed); }}});
    }
}

} // namespace waywright::detail
