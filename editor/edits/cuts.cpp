#include "edits/cuts.h"

#include "document/pick_shape.h"
#include "edits/copies.h"
#include "edits/moves.h"
#include "edits/references.h"
#include "edits/walls.h"

#include <waywright/map/ids.h>
#include <waywright/map/regrid.h>
#include <waywright/map/terrain_edits.h>

#include <cassert>

namespace waywright::editor {
namespace {

/// Maps the ids of one list in the first of `states` to their ids in the last, by comparing successive states. Deleted
/// entities are left out, even if a new one has taken the id.
template <class List>
Renames followIds(std::span<const Map> states, List Map::*member) {
    Renames firstIds;
    for (const auto& thing : states.front().*member)
        firstIds.emplace(thing.id, thing.id);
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
            for (const auto& thing : now)
                kept.insert(thing.id);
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
    const auto home = [&](const auto& thing) {
        const Place& place = homeOf(thing);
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
Map followOrigins(std::span<const Map> states, Map map) {
    for (std::size_t step = 1; step < states.size(); ++step) {
        const auto& old = states[step - 1].surfaces;
        const auto& now = states[step].surfaces;
        now.forEachUnshared(old, [&](std::size_t index) {
            if (index >= std::min(old.size(), now.size()) || old[index].id != now[index].id ||
                old[index].gridBounds() == now[index].gridBounds() || old[index].cellSize != now[index].cellSize)
                return;
            const CellRange range = resizedRange(states[step - 1], states[step], static_cast<SurfaceIndex>(index));
            for (const auto& [first, last] : followIds(states.first(step), &Map::surfaces))
                if (const auto own = last == now[index].id ? indexOfId(map.surfaces, first) : std::nullopt)
                    (void)regrid(map, static_cast<SurfaceIndex>(*own), range, 0);
        });
    }
    return map;
}

/// Maps each id of `before` to its present id. An entity that is gone gets a free id, its old one if possible.
Renames presentIds(const Map& before, std::span<const Map> since) {
    Renames ids;
    const auto follow = [&](auto... members) { (ids.merge(followIds(since, members)), ...); };
    follow(&Map::agentTypes, &Map::surfaces, &Map::portals, &Map::agents, &Map::spawners, &Map::obstacles,
           &Map::markers);
    const auto known = takenIds(before);
    const auto taken = takenIds(since.back());
    const std::set<std::string> sorted(known.begin(), known.end());
    IdSource source(since.back());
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
        : ids_(presentIds(before, since)), checkIds_(followIds(since, &Map::checks)),
          was_(withTerrainIds(renameThings(followOrigins(since, before), ids_), followIds(since, &Map::terrains)),
               target.time()),
          left_(renameThings(followOrigins(since, since.front()), ids_)), stayed_(takenIds(left_)), target_(target),
          map_(target.map()) {}

    const Renames& ids() const { return ids_; }
    /// The map before the cut, with its ids changed to the present ones.
    const draw::PosedMap& source() const { return was_; }

    Result<Map> restore(const Refs& chosen) {
        const Map& was = was_.map();
        mendEach(&Map::portals, [this](auto&... portals) { mendLocks(portals...); });
        mendEach(&Map::agents, [this](auto&... agents) { mendRoutine(agents...); });
        mendEach(&Map::spawners, [this](auto&... spawners) { mendRoutine(spawners...); });
        mendChecks();
        putBack(was.portals, map_.portals, [&](Portal& portal) {
            return refoot(portal, chosen.contains({ThingKind::Portal, portal.id}));
        });
        // Do this before the surfaces are restored, because their walls already have their doorways.
        refitDoorways(target_.map(), map_);
        TerrainImport terrains(was, map_);
        putBack(was.surfaces, map_.surfaces, [&](Surface& surface) {
            changeTerrains(surface, std::ref(terrains));
            if (isLost(surface.parent)) {
                const Transform& parent = was_.placed(surfaceNamed(was_, surface.parent)).toWorld;
                setPose(surface, {tidy(parent.apply(surface.pose.position)),
                                  tidy(surface.pose.rotation + degreesOf(parent.xAxis())), surface.pose.elevation});
                surface.parent = target_.map().world().id;
            }
            return true;
        });
        if (!terrains.outcome())
            return terrains.outcome().error();
        const auto rehome = [this](auto& thing) { return refoot(thing); };
        putBack(was.agents, map_.agents, rehome);
        putBack(was.spawners, map_.spawners, rehome);
        putBack(was.obstacles, map_.obstacles, rehome);
        putBack(was.markers, map_.markers, rehome);
        for (std::size_t index = 0; index < was.backgrounds.size(); ++index)
            if (wasCut(was.backgrounds[index].surface))
                map_.backgrounds.insert(std::min(index, map_.backgrounds.size()), was.backgrounds[index]);
        dropDanglingReferences(map_);
        selectSolverForPortals(target_.map(), map_);
        return map_;
    }

private:
    static Map withTerrainIds(Map map, const Renames& ids) {
        for (Terrain& terrain : map.terrains)
            if (const auto found = ids.find(terrain.id); found != ids.end())
                terrain.id = found->second;
        return map;
    }

    bool wasCut(const std::string& id) const { return known_.contains(id) && !stayed_.contains(id); }
    /// Whether a surface has been deleted since the cut.
    bool isLost(const std::string& surface) const {
        return !surface.empty() && !wasCut(surface) && !target_.find(surface);
    }

    /// Reinserts the cut entities at their old list positions. `prepare` may change one, or reject it with false.
    template <class Thing, class Prepare>
    void putBack(const SharedList<Thing>& was, SharedList<Thing>& list, Prepare prepare) const {
        if (std::ranges::none_of(was, [&](const Thing& thing) { return wasCut(thing.id); }))
            return;
        SharedList<Thing> merged;
        auto next = list.begin();
        for (const Thing& thing : was) {
            if (!wasCut(thing.id)) {
                if (next != list.end())
                    merged.push_back(*next++);
            } else if (Thing back = thing; prepare(back)) {
                merged.push_back(std::move(back));
            }
        }
        for (; next != list.end(); ++next)
            merged.push_back(*next);
        list = std::move(merged);
    }

    /// Moves an end whose surface was deleted to the world. Rejects an unselected portal with distant ends instead.
    bool refoot(Portal& portal, bool isChosen) const {
        const bool isWanted = isChosen || endsBelongTogether(was_, portal);
        for (PortalEnd* end : {&portal.from, &portal.to})
            if (isLost(end->surface)) {
                if (!isWanted)
                    return false;
                placeEnd(target_, *end, target_.map().worldIndex(), spanInWorld(was_, *end));
            }
        return true;
    }

    template <class Thing>
    bool refoot(Thing& thing) const {
        if (isLost(homeOf(thing).surface))
            moveHome(was_, target_, thing, [](Vec2 point) { return point; });
        return true;
    }

    /// Calls `merge(now, original, afterCut)` for each entity that the cut changed and that still exists.
    template <class Thing, class Mend>
    void mendEach(SharedList<Thing> Map::*member, Mend mend) {
        std::map<std::string_view, std::pair<const Thing*, const Thing*>> changed;
        auto left = (left_.*member).begin();
        for (const Thing& was : was_.map().*member)
            if (!wasCut(was.id))
                if (const Thing& rest = *left++; was != rest)
                    changed[was.id] = {&was, &rest};
        if (!changed.empty())
            editEach(map_.*member, [&](Thing& now) {
                if (const auto found = changed.find(now.id); found != changed.end())
                    mend(now, *found->second.first, *found->second.second);
            });
    }

    void mendLocks(Portal& now, const Portal& was, const Portal&) const {
        for (std::size_t index = 0; index < was.lockedFor.size(); ++index)
            if (wasCut(was.lockedFor[index]))
                now.lockedFor.insert(now.lockedFor.begin() + std::ptrdiff_t(std::min(index, now.lockedFor.size())),
                                     was.lockedFor[index]);
    }

    template <class Walker>
    void mendRoutine(Walker& now, const Walker& was, const Walker& left) const {
        if (!now.goal && !left.goal)
            now.goal = was.goal;
        if (now.behaviour == left.behaviour) {
            now.behaviour = was.behaviour;
        } else if (now.behaviour && left.behaviour && was.behaviour && !now.behaviour->stops.empty()) {
            // The remaining stops have been edited since, so insert the removed ones among them.
            std::vector<Stop>& stops = now.behaviour->stops;
            for (std::size_t index = 0; const Stop& stop : was.behaviour->stops) {
                if (wasCut(stop.place.surface))
                    stops.insert(stops.begin() + std::ptrdiff_t(std::min(index, stops.size())), stop);
                ++index;
            }
        }
    }

    /// Checks survive a cut, but a new entity may have taken an id that one refers to, and then have been renamed.
    void mendChecks() {
        for (const Check& was : was_.map().checks) {
            const auto id = checkIds_.find(was.id);
            const auto index = id == checkIds_.end() ? std::nullopt : indexOfId(map_.checks, id->second);
            if (!index)
                continue;
            Check now = map_.checks[*index];
            for (const auto place : {&Check::from, &Check::to})
                if (wasCut((was.*place).surface))
                    now.*place = was.*place;
            for (const auto name : {&Check::portal, &Check::agent})
                if (wasCut(was.*name))
                    now.*name = was.*name;
            for (std::size_t lock = 0; lock < std::min(was.lock.size(), now.lock.size()); ++lock)
                if (wasCut(was.lock[lock]))
                    now.lock[lock] = was.lock[lock];
            map_.checks.edit(*index) = std::move(now);
        }
    }

    Renames ids_;
    Renames checkIds_;
    draw::PosedMap was_;
    Map left_;
    std::unordered_set<std::string_view> known_ = takenIds(was_.map());
    std::unordered_set<std::string_view> stayed_;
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
    forEachPlacedList(map, [&](const auto& things, ThingKind) {
        for (auto thing : things)
            forEachPlace(thing, add);
    });
    for (const Check& check : map.checks) {
        add(check.from);
        add(check.to);
    }
    return points;
}

} // namespace

Result<Edited> pasteCut(const Map& before, const Refs& things, std::span<const Map> since, const draw::PosedMap& target,
                        const std::function<Vec2(const Box&)>& shiftFor) {
    assert(!since.empty());
    CutRestorer restorer(before, since, target);
    // Nothing refers to a shape, so shapes that were cut without their surface are simply pasted as copies.
    const std::set<std::string> aboard = surfacesAboard(draw::PosedMap(before), things);
    Refs named;
    Refs shapes;
    for (const Ref& thing : things) {
        if (thing.kind != ThingKind::Shape)
            named.insert({thing.kind, restorer.ids().at(thing.id)});
        else if (!aboard.contains(thing.surface))
            shapes.insert({thing.kind, thing.id, restorer.ids().at(thing.surface)});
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
    Edited edited{moveThings(posedMap, named, {shift}, [&](Vec2 at) { return tied.contains({at.x, at.y}); }), named};
    if (shapes.empty())
        return edited;
    Result<Edited> all =
        pasteThings(restorer.source(), shapes, draw::PosedMap(edited.map, target.time(), target.storey()), shift);
    if (all)
        all->made.merge(named);
    return all;
}

} // namespace waywright::editor
