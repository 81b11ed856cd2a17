#pragma once

#include <waywright/map/map.h>

#include <unordered_set>

namespace waywright {

/// Removes the locks, keys and follow behaviours that name a missing agent or obstacle. Call it after removing any.
void dropLooseEnds(Map& map);

/// Returns the map as a file holds it: without the agents that a game registered, and the locks that name them.
Map withoutRuntimeAgents(Map map);

/// Returns an unused id "<stem>-<number>", with the lowest number that is at least `first`.
std::string freeId(const Map& map, std::string_view stem, std::size_t first = 1);

/// Returns the ids that are in use, as views into the map.
std::unordered_set<std::string_view> takenIds(const Map& map);

} // namespace waywright
