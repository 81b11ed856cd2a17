#include "export/placed_things.h"

#include <waywright/nav/markers.h>
#include <waywright/navmesh/anchor.h>

namespace waywright::formats {
namespace {

PlacedThing thingAt(const World& world, PlacedThing thing, const Place& place) {
    const Location location = detail::anchorOf(world, place);
    thing.surface = world.map().surfaces[location.surface].id;
    thing.position = world.toWorld(location);
    return thing;
}

} // namespace

std::vector<PlacedThing> placedMarkers(const World& world) {
    std::vector<PlacedThing> markers;
    for (const Marker& marker : world.map().markers) {
        markers.push_back(thingAt(world, {"marker", marker.id, &marker.data, markerName(marker)}, marker.place));
        markers.back().area = markerArea(world, marker);
    }
    return markers;
}

std::vector<PlacedThing> thingsWithData(const World& world) {
    const Map& map = world.map();
    std::vector<PlacedThing> things;
    const auto add = [&](std::string_view kind, const auto& list, auto place) {
        for (const auto& item : list)
            if (!item.data.empty())
                things.push_back(place(PlacedThing{kind, item.id, &item.data}, item));
    };
    const auto nowhere = [](const PlacedThing& thing, const auto&) { return thing; };
    const auto atStart = [&](const PlacedThing& thing, const auto& who) { return thingAt(world, thing, who.start); };
    const auto over = [&](const PlacedThing& thing, const Surface& surface, const Polygon& polygon) {
        const Place middle{surface.id, Box::around(polygon).centre()};
        PlacedThing placed = thingAt(world, thing, middle);
        placed.area = world.toWorld(detail::surfaceNamedBy(world, middle)).apply(polygon);
        return placed;
    };
    add("terrain", map.terrains, nowhere);
    add("agentType", map.agentTypes, nowhere);
    add("surface", map.surfaces,
        [&](const PlacedThing& thing, const Surface& surface) { return over(thing, surface, surface.border()); });
    for (const Surface& surface : map.surfaces)
        add("shape", surface.shapes,
            [&](const PlacedThing& thing, const Shape& shape) { return over(thing, surface, shape.polygon); });
    add("portal", map.portals, [&](const PlacedThing& thing, const Portal& portal) {
        return thingAt(world, thing, {portal.from.surface, portal.from.span.at(0.5)});
    });
    add("agent", map.agents, atStart);
    add("spawner", map.spawners, atStart);
    add("obstacle", map.obstacles,
        [&](const PlacedThing& thing, const Obstacle& obstacle) { return thingAt(world, thing, obstacle.place); });
    return things;
}

bool hasGameData(const Map& map) {
    const auto isInAny = [](const auto&... lists) {
        return (std::ranges::any_of(lists, [](const auto& thing) { return !thing.data.empty(); }) || ...);
    };
    return !map.data.empty() ||
           isInAny(map.terrains, map.agentTypes, map.surfaces, map.portals, map.agents, map.spawners, map.obstacles) ||
           std::ranges::any_of(map.surfaces, [&](const Surface& surface) { return isInAny(surface.shapes); });
}

} // namespace waywright::formats
