#include "world_baker.h"

#include <waywright/bake/live_world.h>
#include <waywright/base/text.h>

#include <set>
#include <unordered_map>

namespace waywright {
namespace {

Error unknownId(std::string_view kind, std::string_view id) {
    return {{}, {}, "there is no " + std::string(kind) + " " + inQuotes(id)};
}

template <class List>
void eraseAll(List& list, const std::set<std::uint32_t>& indices) {
    for (auto index = indices.rbegin(); index != indices.rend(); ++index)
        list.erase(*index);
}

} // namespace

struct LiveWorld::State {
    struct ShapeAddress {
        SurfaceIndex surface;
        std::size_t slot;
    };

    Result<SurfaceIndex> findSurface(std::string_view id) const {
        if (const auto index = id.empty() ? latest->layout->world : latest->layout->surfaceIds.find(id))
            return *index;
        return unknownId("surface", id);
    }

    Result<TerrainIndex> findTerrain(std::string_view id) const {
        if (const auto index = indexOfId(latest->map.terrains, id))
            return static_cast<TerrainIndex>(*index);
        return unknownId("terrain", id);
    }

    Result<ShapeAddress> findShape(std::string_view surfaceId, std::string_view id) {
        const Result<SurfaceIndex> surface = findSurface(surfaceId);
        if (!surface)
            return surface.error();
        const SharedList<Shape>& shapes = latest->map.surfaces[*surface].shapes;
        detail::IdIndex& slots = shapeSlots[*surface];
        auto slot = slots.find(id);
        if (!slot || *slot >= shapes.size() || shapes[*slot].id != id) {
            slots = detail::IdIndex(shapes);
            slot = slots.find(id);
        }
        if (!slot || id.empty())
            return Error{{}, "surface " + inQuotes(latest->map.surfaces[*surface].id), unknownId("shape", id).cause};
        return ShapeAddress{*surface, *slot};
    }

    /// Applies `change` to a copy of the map, and commits the result if it passes checkEdit().
    template <class Change>
    Result<> edit(Change change, std::span<const SurfaceIndex> posed = {}) {
        Map map = latest->map;
        change(map);
        Result<> verdict = detail::checkEdit(*latest, map);
        if (verdict)
            latest = detail::updateWorld(*latest, map, posed);
        return verdict;
    }

    std::shared_ptr<const detail::WorldData> latest;
    /// A cache of each surface's shape indices by id. An entry may be stale, so findShape() verifies it.
    std::unordered_map<SurfaceIndex, detail::IdIndex> shapeSlots;
};

LiveWorld::LiveWorld(const Map& map)
    : state_(std::make_unique<State>(State{detail::bakeWorld(map, detail::Baking::ForRepair), {}})) {}
LiveWorld::LiveWorld(LiveWorld&&) noexcept = default;
LiveWorld& LiveWorld::operator=(LiveWorld&&) noexcept = default;
LiveWorld::~LiveWorld() = default;

World LiveWorld::snapshot() const {
    // Here and not in each edit, so that a batch of edits is welded once.
    state_->latest->weldAhead();
    return World(state_->latest);
}

void LiveWorld::update(const Map& map) {
    state_->latest = detail::updateWorld(*state_->latest, map);
}

void LiveWorld::settle(bool onDemand) {
    if (state_->latest->landmarks)
        return;
    auto settled = std::make_shared<detail::WorldData>(*state_->latest);
    settled->renewLandmarks();
    if (!onDemand)
        settled->buildLandmarksAhead();
    state_->latest = std::move(settled);
}

Result<> LiveWorld::edit(const Map& map) {
    return state_->edit([&](Map& edited) { edited = map; });
}

Result<> LiveWorld::addShape(std::string_view surface, std::string id, std::string_view terrain, Polygon polygon) {
    const Result<SurfaceIndex> holder = state_->findSurface(surface);
    const Result<TerrainIndex> terrainIndex = state_->findTerrain(terrain);
    if (!holder || !terrainIndex)
        return holder ? terrainIndex.error() : holder.error();
    if (!id.empty() && indexOfId(state_->latest->map.surfaces[*holder].shapes, id))
        return Error{{}, "shape " + inQuotes(id), "its id is already in use on that surface"};
    return state_->edit([&](Map& map) {
        map.surfaces.edit(*holder).shapes.push_back({std::move(id), *terrainIndex, std::move(polygon)});
    });
}

Result<> LiveWorld::moveShape(std::string_view surface, std::string_view id, Polygon polygon) {
    const auto shape = state_->findShape(surface, id);
    if (!shape)
        return shape.error();
    return state_->edit(
        [&](Map& map) { map.surfaces.edit(shape->surface).shapes.edit(shape->slot).polygon = std::move(polygon); });
}

Result<> LiveWorld::removeShape(std::string_view surface, std::string_view id) {
    const auto shape = state_->findShape(surface, id);
    if (!shape)
        return shape.error();
    return state_->edit([&](Map& map) { map.surfaces.edit(shape->surface).shapes.erase(shape->slot); });
}

Result<> LiveWorld::paint(std::string_view surface, const CellRange& cells, std::string_view terrain) {
    const Result<SurfaceIndex> holder = state_->findSurface(surface);
    const Result<TerrainIndex> terrainIndex = state_->findTerrain(terrain);
    if (!holder || !terrainIndex)
        return holder ? terrainIndex.error() : holder.error();
    if (cells.empty())
        return {};
    const Surface& old = state_->latest->map.surfaces[*holder];
    if (!old.cells.contains({cells.left, cells.top}) || !old.cells.contains({cells.right - 1, cells.bottom - 1}))
        return Error{{}, "surface " + inQuotes(old.id), "the cells to paint reach outside its grid"};
    return state_->edit([&](Map& map) {
        CellGrid<TerrainIndex>& grid = map.surfaces.edit(*holder).cells;
        for (int y = cells.top; y < cells.bottom; ++y)
            for (int x = cells.left; x < cells.right; ++x)
                grid.set({x, y}, *terrainIndex);
    });
}

Result<> LiveWorld::addSurface(Surface surface, std::span<const Portal> portals) {
    return state_->edit([&](Map& map) {
        if (surface.parent.empty() && surface.kind != SurfaceKind::World)
            surface.parent = map.world().id;
        map.surfaces.push_back(std::move(surface));
        for (const Portal& portal : portals)
            map.portals.push_back(portal);
    });
}

Result<std::string> LiveWorld::placeObject(const ObjectTemplate& object, std::string_view parent, const Pose& pose) {
    Map map = state_->latest->map;
    const std::string parentId(parent.empty() ? map.world().id : parent);
    Result<std::string> id = waywright::placeObject(map, object, parentId, pose);
    if (!id)
        return id;
    const Result<> verdict = edit(map);
    return verdict ? id : verdict.error();
}

Result<> LiveWorld::removeSurface(std::string_view id) {
    const Result<SurfaceIndex> root = state_->findSurface(id);
    if (!root)
        return root.error();
    const detail::WorldLayout& layout = *state_->latest->layout;
    const Map& old = state_->latest->map;
    if (*root == layout.world)
        return Error{{}, "surface " + inQuotes(old.world().id), "the world cannot be removed"};
    std::set<SurfaceIndex> surfaces;
    std::set<std::uint32_t> portals;
    for (std::vector waiting{*root}; !waiting.empty();) {
        const SurfaceIndex index = waiting.back();
        waiting.pop_back();
        surfaces.insert(index);
        std::ranges::copy(layout.surfaces[index].children, std::back_inserter(waiting));
        std::ranges::copy(layout.portalsOn(index), std::inserter(portals, portals.end()));
    }
    std::set<std::uint32_t> markers;
    for (std::uint32_t index = 0; index < old.markers.size(); ++index)
        if (const auto surface = layout.surfaceIds.find(old.markers[index].place.surface);
            surface && surfaces.contains(*surface))
            markers.insert(index);
    return state_->edit([&](Map& map) {
        eraseAll(map.portals, portals);
        eraseAll(map.markers, markers);
        eraseAll(map.surfaces, surfaces);
    });
}

Result<> LiveWorld::setPose(std::string_view object, const Pose& pose) {
    const auto index = state_->latest->layout->surfaceIds.find(object);
    if (!index || state_->latest->map.surfaces[*index].kind != SurfaceKind::Object)
        return unknownId("object", object);
    const auto change = [&](Map& map) {
        Surface& surface = map.surfaces.edit(*index);
        surface.pose = pose;
        surface.motion = {};
    };
    return state_->edit(change, std::span(&*index, 1));
}

Result<> LiveWorld::addPortal(Portal portal) {
    return state_->edit([&](Map& map) { map.portals.push_back(std::move(portal)); });
}

Result<> LiveWorld::removePortal(std::string_view id) {
    const auto index = state_->latest->layout->portalIds.find(id);
    if (!index)
        return unknownId("portal", id);
    return state_->edit([&](Map& map) { map.portals.erase(*index); });
}

Result<> LiveWorld::setLocks(std::string_view portal, std::vector<std::string> lockedFor) {
    const auto index = state_->latest->layout->portalIds.find(portal);
    if (!index)
        return unknownId("portal", portal);
    return state_->edit([&](Map& map) { map.portals.edit(*index).lockedFor = std::move(lockedFor); });
}

} // namespace waywright
