#pragma once

#include <waywright/map/map.h>

#include <string>
#include <vector>

namespace waywright {

/// One thing in which two maps differ.
struct MapDifference {
    enum class Kind { Added, Removed, Changed };

    Kind kind = Kind::Changed;
    std::string thing; ///< Such as "portal", or "map" for the map's own settings.
    std::string id;
    std::string surface;              ///< The one that a shape is on.
    std::vector<std::string> details; ///< Of a change, in the words of the map file, such as "width: 1 -> 2".

    bool operator==(const MapDifference&) const = default;
};

std::string_view nameOf(MapDifference::Kind kind);

/// Things are matched by id. Both maps must pass checkStructure().
std::vector<MapDifference> compareMaps(const Map& before, const Map& after);

} // namespace waywright
