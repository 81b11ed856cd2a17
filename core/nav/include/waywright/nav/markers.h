#pragma once

#include <waywright/navmesh/world.h>

/// Lookups of markers and game data. Each one is a linear search, so keep any result that you need in every frame.
/// Pointers are valid as long as the snapshot lives.
namespace waywright {

/// Returns the marker's name, or its id if it has no name.
inline const std::string& markerName(const Marker& marker) {
    return marker.name.empty() ? marker.id : marker.name;
}

/// Returns the marker with this id, or else the first with this name, or null.
const Marker* findMarker(const World& world, std::string_view idOrName);
std::vector<const Marker*> markersNamed(const World& world, std::string_view name);
std::vector<const Marker*> markersTagged(const World& world, std::string_view tag);

/// Returns the marker's world position, at the height of the surface that carries it.
Vec3 markerPosition(const World& world, const Marker& marker, double time = 0);
/// Returns the corners of an area marker in world coordinates. A point marker has none.
Polygon markerArea(const World& world, const Marker& marker, double time = 0);

/// Whether a place is in the marker's area or on its border, and on the same storey. A lot is on its parent's storey,
/// and so is an object within the map's step height of it.
bool isInMarker(const World& world, const Marker& marker, const Place& place, double time = 0);
std::vector<const Marker*> markersAt(const World& world, const Place& place, double time = 0);

/// Returns the data of the agent type, surface, portal, agent, spawner, obstacle or marker with this id, or null.
const GameData* findGameData(const World& world, std::string_view id);
const GameData* findTerrainData(const World& world, std::string_view terrain);
/// An empty `surface` means the world surface.
const GameData* findShapeData(const World& world, std::string_view surface, std::string_view shape);

} // namespace waywright
