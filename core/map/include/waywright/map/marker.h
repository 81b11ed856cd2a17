#pragma once

#include <waywright/geometry/polygon.h>
#include <waywright/map/agent.h>

namespace waywright {

/// A point or an area that the game looks up: a spawn point, a trigger, a shop. It has no effect on paths.
struct Marker {
    std::string id;
    std::string name; ///< Several markers may share a name. If it is empty, the id serves as the name.
    Place place;
    Polygon area; ///< The corners as offsets from `place`, along its surface's axes. Empty for a point.
    UnknownFields unknown;
    GameData data;

    bool operator==(const Marker&) const = default;
};

} // namespace waywright
