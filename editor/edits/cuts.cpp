#include "document/pick_shape.h"
#include "edits/copies.h"
#include "edits/lots.h"
#include "edits/moves.h"
#include "edits/references.h"

#include <waywright/map/ids.h>
#include <waywright/map/regrid.h>
#include <waywright/map/terrain_edits.h>

#include <cassert>

namespace waywright::editor {
namespace {

/// Maps the ids of one list in the first of `states` to their ids in the last, by comparing successive states. Deleted
/// entities are left out, even if a new one has taken the id.
template <class List>
Renames trackIds(std::span<const Map> states, List Map::*member) {
    Renames firstIds;
    for (const auto& entity : states.front().*member)
        firstIds.emplace(entity.id, entity.id);
    for (std::size_t step = 1; step < states.size(); ++step) {
        const List& old = states[step - 1].*member;
        const List& now = states[step].*member;
        if (old == now)
            continue;
        std::vector<std::size_t> changed;
        for (std::size_t index = 0; index < old.size(); ++index)
            if (index >= now.size() || old[index].id != now[index].id)
                changed.push_back(index);
        if (changed.size() == 1 && old.size() == now.size()) {
            if (auto renamed = firstIds.extract(old[changed[0]].id)) {
                renamed.key() = now[changed[0]].id;
                firstIds.insert(std::move(renamed));
            }
        } else if (!changed.empty()) {
            std::unordered_set<std::string_view> kept;
            for (const auto& entity : now)
                kept.insert(entity.id);
            std::erase_if(firstIds, [&](const auto& entry) { return !kept.contains(entry.first); });
        }
    }
    Renames lastIds;
    for (const auto& [last, first] : firstIds)
        lastIds.emplace(first, last);
    return lastIds;
}

/// Finds the resized world's new origin in the old coordinates, by comparing an entity that is on it in both maps.
Vec2 cornerOfResizedWorld(const Map& old, const Map& now) {
    const std::string& world = old.world().id;
    std::optional<Vec2> corner;
    const auto compare = [&](const auto& oldList, const auto& list, auto pointOf) {
        for (std::size_t index = 0; !corner && index < std::min(oldList.size(), list.size()); ++index) {
            const std::optional<Vec2> from = pointOf(oldList[index]);
            const std::optional<Vec2> to = pointOf(list[index]);
            if (from && to && oldList[index].id == list[index].id)
                corner = *from - *to;
        }
    };
    const auto home = [&](const auto& entity) {
        const Place& place = homeOf(entity);
        return place.surface.empty() || place.surface == world ? std::optional(place.at) : std::nullopt;
    };
    compare(old.surfaces, now.surfaces, [&](const Surface& surface) {
        return surface.parent == world ? std::optional(surface.pose.position) : std::nullopt;
    });
    compare(old.world().shapes, now.world().shapes, [](const Shape& shape) { return shape.polygon.front(); });
    compare(old.agents, now.agents, home);
    compare(old.spawners, now.spawners, home);
    compare(old.obstacles, now.obstacles, home);
    compare(old.markers, now.markers, home);
    return corner.value_or(Vec2{});
}

/// Returns the grid of a surface in `now`, as a range of its cells in `old`.
CellRange resizedRange(const Map& old, const Map& now, SurfaceIndex index) {
    const Surface& surface = now.surfaces[index];
    const Vec2 corner =
        surface.kind == SurfaceKind::World
            ? cornerOfResizedWorld(old, now)
            : draw::PosedMap(old).placed(index).toWorld.unapply(draw::PosedMap(now).placed(index).toWorld.origin());
    const Cell first = cellAt(corner + Vec2{surface.cellSize, surface.cellSize} / 2, surface.cellSize);
    return {first.x, first.y, first.x + surface.cells.width(), first.y + surface.cells.height()};
}

/// Resizing or reshaping a surface moves the origin of its coordinates. This applies each such shift in `states` to
/// `map`, whose surfaces have the ids of the first state.
Map replayOriginShifts(std::span<const Map> states, Map map) {
    for (std::size_t step = 1; step < states.size(); ++step) {
        const auto& old = states[step - 1].surfaces;
        const auto& now = states[step].surfaces;
        now.forEachUnshared(old, [&](std::size_t index) {
            if (index >= std::min(old.size(), now.size()) || old[index].id != now[index].id ||
                old[index].gridBounds() == now[index].gridBounds() || old[index].cellSize != now[index].cellSize)
                return;
            const CellRange range = resizedRange(states[step - 1], states[step], static_cast<SurfaceIndex>(index));
            for (const auto& [first, last] : trackIds(states.first(step), &Map::surfaces))
                if (const auto own = last == now[index].id ? indexOfId(map.surfaces, first) : std::nullopt)
                    (void)regrid(map, static_cast<SurfaceIndex>(*own), range, 0);
        });
    }
    return map;
}

/// Maps each id of `before` to its present id. An entity that is gone gets a free id, its old one if possible.
Renames presentIds(const Map& before, std::span<const Map> since) {
    Renames ids;
    const auto follow = [&](auto... members) { (ids.merge(trackIds(since, members)), ...); };
    follow(&Map::agentTypes, &Map::surfaces, &Map::portals, &Map::agents, &Map::spawners, &Map::obstacles,
           &Map::markers);
    const auto known = takenIds(before);
    const auto taken = takenIds(since.back());
    const std::set<std::string> sorted(known.begin(), known.end());
    IdAllocator source(since.back());
    for (const bool isTaken : {false, true})
        for (const std::string& id : sorted)
            if (!ids.contains(id) && taken.contains(id) == isTaken)
                ids.emplace(id, source.claim(id));
    return ids;
}

/// Reverts a cut in a map that may have been edited since, as a three-way merge in which the later edits win.
class CutRestorer {
public:
    CutRestorer(const Map& before, std::span<const Map> since, const draw::PosedMap& target)
        : ids_(presentIds(before, since)), checkIds_(trackIds(since, &Map::checks)),
          original_(
              withTerrainIds(renameEntities(replayOriginShifts(since, before), ids_), trackIds(since, &Map::terrains)),
              target.time()),
          afterCut_(renameEntities(replayOriginShifts(since, since.front()), ids_)), uncutIds_(takenIds(afterCut_)),
          target_(target), map_(target.map()) {}

    const Renames& ids() const { return ids_; }
    /// The map before the cut, with its ids changed to the present ones.
    const draw::PosedMap& source() const { return original_; }

    Result<Map> restore(const EntityRefs& chosen) {
        const Map& original = original_.map();
        mergeEach(&Map::portals, [this](auto&... portals) { mergeLocks(portals...); });
        mergeEach(&Map::agents, [this](auto&... agents) { mergeBehaviour(agents...); });
        mergeEach(&Map::spawners, [this](auto&... spawners) { mergeBehaviour(spawners...); });
        mergeChecks();
        reinsert(original.portals, map_.portals, [&](Portal& portal) {
            return reattach(portal, chosen.contains({EntityKind::Portal, portal.id}));
        });
        // Do this before the surfaces are restored, because their walls already have their doorways.
        updateDoorways(target_.map(), map_);
        TerrainRemapper terrains(original, map_);
        reinsert(original.surfaces, map_.surfaces, [&](Surface& surface) {
            changeTerrains(surface, std::ref(terrains));
            if (wasDeleted(surface.parent)) {
                const Transform& parent = original_.placed(surfaceOrWorld(original_, surface.parent)).toWorld;
                setPose(surface, {tidy(parent.apply(surface.pose.position)),
                                  tidy(surface.pose.rotation + degreesOf(parent.xAxis())), surface.pose.elevation});
                surface.parent = target_.map().world().id;
            }
            return true;
        });
        if (!terrains.outcome())
            return terrains.outcome().error();
        const auto reattachOne = [this](auto& entity) { return reattach(entity); };
        reinsert(original.agents, map_.agents, reattachOne);
        reinsert(original.spawners, map_.spawners, reattachOne);
        reinsert(original.obstacles, map_.obstacles, reattachOne);
        reinsert(original.markers, map_.markers, reattachOne);
        for (std::size_t index = 0; index < original.backgrounds.size(); ++index)
            if (wasCut(original.backgrounds[index].surface))
                map_.backgrounds.insert(std::min(index, map_.backgrounds.size()), original.backgrounds[index]);
        dropDanglingReferences(map_);
        return map_;
    }

private:
    static Map withTerrainIds(Map map, const Renames& ids) {
        for (Terrain& terrain : map.terrains)
            if (const auto found = ids.find(terrain.id); found != ids.end())
                terrain.id = found->second;
        return map;
    }

    bool wasCut(const std::string& id) const { return originalIds_.contains(id) && !uncutIds_.contains(id); }
    /// Whether a surface has been deleted since the cut.
    bool wasDeleted(const std::string& surface) const {
        return !surface.empty() && !wasCut(surface) && !target_.find(surface);
    }

    /// Reinserts the cut entities at their old list positions. `prepare` may change one, or reject it with false.
    template <class Entity, class Prepare>
    void reinsert(const SharedList<Entity>& original, SharedList<Entity>& list, Prepare prepare) const {
        if (std::ranges::none_of(original, [&](const Entity& entity) { return wasCut(entity.id); }))
            return;
        SharedList<Entity> merged;
        auto next = list.begin();
        for (const Entity& entity : original) {
            if (!wasCut(entity.id)) {
                if (next != list.end())
                    merged.push_back(*next++);
            } else if (Entity back = entity; prepare(back)) {
                merged.push_back(std::move(back));
            }
        }
        for (; next != list.end(); ++next)
            merged.push_back(*next);
        list = std::move(merged);
    }

    /// Moves an end whose surface was deleted to the world. Rejects an unselected portal with distant ends instead.
    bool reattach(Portal& portal, bool isChosen) const {
        const bool isWanted = isChosen || hasAdjacentEnds(original_, portal);
        for (PortalEnd* end : {&portal.from, &portal.to})
            if (wasDeleted(end->surface)) {
                if (!isWanted)
                    return false;
                placeEnd(target_, *end, target_.map().worldIndex(), spanInWorld(original_, *end));
            }
        return true;
    }

    template <class Entity>
    bool reattach(Entity& entity) const {
        if (wasDeleted(homeOf(entity).surface))
            moveHome(original_, target_, entity, [](Vec2 point) { return point; });
        return true;
    }

    /// Calls `merge(now, original, afterCut)` for each entity that the cut changed and that still exists.
    template <class Entity, class Merge>
    void mergeEach(SharedList<Entity> Map::*member, Merge merge) {
        std::map<std::string_view, std::pair<const Entity*, const Entity*>> changed;
        auto afterCut = (afterCut_.*member).begin();
        for (const Entity& original : original_.map().*member)
            if (!wasCut(original.id))
                if (const Entity& rest = *afterCut++; original != rest)
                    changed[original.id] = {&original, &rest};
        if (!changed.empty())
            editEach(map_.*member, [&](Entity& now) {
                if (const auto found = changed.find(now.id); found != changed.end())
                    merge(now, *found->second.first, *found->second.second);
            });
    }

    void mergeLocks(Portal& now, const Portal& original, const Portal&) const {
        for (std::size_t index = 0; index < original.lockedFor.size(); ++index)
            if (wasCut(original.lockedFor[index]))
                now.lockedFor.insert(now.lockedFor.begin() + std::ptrdiff_t(std::min(index, now.lockedFor.size())),
                                     original.lockedFor[index]);
    }

    template <class AgentOrSpawner>
    void mergeBehaviour(AgentOrSpawner& now, const AgentOrSpawner& original, const AgentOrSpawner& afterCut) const {
        if (now.goalArea.empty() && afterCut.goalArea.empty() && now.goal == afterCut.goal)
            now.goalArea = original.goalArea;
        if (!now.goal && !afterCut.goal)
            now.goal = original.goal;
        if (now.behaviour == afterCut.behaviour) {
            now.behaviour = original.behaviour;
        } else if (now.behaviour && afterCut.behaviour && original.behaviour && !now.behaviour->stops.empty()) {
            // The remaining stops have been edited since, so insert the removed ones among them.
            std::vector<Stop>& stops = now.behaviour->stops;
            for (std::size_t index = 0; const Stop& stop : original.behaviour->stops) {
                if (wasCut(stop.place.surface))
                    stops.insert(stops.begin() + std::ptrdiff_t(std::min(index, stops.size())), stop);
                ++index;
            }
        }
    }

    /// Checks survive a cut, but a new entity may have taken an id that one refers to, and then have been renamed.
    void mergeChecks() {
        for (const Check& original : original_.map().checks) {
            const auto id = checkIds_.find(original.id);
            const auto index = id == checkIds_.end() ? std::nullopt : indexOfId(map_.checks, id->second);
            if (!index)
                continue;
            Check now = map_.checks[*index];
            for (const auto place : {&Check::from, &Check::to})
                if (wasCut((original.*place).surface))
                    now.*place = original.*place;
            for (const auto name : {&Check::portal, &Check::agent})
                if (wasCut(original.*name))
                    now.*name = original.*name;
            for (std::size_t lock = 0; lock < std::min(original.lock.size(), now.lock.size()); ++lock)
                if (wasCut(original.lock[lock]))
                    now.lock[lock] = original.lock[lock];
            map_.checks.edit(*index) = std::move(now);
        }
    }

    Renames ids_;
    Renames checkIds_;
    draw::PosedMap original_;
    Map afterCut_;
    std::unordered_set<std::string_view> originalIds_ = takenIds(original_.map());
    std::unordered_set<std::string_view> uncutIds_;
    const draw::PosedMap& target_;
    Map map_;
};

/// Collects the positions of all places that the map gives in world coordinates.
std::set<std::pair<double, double>> worldPointsOf(const Map& map) {
    std::set<std::pair<double, double>> points;
    const auto add = [&](const Place& place) {
        if (place.surface.empty())
            points.emplace(place.at.x, place.at.y);
    };
    forEachPlacedList(map, [&](const auto& entities, EntityKind) {
        for (auto entity : entities)
            forEachPlace(entity, add);
    });
    for (const Check& check : map.checks) {
        add(check.from);
        add(check.to);
    }
    return points;
}

} // namespace

Result<EditResult> pasteCut(const Map& before, const EntityRefs& entities, std::span<const Map> since,
                            const draw::PosedMap& target, const std::function<Vec2(const Box&)>& shiftFor) {
    assert(!since.empty());
    CutRestorer restorer(before, since, target);
    // Nothing refers to a shape, so shapes that were cut without their surface are simply pasted as copies.
    const std::set<std::string> subtree = surfacesWithDescendants(draw::PosedMap(before), entities);
    EntityRefs named;
    EntityRefs shapes;
    for (const EntityRef& entity : entities) {
        if (entity.kind != EntityKind::Shape)
            named.insert({entity.kind, restorer.ids().at(entity.id)});
        else if (!subtree.contains(entity.surface))
            shapes.insert({entity.kind, entity.id, restorer.ids().at(entity.surface)});
    }
    Result<Map> restored = restorer.restore(named);
    if (!restored)
        return restored.error();
    const draw::PosedMap posedMap(*std::move(restored), target.time(), target.storey());
    Box bounds = boundsOf(posedMap, named);
    if (!shapes.empty())
        bounds.add(boundsOf(restorer.source(), shapes));
    const Vec2 shift = shiftFor(bounds);

    // Places that were added where a cut lot used to stand must not move with the lot.
    const auto tied = worldPointsOf(restorer.source().map());
    const auto isTied = [&](Vec2 at) { return tied.contains(std::pair(at.x, at.y)); };
    EditResult edited{moveEntities(posedMap, named, {shift}, isTied), named};
    if (shapes.empty())
        return edited;
    Result<EditResult> all =
        pasteEntities(restorer.source(), shapes, draw::PosedMap(edited.map, target.time(), target.storey()), shift);
    if (all)
        all->made.merge(named);
    return all;
}

} // namespace waywright::editor
