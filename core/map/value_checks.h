#pragma once

#include <waywright/base/result.h>
#include <waywright/map/map.h>

/// Checks of each item's own values. The references between items are checked in structure.cpp.
namespace waywright::detail {

/// Names an item for a message, such as `portal "gate"`.
std::string nameItem(std::string_view kind, std::string_view id);

Result<> checkSettings(const Map& map);
/// Skips the data that the surface shares with `valid`, an earlier version that passed. `valid` may be null.
Result<> checkValues(const Surface& surface, const Surface* valid, std::size_t terrainCount);
Result<> checkValues(const Portal& portal);
Result<> checkValues(const Agent& agent);
Result<> checkValues(const Spawner& spawner);
Result<> checkValues(const Check& check);
Result<> checkValues(const Obstacle& obstacle);
Result<> checkValues(const Marker& marker);

} // namespace waywright::detail
