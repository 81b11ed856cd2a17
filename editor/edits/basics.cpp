#include "edits/basics.h"

#include <waywright/map/ids.h>

#include <numbers>

namespace waywright::editor {

Vec2 toLocal(const draw::PosedMap& posedMap, SurfaceIndex surface, Vec2 point) {
    return tidy(posedMap.placed(surface).toWorld.unapply(point));
}

double degreesOf(Vec2 direction) {
    return tidy(std::atan2(direction.y, direction.x) * 180 / std::numbers::pi);
}

SurfaceIndex surfaceOrWorld(const draw::PosedMap& posedMap, std::string_view id) {
    const auto found = posedMap.find(id);
    return found ? *found : posedMap.map().worldIndex();
}

bool staysOnItsSurface(const draw::PosedMap& before, const draw::PosedMap& after, const Place& place, Vec2 point) {
    if (!place.surface.empty() && !after.find(place.surface))
        return false;
    const SurfaceIndex own = surfaceOrWorld(after, place.surface);
    return place.z || (!before.isExposed(place) && after.map().surfaces[own].covers(toLocal(after, own, point)));
}

IdAllocator::IdAllocator(const Map& map) {
    for (const std::string_view id : takenIds(map))
        taken_.emplace(id);
}

IdAllocator::IdAllocator(const Surface& surface) {
    for (const Shape& shape : surface.shapes)
        taken_.insert(shape.id);
}

std::string IdAllocator::claim(std::string wanted) {
    if (taken_.insert(wanted).second)
        return wanted;
    if (const std::size_t dash = wanted.find_last_not_of("0123456789");
        dash != std::string::npos && dash > 0 && wanted[dash] == '-')
        wanted.resize(dash);
    for (std::size_t& last = lastNumbers_.try_emplace(wanted, 1).first->second;;)
        if (std::string id = wanted + "-" + std::to_string(++last); taken_.insert(id).second)
            return id;
}

std::set<std::string> surfacesWithDescendants(const draw::PosedMap& posedMap, const EntityRefs& entities) {
    const auto& surfaces = posedMap.map().surfaces;
    std::set<std::string> subtree;
    for (const Surface& surface : surfaces)
        for (const Surface* at = &surface; !at->parent.empty(); at = &surfaces[surfaceOrWorld(posedMap, at->parent)])
            if (entities.contains({EntityKind::Surface, at->id}))
                subtree.insert(surface.id);
    return subtree;
}

} // namespace waywright::editor
