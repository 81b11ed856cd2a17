#pragma once

#include <waywright/navmesh/world.h>

namespace waywright::formats {

/// A marker, or any other thing with game data, in the form that exports write. It points into the world's map.
struct PlacedThing {
    std::string_view kind; ///< Such as "marker" or "agentType".
    std::string_view id;
    const GameData* data = nullptr;
    std::string_view name;    ///< Only a marker has a name.
    std::string_view surface; ///< The id of its surface. It is empty for a terrain or an agent type.
    Vec3 position;            ///< In world coordinates, at time 0.
    Polygon area;             ///< A marker's area, a shape's polygon or a surface's border, in world coordinates.
};

std::vector<PlacedThing> placedMarkers(const World& world);
/// Returns everything that has tags or properties, except markers and the map itself.
std::vector<PlacedThing> thingsWithData(const World& world);

/// Whether the map, or anything in it but a marker, has tags or properties.
bool hasGameData(const Map& map);

} // namespace waywright::formats
