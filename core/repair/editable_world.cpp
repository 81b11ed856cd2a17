#include "world_repairer.h"

#include <waywright/base/text.h>
#include <waywright/map/limits.h>
#include <waywright/repair/editable_world.h>

#include <set>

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

Result<SurfaceIndex> findSurface(const World& world, std::string_view id) {
    if (const auto index = id.empty() ? world.data().layout->world : world.findSurface(id))
        return *index;
    return unknownId("surface", id);
}

Result<TerrainIndex> findTerrain(const World& world, std::string_view id) {
    if (const auto index = indexOfId(world.map().terrains, id))
        return static_cast<TerrainIndex>(*index);
    return unknownId("terrain", id);
}

struct ShapeAddress {
    SurfaceIndex surface;
    std::size_t slot;
};

Result<ShapeAddress> findShape(const World& world, detail::WorldRepairer& repairer, std::string_view surfaceId,
                               std::string_view id) {
    const Result<SurfaceIndex> index = findSurface(world, surfaceId);
    if (!index)
        return index.error();
    const Surface& surface = world.map().surfaces[*index];
    if (const auto slot = repairer.findShape(surface, id); slot && !id.empty())
        return ShapeAddress{*index, *slot};
    return Error{{}, "surface " + inQuotes(surface.id), unknownId("shape", id).cause};
}

/// A polygon past the map's limits passes, because checkEdit() refuses it with the better message.
Result<> checkUncrossed(std::string_view kind, std::string_view id, const Polygon& polygon) {
    const Box allowed = Box{{}, {}}.grown(limits::magnitude);
    if (polygon.size() <= limits::polygonVertices &&
        std::ranges::all_of(polygon, [&](Vec2 corner) { return allowed.contains(corner); }) &&
        detail::crossesItself(polygon))
        return Error{{}, std::string(kind) + " " + inQuotes(id), "its outline crosses itself"};
    return {};
}

bool isIdTaken(const detail::WorldData& world, std::string_view id) {
    const Map& map = world.map;
    return map.findRuntimeAgent(id) || world.agentIds->find(id) || world.layout->surfaceIds.find(id) ||
           world.layout->portalIds.find(id) || indexOfId(map.agentTypes, id) || indexOfId(map.spawners, id) ||
           indexOfId(map.obstacles, id) || indexOfId(map.markers, id);
}

/// Takes an id off one of the lists of every portal.
void strikeOff(SharedList<Portal>& portals, std::vector<std::string> Portal::*list, std::string_view id) {
    for (std::size_t index = 0; index < portals.size(); ++index)
        if (std::ranges::count(portals[index].*list, id) > 0)
            std::erase(portals.edit(index).*list, id);
}

} // namespace

EditableWorld::EditableWorld(World world, Upkeep upkeep) : latest_(std::move(world)), upkeep_(upkeep) {}
EditableWorld::EditableWorld(const EditableWorld& other) : EditableWorld(other.latest_, other.upkeep_) {}
EditableWorld::EditableWorld(EditableWorld&&) noexcept = default;
EditableWorld& EditableWorld::operator=(EditableWorld&&) noexcept = default;
EditableWorld::~EditableWorld() = default;

EditableWorld& EditableWorld::operator=(const EditableWorld& other) {
    if (this != &other)
        *this = EditableWorld(other);
    return *this;
}

detail::WorldRepairer& EditableWorld::repairer() {
    if (!repairer_)
        repairer_ = std::make_unique<detail::WorldRepairer>(upkeep_ == Upkeep::AllTypes);
    return *repairer_;
}

std::uint64_t EditableWorld::rebuildCount() const {
    return repairer_ ? repairer_->rebuildCount() : 0;
}

void EditableWorld::restart(World world) {
    latest_ = std::move(world);
    repairer_.reset();
}

void EditableWorld::commit(std::shared_ptr<detail::WorldData> next, std::span<const SurfaceIndex> posed) {
    repairer().update(latest_.data(), *next, posed);
    latest_ = World(std::move(next));
}

/// Applies `change` to a copy of the map, and commits the result if it passes checkEdit().
template <class Change>
Result<> EditableWorld::apply(Change change, std::span<const SurfaceIndex> posed) {
    auto next = std::make_shared<detail::WorldData>(latest_.data());
    change(next->map);
    Result<> verdict = detail::checkEdit(latest_.data(), next->map);
    if (verdict)
        commit(std::move(next), posed);
    return verdict;
}

void EditableWorld::update(const Map& map) {
    auto next = std::make_shared<detail::WorldData>(latest_.data());
    next->map = map;
    commit(std::move(next));
}

Result<> EditableWorld::edit(const Map& map) {
    return apply([&](Map& edited) { edited = map; });
}

void EditableWorld::settle(bool onDemand) {
    if (latest_.data().landmarks)
        return;
    auto settled = std::make_shared<detail::WorldData>(latest_.data());
    settled->bakeSurface = detail::buildWithOwnTriangulator;
    settled->renewLandmarks();
    // Landmarks that were built on demand would depend on which snapshot was queried first.
    if (!onDemand || upkeep_ == Upkeep::AllTypes)
        settled->buildLandmarksAhead();
    latest_ = World(std::move(settled));
}

Result<> EditableWorld::addShape(std::string_view surface, std::string id, std::string_view terrain, Polygon polygon) {
    const Result<SurfaceIndex> holder = findSurface(latest_, surface);
    const Result<TerrainIndex> terrainIndex = findTerrain(latest_, terrain);
    if (!holder || !terrainIndex)
        return holder ? terrainIndex.error() : holder.error();
    if (!id.empty() && indexOfId(latest_.map().surfaces[*holder].shapes, id))
        return Error{{}, "shape " + inQuotes(id), "its id is already in use on that surface"};
    if (Result<> verdict = checkUncrossed("shape", id, polygon); !verdict)
        return verdict;
    return apply([&](Map& map) {
        map.surfaces.edit(*holder).shapes.push_back({std::move(id), *terrainIndex, std::move(polygon)});
    });
}

Result<> EditableWorld::moveShape(std::string_view surface, std::string_view id, Polygon polygon) {
    const auto shape = findShape(latest_, repairer(), surface, id);
    if (!shape)
        return shape.error();
    if (Result<> verdict = checkUncrossed("shape", id, polygon); !verdict)
        return verdict;
    return apply(
        [&](Map& map) { map.surfaces.edit(shape->surface).shapes.edit(shape->slot).polygon = std::move(polygon); });
}

Result<> EditableWorld::removeShape(std::string_view surface, std::string_view id) {
    const auto shape = findShape(latest_, repairer(), surface, id);
    if (!shape)
        return shape.error();
    return apply([&](Map& map) { map.surfaces.edit(shape->surface).shapes.erase(shape->slot); });
}

Result<> EditableWorld::paint(std::string_view surface, const CellRange& cells, std::string_view terrain) {
    const Result<SurfaceIndex> holder = findSurface(latest_, surface);
    const Result<TerrainIndex> terrainIndex = findTerrain(latest_, terrain);
    if (!holder || !terrainIndex)
        return holder ? terrainIndex.error() : holder.error();
    if (cells.empty())
        return {};
    const Surface& old = latest_.map().surfaces[*holder];
    if (!old.cells.contains({cells.left, cells.top}) || !old.cells.contains({cells.right - 1, cells.bottom - 1}))
        return Error{{}, "surface " + inQuotes(old.id), "the cells to paint reach outside its grid"};
    return apply([&](Map& map) {
        CellGrid<TerrainIndex>& grid = map.surfaces.edit(*holder).cells;
        for (int y = cells.top; y < cells.bottom; ++y)
            for (int x = cells.left; x < cells.right; ++x)
                grid.set({x, y}, *terrainIndex);
    });
}

Result<> EditableWorld::addSurface(Surface surface, std::span<const Portal> portals) {
    if (Result<> verdict = checkUncrossed("surface", surface.id, surface.outline); !verdict)
        return verdict;
    for (const Shape& shape : surface.shapes)
        if (Result<> verdict = checkUncrossed("shape", shape.id, shape.polygon); !verdict)
            return verdict;
    return apply([&](Map& map) {
        if (surface.parent.empty() && surface.kind != SurfaceKind::World)
            surface.parent = map.world().id;
        map.surfaces.push_back(std::move(surface));
        for (const Portal& portal : portals)
            map.portals.push_back(portal);
    });
}

Result<std::string> EditableWorld::placeObject(const ObjectTemplate& object, std::string_view parent,
                                               const Pose& pose) {
    Map map = latest_.map();
    const std::string parentId(parent.empty() ? map.world().id : parent);
    Result<std::string> id = waywright::placeObject(map, object, parentId, pose);
    if (!id)
        return id;
    const Result<> verdict = edit(map);
    return verdict ? id : verdict.error();
}

Result<std::string> EditableWorld::placeCopy(const World& source, std::string_view id, std::string_view parent,
                                             const Pose& pose) {
    Map map = latest_.map();
    const std::string parentId(parent.empty() ? map.world().id : parent);
    Result<std::string> copy = waywright::placeCopy(map, source.map(), id, parentId, pose);
    if (!copy)
        return copy;
    const Result<> verdict = edit(map);
    return verdict ? copy : verdict.error();
}

Result<> EditableWorld::removeSurface(std::string_view id) {
    const Result<SurfaceIndex> root = findSurface(latest_, id);
    if (!root)
        return root.error();
    const detail::WorldLayout& layout = *latest_.data().layout;
    const Map& old = latest_.map();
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
    return apply([&](Map& map) {
        eraseAll(map.portals, portals);
        eraseAll(map.markers, markers);
        eraseAll(map.surfaces, surfaces);
    });
}

Result<> EditableWorld::setPose(std::string_view object, const Pose& pose) {
    const auto index = latest_.data().layout->surfaceIds.find(object);
    if (!index || latest_.map().surfaces[*index].kind != SurfaceKind::Object)
        return unknownId("object", object);
    const auto change = [&](Map& map) {
        Surface& surface = map.surfaces.edit(*index);
        surface.pose = pose;
        surface.motion = {};
    };
    return apply(change, std::span(&*index, 1));
}

Result<> EditableWorld::addPortal(Portal portal) {
    return apply([&](Map& map) { map.portals.push_back(std::move(portal)); });
}

Result<> EditableWorld::removePortal(std::string_view id) {
    const auto index = latest_.data().layout->portalIds.find(id);
    if (!index)
        return unknownId("portal", id);
    return apply([&](Map& map) { map.portals.erase(*index); });
}

Result<> EditableWorld::setLocks(std::string_view portal, std::vector<std::string> lockedFor) {
    const auto index = latest_.data().layout->portalIds.find(portal);
    if (!index)
        return unknownId("portal", portal);
    return apply([&](Map& map) { map.portals.edit(*index).lockedFor = std::move(lockedFor); });
}

Result<> EditableWorld::setKeys(std::string_view holder, const std::vector<std::string>& portals) {
    if (holder.empty() || !latest_.findAgentType(holder))
        return unknownId("agent type or agent", holder);
    std::set<std::uint32_t> wanted;
    for (const std::string& portal : portals) {
        const auto index = latest_.data().layout->portalIds.find(portal);
        if (!index)
            return unknownId("portal", portal);
        wanted.insert(*index);
    }
    return apply([&](Map& map) {
        for (std::uint32_t index = 0; index < map.portals.size(); ++index) {
            const bool holds = std::ranges::count(map.portals[index].keyHolders, holder) > 0;
            if (holds && !wanted.contains(index))
                std::erase(map.portals.edit(index).keyHolders, holder);
            else if (!holds && wanted.contains(index))
                map.portals.edit(index).keyHolders.emplace_back(holder);
        }
    });
}

Result<> EditableWorld::addAgentType(AgentType type) {
    return apply([&](Map& map) { map.agentTypes.push_back(std::move(type)); });
}

// A game may register thousands of agents, so these two make their own checks, and spare checkEdit()'s pass over all
// ids.

Result<> EditableWorld::addAgent(std::string id, std::string type) {
    if (id.empty() || isIdTaken(latest_.data(), id))
        return Error{{}, "agent " + inQuotes(id), id.empty() ? "its id is empty" : "its id is already in use"};
    if (!type.empty() && !indexOfId(latest_.map().agentTypes, type))
        return Error{{}, "agent " + inQuotes(id), unknownId("agent type", type).cause};
    auto next = std::make_shared<detail::WorldData>(latest_.data());
    const std::size_t slot = next->map.slotOfRuntimeAgent(id);
    next->map.runtimeAgents.insert(slot, {std::move(id), std::move(type)});
    commit(std::move(next));
    return {};
}

Result<> EditableWorld::removeAgent(std::string_view id) {
    if (!latest_.map().findRuntimeAgent(id))
        return unknownId("registered agent", id);
    auto next = std::make_shared<detail::WorldData>(latest_.data());
    strikeOff(next->map.portals, &Portal::lockedFor, id);
    strikeOff(next->map.portals, &Portal::keyHolders, id);
    next->map.runtimeAgents.erase(next->map.slotOfRuntimeAgent(id));
    commit(std::move(next));
    return {};
}

} // namespace waywright
