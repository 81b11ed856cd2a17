#pragma once

#include <waywright/map/map.h>

#include <string>
#include <vector>

namespace waywright {

/// One difference between two maps.
struct MapDifference {
    enum class Kind { Added, Removed, Changed };

    Kind kind = Kind::Changed;
    std::string thing; ///< Such as "portal", or "map" for the map's own settings.
    std::string id;
    std::string surface;              ///< The id of the surface, if the thing is a shape.
    std::vector<std::string> details; ///< The changed fields, as in "width: 1 -> 2".

    bool operator==(const MapDifference&) const = default;
};

std::string_view nameOf(MapDifference::Kind kind);

/// Lists the differences, matching things by id. Both maps must pass checkStructure().
std::vector<MapDifference> compareMaps(const Map& before, const Map& after);

} // namespace waywright
