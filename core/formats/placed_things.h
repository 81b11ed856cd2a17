#pragma once

#include <waywright/navmesh/world.h>

namespace waywright::formats {

/// A marker, or another thing that has game data, as exports hand it to a game. It points into the world's map.
struct PlacedThing {
    std::string_view kind; ///< Such as "marker" or "agentType".
    std::string_view id;
    const GameData* data = nullptr;
    std::string_view name;    ///< Of a marker.
    std::string_view surface; ///< The one that it is on. Empty for a terrain or an agent type, which have no position.
    Vec3 position;            ///< In the world, as at time 0.
    Polygon area;             ///< In the world: a marker's area, a shape's polygon or a surface's border.
};

std::vector<PlacedThing> placedMarkers(const World& world);
/// All else that has tags or properties, but for the map itself.
std::vector<PlacedThing> thingsWithData(const World& world);

/// Whether the map, or anything in it but a marker, has tags or properties.
bool hasGameData(const Map& map);

} // namespace waywright::formats
