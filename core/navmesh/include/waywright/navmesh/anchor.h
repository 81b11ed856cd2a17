#pragma once

#include <waywright/navmesh/world_data.h>

namespace waywright::detail {

/// Returns the surface that the place names, or the world surface if it names none.
inline SurfaceIndex surfaceNamedBy(const World& world, const Place& place) {
    return world.findSurface(place.surface).value_or(world.data().layout->world);
}

/// Works like World::locate(), except that a place off the map keeps the surface that it names.
inline Location anchorOf(const World& world, const Place& place, double time = 0) {
    const std::optional<Location> found = world.locate(place, time);
    return found ? *found : Location{surfaceNamedBy(world, place), place.at};
}

} // namespace waywright::detail
