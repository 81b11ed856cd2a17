#pragma once

#include "support/marked_town.h"

namespace waywright {

/// The marked town, with every field that says how its crowd moves.
inline Map busyTown() {
    Map map = markedTown();
    map.terrains[oracle::DeepWater].speeds = {{"swim", 0.4}, {"sail", 1}};
    map.agentTypes[2].acceleration = 2.5;
    map.agentTypes[2].turningRadius = 0;
    map.surfaces.edit(3).capacity = 4;
    map.agents.edit(0).goalArea = "trap";
    map.agents.edit(0).traits = {.speed = 2, .priority = -1.5, .arrivalDistance = 0.5};
    map.spawners.edit(0).goalArea = "deck";
    map.spawners.edit(0).traits = {.speed = 0.5, .priority = 3, .arrivalDistance = 2};
    for (const std::optional<double> apart : {std::optional<double>(), {1.5}, {0}})
        map.agents.push_back(
            {.id = "dog-" + std::to_string(map.agents.size()),
             .start = Place::inWorld({2, 1}),
             .behaviour = Behaviour{.kind = BehaviourKind::Follow, .leader = "ann", .distance = apart}});
    return map;
}

} // namespace waywright
