#pragma once

#include <waywright/base/result.h>
#include <waywright/map/map.h>

/// Checks of one thing's own values, apart from the ids that tie things together.
namespace waywright::detail {

/// Such as `portal "gate"`.
std::string nameThing(std::string_view kind, std::string_view id);

Result<> checkSettings(const Map& map);
/// Skips what the surface shares with `sound`, which may be null.
Result<> checkValues(const Surface& surface, const Surface* sound, std::size_t terrainCount);
Result<> checkValues(const Portal& portal);
Result<> checkValues(const Agent& agent);
Result<> checkValues(const Spawner& spawner);
Result<> checkValues(const Check& check);
Result<> checkValues(const Obstacle& obstacle);
Result<> checkValues(const Marker& marker);

} // namespace waywright::detail
