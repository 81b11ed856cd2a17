#pragma once

#include <waywright/navmesh/world.h>

/// Finds markers and game data. Each search goes through a list, so keep what you need in every frame. A pointer lasts
/// as long as the snapshot.
namespace waywright {

/// Its name, or its id if it has none.
inline const std::string& markerName(const Marker& marker) {
    return marker.name.empty() ? marker.id : marker.name;
}

/// The marker with this id, or else the first with this name, or null.
const Marker* findMarker(const World& world, std::string_view idOrName);
std::vector<const Marker*> markersNamed(const World& world, std::string_view name);
std::vector<const Marker*> markersTagged(const World& world, std::string_view tag);

/// In the world, on the ground of the surface that carries it.
Vec3 markerPosition(const World& world, const Marker& marker, double time = 0);
/// Its corners in the world. Empty for a point.
Polygon markerArea(const World& world, const Marker& marker, double time = 0);

/// Whether a place is in the marker's area or on its border, and on the same storey. A lot is on its parent's storey,
/// and so is an object within the map's step height of it.
bool isInMarker(const World& world, const Marker& marker, const Place& place, double time = 0);
std::vector<const Marker*> markersAt(const World& world, const Place& place, double time = 0);

/// Of the agent type, surface, portal, agent, spawner, obstacle or marker with this id. Null if there is none.
const GameData* findGameData(const World& world, std::string_view id);
const GameData* findTerrainData(const World& world, std::string_view terrain);
/// An empty `surface` is the world.
const GameData* findShapeData(const World& world, std::string_view surface, std::string_view shape);

} // namespace waywright
