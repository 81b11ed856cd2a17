#pragma once

#include <waywright/map/map.h>

#include <unordered_set>

namespace waywright {

/// Call after removing agents or obstacles: drops the locks that named them, and the behaviours that followed them.
void dropLooseEnds(Map& map);

/// "<stem>-<number>", with the least number from `first` on that makes an id which the map does not use.
std::string freeId(const Map& map, std::string_view stem, std::size_t first = 1);

/// The ids that a new thing may not have. They point into the map.
std::unordered_set<std::string_view> takenIds(const Map& map);

} // namespace waywright
