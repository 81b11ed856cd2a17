#pragma once

#include <waywright/navmesh/world_data.h>

namespace waywright::detail {

/// The surface that a place names, which must exist, or else the world.
inline SurfaceIndex surfaceNamedBy(const World& world, const Place& place) {
    return world.findSurface(place.surface).value_or(world.data().layout->world);
}

/// As World::locate(), but a place that is off the map stays with the surface that it names.
inline Location anchorOf(const World& world, const Place& place, double time = 0) {
    const std::optional<Location> found = world.locate(place, time);
    return found ? *found : Location{surfaceNamedBy(world, place), place.at};
}

} // namespace waywright::detail
