#include <waywright/draw/posed_map.h>

#include <set>
#include <tuple>

namespace waywright::draw {
namespace {

/// How many storeys a floor at this elevation lies from its parent, given the elevations of all the parent's floors.
int storeyOffset(const std::set<double>& elevations, double elevation) {
    const auto ground = elevations.lower_bound(0);
    const auto own = elevations.find(elevation);
    if (elevation < 0)
        return -static_cast<int>(std::distance(own, ground));
    return elevation == 0 ? 0 : static_cast<int>(std::distance(elevations.upper_bound(0), own)) + 1;
}

} // namespace

PosedMap::PosedMap(Map map, double time, int storey, std::span<const std::string> hidden)
    : map_(std::move(map)), time_(time), storey_(storey), placed_(map_.surfaces.size()) {
    for (SurfaceIndex index = 0; index < placed_.size(); ++index)
        indexById_.emplace(map_.surfaces[index].id, index);
    std::vector<std::vector<SurfaceIndex>> children(placed_.size());
    for (SurfaceIndex index = 0; index < placed_.size(); ++index)
        if (const auto parent = find(map_.surfaces[index].parent))
            children[*parent].push_back(index);
    for (const std::string& id : hidden)
        if (const auto surface = find(id))
            placed_[*surface].hidden = true;
    placeBelow(map_.worldIndex(), children);
    storey_ = std::clamp(storey_, lowestStorey_, highestStorey_);
    cutAway();
}

void PosedMap::placeBelow(SurfaceIndex parent, const std::vector<std::vector<SurfaceIndex>>& children) {
    PlacedSurface& above = placed_[parent];
    above.bounds = Box::around(above.toWorld.apply(map_.surfaces[parent].border()));
    lowestStorey_ = std::min(lowestStorey_, above.storey);
    highestStorey_ = std::max(highestStorey_, above.storey);
    std::set<double> elevations;
    for (const SurfaceIndex child : children[parent])
        if (map_.surfaces[child].kind == SurfaceKind::Floor)
            elevations.insert(map_.surfaces[child].pose.elevation);
    for (const SurfaceIndex child : children[parent]) {
        const Surface& surface = map_.surfaces[child];
        const int offset = surface.kind == SurfaceKind::Floor ? storeyOffset(elevations, surface.pose.elevation) : 0;
        placed_[child] = {.toWorld = above.toWorld * Transform(surface.poseAt(time_)),
                          .storey = above.storey + offset,
                          .depth = above.depth + 1,
                          .moves = above.moves || surface.moves(),
                          .hidden = placed_[child].hidden || (above.hidden && above.depth > 0)};
        placeBelow(child, children);
    }
}

void PosedMap::cutAway() {
    for (SurfaceIndex index = 0; index < placed_.size(); ++index)
        if (!placed_[index].hidden && placed_[index].storey >= std::min(0, storey_) &&
            placed_[index].storey <= std::max(0, storey_))
            drawn_.push_back(index);
    std::ranges::stable_sort(drawn_, {}, [&](SurfaceIndex index) {
        const PlacedSurface& at = placed_[index];
        return std::tuple(std::abs(at.storey), at.depth, at.toWorld.elevation());
    });

    std::map<std::string_view, int> farthestFloor;
    for (const SurfaceIndex index : drawn_)
        if (map_.surfaces[index].kind == SurfaceKind::Floor)
            farthestFloor[map_.surfaces[index].parent] = placed_[index].storey;
    const auto underFloorOf = [&](std::string_view building, int storey) {
        const auto floor = farthestFloor.find(building);
        return floor != farthestFloor.end() && floor->second != storey;
    };
    for (const SurfaceIndex index : drawn_) {
        const Surface& surface = map_.surfaces[index];
        const int storey = placed_[index].storey;
        placed_[index].exposed = surface.kind == SurfaceKind::World ||
                                 !(underFloorOf(surface.id, storey) ||
                                   (surface.kind == SurfaceKind::Floor && underFloorOf(surface.parent, storey)));
    }
}

Box PosedMap::bounds() const {
    Box all;
    for (const PlacedSurface& surface : placed_)
        all.add(surface.bounds);
    return all;
}

std::optional<SurfaceIndex> PosedMap::find(std::string_view id) const {
    if (id.empty())
        return std::nullopt;
    const auto found = indexById_.find(id);
    return found == indexById_.end() ? std::nullopt : std::optional(found->second);
}

std::optional<Location> PosedMap::pick(Vec2 point) const {
    for (auto index = drawn_.rbegin(); index != drawn_.rend(); ++index)
        if (const Vec2 local = placed_[*index].toWorld.unapply(point); map_.surfaces[*index].covers(local))
            return Location{*index, local};
    return std::nullopt;
}

Place PosedMap::placeAt(Vec2 point) const {
    const auto location = pick(point);
    if (!location || map_.surfaces[location->surface].kind == SurfaceKind::World)
        return Place::inWorld(point);
    return {map_.surfaces[location->surface].id, location->at};
}

Vec2 PosedMap::toWorld(const Place& place) const {
    const auto surface = find(place.surface);
    return surface ? placed_[*surface].toWorld.apply(place.at) : place.at;
}

bool PosedMap::isExposed(const Place& place) const {
    if (const auto surface = find(place.surface))
        return placed_[*surface].exposed;
    if (place.z || storey_ == 0)
        return true;
    const auto seen = pick(place.at);
    return !seen || placed_[seen->surface].storey == 0;
}

Viewport PosedMap::localViewport(SurfaceIndex surface, const Viewport& viewport) const {
    Viewport local{.pixel = viewport.pixel};
    for (const Vec2 corner : cornersOf(viewport.box))
        local.box.add(placed_[surface].toWorld.unapply(corner));
    return local;
}

} // namespace waywright::draw
