#pragma once

#include <waywright/geometry/polygon.h>
#include <waywright/map/agent.h>

namespace waywright {

/// A point or an area that the game looks up: a spawn point, a trigger, a shop. It has no effect on paths.
struct Marker {
    std::string id;
    std::string name; ///< Many may share one. Empty, the id stands for it.
    Place place;
    Polygon area; ///< Its corners as offsets from `place`, along that surface's axes. Empty for a point.
    UnknownFields unknown;
    GameData data;

    bool operator==(const Marker&) const = default;
};

} // namespace waywright
