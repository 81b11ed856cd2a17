#pragma once

#include "import/map_builder.h"

namespace waywright::formats {

/// Whether it is one of `entityOutcomes`, and not a terrain that happens to start with "@".
bool isEntityOutcome(const Reading& reading, const std::string& outcome);

/// Adds the portals that references make, and the markers, doors, agents and spawners, to a map that has its ground.
void addEntities(const Reading& reading, const Outcomes& outcomes, const Placement& place, Map& map, Notes& warnings);

} // namespace waywright::formats
