#include <waywright/navmesh/world.h>
#include <waywright/navmesh/world_data.h>

namespace waywright {
namespace {

/// Heights are stored as floats. This margin keeps a place that is exactly on a surface from falling through it.
constexpr double heightSlack = 1e-4;

/// Excludes the border of a lot, which belongs to the parent so that agents can walk along it.
bool isWellInside(const Surface& lot, Vec2 point) {
    constexpr double margin = 1e-9;
    if (lot.outline.empty())
        return lot.gridBounds().grown(-margin).contains(point);
    return contains(lot.outline, point) && distance(nearestOnBorder(lot.outline, point), point) > margin;
}

template <class Visit>
void forEachSurfaceAt(const World& world, Vec2 point, double time, Visit visit) {
    const auto offer = [&](SurfaceIndex index) { visit(Location{index, world.toWorld(index, time).unapply(point)}); };
    world.data().layout->fixedSurfaces.forEachAt(point, offer);
    std::ranges::for_each(world.data().layout->movingSurfaces, offer);
}

bool isCutAway(const World& world, SurfaceIndex surface, Vec2 point, double time) {
    bool cut = false;
    forEachSurfaceAt(world, point, time, [&](const Location& child) {
        const Surface& lot = world.map().surfaces[child.surface];
        cut = cut || (lot.kind == SurfaceKind::Lot && world.data().layout->surfaces[child.surface].parent == surface &&
                      isWellInside(lot, child.at));
    });
    return cut;
}

/// Finds the innermost ground-level surface at a point. The border of a lot counts as its parent.
std::optional<Location> locateInLots(const World& world, Vec2 point, double time) {
    const detail::WorldLayout& layout = *world.data().layout;
    std::optional<Location> best;
    const auto rank = [&](const Location& at) { return std::pair(layout.surfaces[at.surface].depth, at.surface); };
    if (world.map().surfaces[layout.world].covers(point))
        best = {layout.world, point};
    forEachSurfaceAt(world, point, time, [&](const Location& here) {
        const Surface& surface = world.map().surfaces[here.surface];
        if (layout.surfaces[here.surface].atGroundLevel && (!best || rank(here) > rank(*best)) &&
            (best ? isWellInside(surface, here.at) : surface.covers(here.at)))
            best = here;
    });
    return best;
}

std::optional<Location> locateAtGroundLevel(const World& world, Vec2 point, double time) {
    if (const detail::WorldLayout& layout = *world.data().layout; layout.surfaces.size() == 1)
        return world.map().surfaces[layout.world].covers(point) ? std::optional<Location>({layout.world, point})
                                                                : std::nullopt;
    std::optional<Location> found = locateInLots(world, point, time);
    if (!found || world.data().layout->surfaces[found->surface].cutters.empty())
        return found;
    // On the border between two lots, or between a lot and the map's edge, the parent has no ground to stand on. Nearby
    // points show which surface does.
    const SurfaceIndex parent = found->surface;
    for (const Vec2 step : {Vec2{3, 1}, {-1, 3}, {-3, -1}, {1, -3}, {1, 3}, {-3, 1}, {-1, -3}, {3, -1}})
        if (const auto beside = locateInLots(world, point + step * 1e-6, time)) {
            const Location here{beside->surface, world.toWorld(beside->surface, time).unapply(point)};
            if (here.surface == parent)
                return here;
            if (found->surface == parent && world.map().surfaces[here.surface].covers(here.at))
                found = here;
        }
    return found;
}

std::optional<Location> locateBelow(const World& world, Vec2 point, double z, double time) {
    const detail::WorldLayout& layout = *world.data().layout;
    std::optional<Location> best;
    double bestHeight = -infinity;
    const auto rank = [&](const Location& at) { return std::pair(layout.surfaces[at.surface].depth, at.surface); };
    forEachSurfaceAt(world, point, time, [&](const Location& here) {
        if (!world.map().surfaces[here.surface].covers(here.at))
            return;
        const double height = world.toWorld(here, time).z;
        const bool isBetter =
            !best || (std::abs(height - bestHeight) <= heightSlack ? rank(here) > rank(*best) : height > bestHeight);
        if (height <= z + world.map().stepHeight + heightSlack && isBetter &&
            !isCutAway(world, here.surface, point, time)) {
            best = here;
            bestHeight = height;
        }
    });
    return best;
}

} // namespace

const Map& World::map() const {
    return data_->map;
}

std::optional<SurfaceIndex> World::findSurface(std::string_view id) const {
    return data_->layout->surfaceIds.find(id);
}

std::optional<std::size_t> World::findAgentType(std::string_view typeOrAgentId) const {
    if (typeOrAgentId.empty())
        return 0;
    if (const auto type = indexOfId(map().agentTypes, typeOrAgentId))
        return type;
    const auto agent = data_->agentIds->find(typeOrAgentId);
    const RuntimeAgent* const made = agent ? nullptr : map().findRuntimeAgent(typeOrAgentId);
    if (!agent && !made)
        return std::nullopt;
    const std::string& type = agent ? map().agents[*agent].type : made->type;
    return type.empty() ? 0 : indexOfId(map().agentTypes, type);
}

std::optional<Location> World::locate(const Place& place, double time) const {
    if (!std::isfinite(place.at.x + place.at.y))
        return std::nullopt;
    if (place.surface.empty())
        return place.z ? locateBelow(*this, place.at, *place.z, time) : locateAtGroundLevel(*this, place.at, time);
    const auto surface = findSurface(place.surface);
    if (!surface || !map().surfaces[*surface].covers(place.at))
        return std::nullopt;
    return Location{*surface, place.at};
}

Transform World::toWorld(SurfaceIndex surface, double time) const {
    const detail::WorldLayout::Node& node = data_->layout->surfaces[surface];
    return node.isFixed ? node.toWorld : toWorld(node.parent, time) * Transform(map().surfaces[surface].poseAt(time));
}

Vec3 World::toWorld(const Location& location, double time) const {
    const HeightField ground(map().surfaces[location.surface], map().maxSlope);
    return toWorld(location.surface, time).apply(location.at, ground.heightAt(location.at));
}

std::size_t World::bytesBeyond(const World& other) const {
    std::size_t bytes = 0;
    for (SurfaceIndex surface = 0; data_ != other.data_ && surface < data_->surfaces.size(); ++surface) {
        const auto twin = other.findSurface(map().surfaces[surface].id);
        if (twin && other.data_->surfaces[*twin] == data_->surfaces[surface])
            continue;
        for (std::size_t terrainSet = 0; terrainSet < data_->costTable->terrainSets.size(); ++terrainSet)
            if (const detail::BakedSurface* baked = data_->surfaces[surface]->ownBake(terrainSet))
                bytes += baked->mesh->bytes() + (baked->terrainMesh ? baked->terrainMesh->bytes() : 0);
        for (const auto& lazy : data_->surfaces[surface]->costGrids)
            if (const CostGrid* grid = lazy.ifBuilt())
                bytes += grid->cellCount() * sizeof(TerrainIndex);
    }
    return bytes;
}

MeshView World::mesh(SurfaceIndex surface, std::size_t agentType) const {
    return MeshView(*data_->baked(surface, data_->costTable->byType.at(agentType)).mesh);
}

const CostGrid& World::costGrid(SurfaceIndex surface, std::size_t agentType) const {
    return data_->surfaces[surface]->costGrids.at(agentType).get(
        [&] { return std::make_shared<CostGrid>(map(), surface, data_->costTable->byType[agentType].modes); });
}

} // namespace waywright
