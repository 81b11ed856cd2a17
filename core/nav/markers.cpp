#include <waywright/nav/markers.h>
#include <waywright/navmesh/anchor.h>

namespace waywright {
namespace {

template <class IsWanted>
std::vector<const Marker*> markersWhere(const World& world, IsWanted isWanted) {
    std::vector<const Marker*> found;
    for (const Marker& marker : world.map().markers)
        if (isWanted(marker))
            found.push_back(&marker);
    return found;
}

/// Returns the outermost surface of the storey that this surface belongs to.
SurfaceIndex storeyHolding(const World& world, SurfaceIndex index, double time) {
    for (;; index = world.data().layout->surfaces[index].parent) {
        const Surface& surface = world.map().surfaces[index];
        if (surface.kind == SurfaceKind::Lot)
            continue;
        if (surface.kind != SurfaceKind::Object)
            return index;
        // The object's elevation is not enough, since the ground under it may be a hill or a valley.
        const Pose pose = surface.poseAt(time);
        const Vec2 middle = surface.gridBounds().centre();
        const Location below{world.data().layout->surfaces[index].parent, Transform(pose).apply(middle)};
        if (std::abs(world.toWorld({index, middle}, time).z - world.toWorld(below, time).z) > world.map().stepHeight)
            return index;
    }
}

template <class List>
const GameData* dataIn(const List& list, std::string_view id) {
    const auto index = indexOfId(list, id);
    return index ? &list[*index].data : nullptr;
}

} // namespace

const Marker* findMarker(const World& world, std::string_view idOrName) {
    const SharedList<Marker>& markers = world.map().markers;
    if (const auto index = indexOfId(markers, idOrName))
        return &markers[*index];
    const auto named = std::ranges::find(markers, idOrName, markerName);
    return named == markers.end() ? nullptr : &*named;
}

std::vector<const Marker*> markersNamed(const World& world, std::string_view name) {
    return markersWhere(world, [&](const Marker& marker) { return markerName(marker) == name; });
}

std::vector<const Marker*> markersTagged(const World& world, std::string_view tag) {
    return markersWhere(world, [&](const Marker& marker) { return marker.data.hasTag(tag); });
}

Vec3 markerPosition(const World& world, const Marker& marker, double time) {
    return world.toWorld(detail::anchorOf(world, marker.place, time), time);
}

Polygon markerArea(const World& world, const Marker& marker, double time) {
    const Transform toWorld = world.toWorld(detail::surfaceNamedBy(world, marker.place), time);
    Polygon corners = marker.area;
    for (Vec2& corner : corners)
        corner = toWorld.apply(marker.place.at + corner);
    return corners;
}

bool isInMarker(const World& world, const Marker& marker, const Place& place, double time) {
    constexpr double onBorder = 1e-9;
    if (marker.area.empty() || (!place.surface.empty() && !world.findSurface(place.surface)))
        return false;
    const auto toWorld = [&](const Place& of) { return world.toWorld(detail::surfaceNamedBy(world, of), time); };
    const Vec2 point = toWorld(marker.place).unapply(toWorld(place).apply(place.at)) - marker.place.at;
    const auto storeyOf = [&](const Place& of) {
        return storeyHolding(world, detail::anchorOf(world, of, time).surface, time);
    };
    return (contains(marker.area, point) || distance(nearestOnBorder(marker.area, point), point) <= onBorder) &&
           storeyOf(place) == storeyOf(marker.place);
}

std::vector<const Marker*> markersAt(const World& world, const Place& place, double time) {
    return markersWhere(world, [&](const Marker& marker) { return isInMarker(world, marker, place, time); });
}

const GameData* findGameData(const World& world, std::string_view id) {
    const Map& map = world.map();
    if (const auto surface = world.findSurface(id))
        return &map.surfaces[*surface].data;
    if (const auto portal = world.data().layout->portalIds.find(id))
        return &map.portals[*portal].data;
    if (const auto agent = world.data().agentIds->find(id))
        return &map.agents[*agent].data;
    for (const GameData* data :
         {dataIn(map.agentTypes, id), dataIn(map.spawners, id), dataIn(map.obstacles, id), dataIn(map.markers, id)})
        if (data)
            return data;
    return nullptr;
}

const GameData* findTerrainData(const World& world, std::string_view terrain) {
    return dataIn(world.map().terrains, terrain);
}

const GameData* findShapeData(const World& world, std::string_view surface, std::string_view shape) {
    const auto index = surface.empty() ? world.data().layout->world : world.findSurface(surface);
    return index ? dataIn(world.map().surfaces[*index].shapes, shape) : nullptr;
}

} // namespace waywright
