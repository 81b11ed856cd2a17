#include <waywright/base/text.h>
#include <waywright/map/object_template.h>
#include <waywright/map/structure.h>
#include <waywright/map/terrain_edits.h>

#include <map>
#include <set>

namespace waywright {
namespace {

using IdSet = std::set<std::string, std::less<>>;

/// Adds `wanted` to the set, with a number if it is taken.
std::string claimId(IdSet& taken, const std::string& wanted) {
    std::string id = wanted;
    for (int number = 2; !taken.insert(id).second; ++number)
        id = wanted + "-" + std::to_string(number);
    return id;
}

template <class... Lists>
IdSet idsIn(const Lists&... lists) {
    IdSet ids;
    (std::for_each(lists.begin(), lists.end(), [&](const auto& thing) { ids.insert(thing.id); }), ...);
    return ids;
}

const Surface* surfaceNamed(const Map& map, std::string_view id) {
    const auto index = indexOfId(map.surfaces, id);
    return index ? &map.surfaces[*index] : nullptr;
}

Transform toWorldAtStart(const Map& map, std::string_view id) {
    Transform transform;
    for (const Surface* at = surfaceNamed(map, id); at; at = surfaceNamed(map, at->parent))
        transform = Transform(at->poseAt(0)) * transform;
    return transform;
}

/// Moves an object so that it is at `pose` at time 0. Its motion keys move and rotate with it.
void moveWithRoute(Surface& object, const Pose& pose) {
    const Pose start = object.poseAt(0);
    const auto restate = [](auto& field, const auto& rest, const auto& first, auto move) {
        if (field || rest != first)
            field = move(field.value_or(rest));
    };
    for (MotionKey& key : object.motion.keys) {
        restate(key.position, object.pose.position, start.position,
                [&](Vec2 at) { return Transform(pose).apply(Transform(start).unapply(at)); });
        restate(key.rotation, object.pose.rotation, start.rotation,
                [&](double angle) { return angle - start.rotation + pose.rotation; });
        restate(key.elevation, object.pose.elevation, start.elevation,
                [&](double height) { return height - start.elevation + pose.elevation; });
    }
    object.pose = pose;
}

/// Reassigns a portal end to the innermost lot under its midpoint, or to the parent if it overhangs its own lot.
void attachToGround(const Map& map, PortalEnd& end) {
    const auto middle = [&] { return lerp(end.span.a, end.span.b, 0.5); };
    for (const Surface* at = surfaceNamed(map, end.surface); at->kind == SurfaceKind::Lot && !at->covers(middle());
         at = surfaceNamed(map, end.surface)) {
        end.span = {Transform(at->pose).apply(end.span.a), Transform(at->pose).apply(end.span.b)};
        end.surface = at->parent;
    }
    const auto isUnder = [&](const Surface& lot) {
        return lot.kind == SurfaceKind::Lot && lot.parent == end.surface &&
               lot.covers(Transform(lot.pose).unapply(middle()));
    };
    for (auto lot = std::ranges::find_if(map.surfaces, isUnder); lot != map.surfaces.end();
         lot = std::ranges::find_if(map.surfaces, isUnder)) {
        end.span = {Transform(lot->pose).unapply(end.span.a), Transform(lot->pose).unapply(end.span.b)};
        end.surface = lot->id;
    }
}

ObjectTemplate templateOf(const Map& map, const Surface& root) {
    ObjectTemplate object;
    object.surfaces.push_back(root);
    object.surfaces.edit(0).parent.clear();
    moveWithRoute(object.surfaces.edit(0), {});
    for (std::size_t index = 0; index < object.surfaces.size(); ++index) {
        for (const Surface& child : map.surfaces)
            if (child.parent == object.surfaces[index].id)
                object.surfaces.push_back(child);
    }

    std::vector<std::optional<TerrainIndex>> renumbered(map.terrains.size());
    for (std::size_t index = 0; index < object.surfaces.size(); ++index)
        changeTerrains(object.surfaces.edit(index), [&](TerrainIndex terrain) {
            std::optional<TerrainIndex>& number = renumbered[terrain];
            if (!number) {
                number = static_cast<TerrainIndex>(object.terrains.size());
                object.terrains.push_back(map.terrains[terrain]);
            }
            return *number;
        });

    const IdSet carried = idsIn(object.surfaces);
    const Transform rootToWorld = toWorldAtStart(map, root.id);
    for (Portal portal : map.portals) {
        if (!carried.contains(portal.from.surface) && !carried.contains(portal.to.surface))
            continue;
        for (PortalEnd* end : {&portal.from, &portal.to}) {
            if (carried.contains(end->surface))
                continue;
            const Transform toWorld = toWorldAtStart(map, end->surface);
            end->span = {rootToWorld.unapply(toWorld.apply(end->span.a)),
                         rootToWorld.unapply(toWorld.apply(end->span.b))};
            end->surface.clear();
        }
        object.portals.push_back(std::move(portal));
    }
    for (const Marker& marker : map.markers)
        if (carried.contains(marker.place.surface))
            object.markers.push_back(marker);
    return object;
}

Result<std::string> instantiate(Map& map, const ObjectTemplate& object, std::string_view parentId, const Pose& pose) {
    if (!surfaceNamed(map, parentId))
        return Error{{}, {}, "the parent " + inQuotes(parentId) + " is not a surface"};
    Map placed = map;
    const auto terrains = mergeTerrains(placed.terrains, object.terrains);
    if (!terrains)
        return terrains.error();

    const IdSet agentIds = idsIn(map.agentTypes, map.agents, map.runtimeAgents);
    IdSet taken = idsIn(map.agentTypes, map.agents, map.spawners, map.obstacles, map.surfaces, map.portals, map.markers,
                        map.runtimeAgents);
    std::map<std::string, std::string> renamed{{"", std::string(parentId)}};
    for (const Surface& surface : object.surfaces)
        renamed[surface.id] = claimId(taken, surface.id);
    for (Surface surface : object.surfaces) {
        if (surface.parent.empty())
            moveWithRoute(surface, pose);
        surface.id = renamed.at(surface.id);
        surface.parent = renamed.at(surface.parent);
        changeTerrains(surface, [&](TerrainIndex terrain) { return (*terrains)[terrain]; });
        placed.surfaces.push_back(std::move(surface));
    }
    const Transform toParent(pose);
    for (Portal portal : object.portals) {
        portal.id = claimId(taken, portal.id);
        for (std::vector<std::string>* ids : {&portal.lockedFor, &portal.keyHolders})
            std::erase_if(*ids, [&](const std::string& id) { return !agentIds.contains(id); });
        for (PortalEnd* end : {&portal.from, &portal.to}) {
            const bool isOutward = end->surface.empty();
            end->surface = renamed.at(end->surface);
            if (isOutward) {
                end->span = {toParent.apply(end->span.a), toParent.apply(end->span.b)};
                attachToGround(map, *end);
            }
        }
        placed.portals.push_back(std::move(portal));
    }
    for (Marker marker : object.markers) {
        const std::string id = claimId(taken, marker.id);
        // The game must find every copy under one name.
        if (marker.name.empty() && id != marker.id)
            marker.name = marker.id;
        marker.id = id;
        marker.place.surface = renamed.at(marker.place.surface);
        placed.markers.push_back(std::move(marker));
    }
    if (auto valid = checkChange(map, placed); !valid)
        return valid.error();
    map = std::move(placed);
    return renamed.at(object.surfaces[0].id);
}

} // namespace

Result<ObjectTemplate> extractObject(const Map& map, std::string_view id) {
    if (auto valid = checkStructure(map); !valid)
        return valid.error();
    const Surface* root = surfaceNamed(map, id);
    if (!root || root->kind != SurfaceKind::Object)
        return Error{{}, {}, inQuotes(id) + " is not a surface of kind \"object\""};

    return templateOf(map, *root);
}

Result<> checkObject(const ObjectTemplate& object) {
    if (object.surfaces.empty() || object.surfaces[0].kind != SurfaceKind::Object || !object.surfaces[0].parent.empty())
        return Error{{}, {}, "the first surface must be of kind \"object\" and have no parent"};
    // Build a minimal map round the object, so that checkStructure() can apply the rules.
    IdSet taken = idsIn(object.surfaces, object.portals, object.markers);
    for (const Surface& surface : object.surfaces)
        taken.insert(surface.parent);
    for (const Portal& portal : object.portals)
        taken.insert({portal.from.surface, portal.to.surface});
    for (const Marker& marker : object.markers) {
        if (marker.place.surface.empty())
            return Error{{}, "marker " + inQuotes(marker.id), "its place must name a surface of the object"};
        taken.insert(marker.place.surface);
    }
    const std::string ground = claimId(taken, "ground");
    Map host{.terrains = object.terrains, .agentTypes = {{claimId(taken, "visitor")}}, .surfaces = object.surfaces};
    host.markers = object.markers;
    host.surfaces.edit(0).parent = ground;
    host.surfaces.push_back({.id = ground, .cells = {1, 1}});
    for (Portal portal : object.portals) {
        portal.lockedFor.clear();
        portal.keyHolders.clear();
        for (PortalEnd* end : {&portal.from, &portal.to})
            if (end->surface.empty())
                end->surface = ground;
        host.portals.push_back(std::move(portal));
    }
    return checkStructure(host);
}

Result<std::string> placeObject(Map& map, const ObjectTemplate& object, std::string_view parentId, const Pose& pose) {
    for (const Result<>& valid : {checkStructure(map), checkObject(object)})
        if (!valid)
            return valid.error();
    return instantiate(map, object, parentId, pose);
}

Result<std::string> placeCopy(Map& map, const Map& source, std::string_view id, std::string_view parentId,
                              const Pose& pose) {
    const Surface* root = surfaceNamed(source, id);
    if (!root || root->kind == SurfaceKind::World)
        return Error{{}, {}, "there is no lot, floor or object " + inQuotes(id)};
    return instantiate(map, templateOf(source, *root), parentId, pose);
}

} // namespace waywright
