#include "edits/moves.h"

#include "edits/lots.h"

#include <waywright/draw/markers.h>
#include <waywright/map/height_field.h>

#include <utility>

namespace waywright::editor {
namespace {

/// Maps the id of each moved surface to its topmost moved ancestor, which may be itself.
using Carriers = std::map<std::string, SurfaceIndex>;

Carriers carriersOf(const draw::PosedMap& posedMap, const EntityRefs& entities) {
    const std::set<std::string> subtree = surfacesWithDescendants(posedMap, entities);
    const auto& surfaces = posedMap.map().surfaces;
    Carriers carriers;
    for (const std::string& id : subtree) {
        SurfaceIndex top = surfaceOrWorld(posedMap, id);
        while (subtree.contains(surfaces[top].parent))
            top = surfaceOrWorld(posedMap, surfaces[top].parent);
        carriers[id] = top;
    }
    return carriers;
}

/// Moves what is attached to the moved surfaces. It skips the entities in `moved`, which the caller moves.
void moveAllAttachments(const draw::PosedMap& before, Map& map, const Carriers& carriers, const EntityRefs& moved,
                        const std::function<bool(Vec2)>& isTied = {}) {
    if (carriers.empty())
        return;
    const draw::PosedMap after(map, before.time(), before.storey());
    const auto with = [&](SurfaceIndex carrier) -> PointTransform {
        return [&, carrier](Vec2 point) {
            return after.placed(carrier).toWorld.apply(before.placed(carrier).toWorld.unapply(point));
        };
    };
    editEach(map.portals, [&](Portal& portal) {
        const bool fromMoved = carriers.contains(portal.from.surface);
        if (fromMoved == carriers.contains(portal.to.surface) || moved.contains({EntityKind::Portal, portal.id}) ||
            !hasAdjacentEnds(before, portal))
            return;
        const PortalEnd& inner = fromMoved ? portal.from : portal.to;
        shiftEnd(before, after, fromMoved ? portal.to : portal.from, inner, with(carriers.at(inner.surface)));
    });

    std::vector<SurfaceIndex> lots;
    for (const auto& [id, carrier] : carriers)
        if (map.surfaces[carrier].id == id && map.surfaces[carrier].kind == SurfaceKind::Lot &&
            before.placed(carrier).storey == 0)
            lots.push_back(carrier);
    const auto lotUnder = [&](const Place& place) -> std::optional<SurfaceIndex> {
        if (!place.surface.empty() || (isTied && !isTied(place.at)))
            return std::nullopt;
        // A place with a height may be on a bridge over the lot.
        for (SurfaceIndex index = 0; place.z && index < map.surfaces.size(); ++index)
            if (const Surface& other = map.surfaces[index]; before.placed(index).storey != 0 &&
                                                            !carriers.contains(other.id) &&
                                                            other.covers(toLocal(before, index, place.at)))
                return std::nullopt;
        const auto lot = std::ranges::find_if(
            lots, [&](SurfaceIndex index) { return map.surfaces[index].covers(toLocal(before, index, place.at)); });
        return lot == lots.end() ? std::nullopt : std::optional(*lot);
    };
    const auto carry = [&](Place& place) {
        const auto lot = lotUnder(place);
        if (!lot)
            return;
        place.at = tidy(with(*lot)(place.at));
        if (place.z)
            place.z = tidy(*place.z + map.surfaces[*lot].pose.elevation - before.map().surfaces[*lot].pose.elevation);
    };
    const auto carryMarker = [&](Marker& marker) {
        if (marker.place.z)
            return carry(marker.place);
        const auto lot = lotUnder(marker.place);
        Polygon points = lot ? draw::pointsOf(before, marker) : Polygon();
        // An area that extends past the lot belongs to the world.
        if (!lot || (points.size() > 1 && surfaceForMarker(before, points) == map.world().id))
            return;
        std::ranges::transform(points, points.begin(), with(*lot));
        placeMarker(after, marker, {}, with(*lot)(marker.place.at), points);
    };
    forEachPlacedList(map, [&]<class Entity>(SharedList<Entity>& entities, EntityKind kind) {
        editEach(entities, [&](Entity& entity) {
            if (moved.contains({kind, entity.id}))
                return;
            if constexpr (std::is_same_v<Entity, Marker>)
                carryMarker(entity);
            else
                forEachPlace(entity, carry);
        });
    });
    editEach(map.checks, [&](Check& check) {
        for (Place* place : {&check.from, &check.to})
            if (check.isOfPath())
                carry(*place);
    });
}

void moveSurface(const draw::PosedMap& posedMap, Map& map, SurfaceIndex index, const Movement& movement) {
    Surface& surface = map.surfaces.edit(index);
    const SurfaceIndex parent = surfaceOrWorld(posedMap, surface.parent);
    const auto inParent = [&](Vec2 local) {
        return toLocal(posedMap, parent, movement.apply(posedMap.placed(parent).toWorld.apply(local)));
    };
    Pose pose{inParent(surface.pose.position), tidy(surface.pose.rotation + movement.degrees), surface.pose.elevation};
    if (movement.degrees != 0 && !surface.moves())
        pose.rotation = tidy(std::remainder(pose.rotation, 360));
    if (surface.kind == SurfaceKind::Lot) {
        // Keep the lot at the same height above the ground.
        const Vec2 middle = Transform(surface.pose).apply(Box::around(surface.border()).centre());
        const HeightField ground(posedMap.map().surfaces[parent], posedMap.map().maxSlope);
        pose.elevation = tidy(pose.elevation + ground.heightAt(inParent(middle)) - ground.heightAt(middle));
    }
    setPose(surface, pose);
}

} // namespace

Map moveEntities(const draw::PosedMap& posedMap, const EntityRefs& entities, const Movement& movement,
                 const std::function<bool(Vec2)>& isTied) {
    Map map = posedMap.map();
    if (movement.shift == Vec2{} && movement.degrees == 0)
        return map;
    const Carriers carriers = carriersOf(posedMap, entities);
    const PointTransform move = [&](Vec2 point) { return movement.apply(point); };
    std::set<std::string> withShapes;
    for (const EntityRef& entity : entities)
        if (entity.kind == EntityKind::Shape && !carriers.contains(entity.surface) && posedMap.find(entity.surface))
            withShapes.insert(entity.surface);
    for (const std::string& id : withShapes) {
        const SurfaceIndex surface = surfaceOrWorld(posedMap, id);
        auto& shapes = map.surfaces.edit(surface).shapes;
        for (std::size_t index = 0; index < shapes.size(); ++index)
            if (entities.contains({EntityKind::Shape, shapes[index].id, id}))
                for (Vec2& point : shapes.edit(index).polygon)
                    point = toLocal(posedMap, surface, move(posedMap.placed(surface).toWorld.apply(point)));
    }
    for (const auto& [id, carrier] : carriers)
        if (map.surfaces[carrier].id == id)
            moveSurface(posedMap, map, carrier, movement);
    moveAllAttachments(posedMap, map, carriers, entities, isTied);

    const draw::PosedMap after(map, posedMap.time(), posedMap.storey());
    if (!idsOf(entities, EntityKind::Portal).empty())
        editEach(map.portals, [&](Portal& portal) {
            for (const auto& [end, partner] : {std::pair(&portal.from, &portal.to), {&portal.to, &portal.from}})
                if (entities.contains({EntityKind::Portal, portal.id}) && !carriers.contains(end->surface))
                    shiftEnd(posedMap, after, *end, *partner, move);
        });
    forEachPlacedList(map, [&](auto& list, EntityKind kind) {
        for (std::size_t index = 0; index < list.size(); ++index)
            if (entities.contains({kind, list[index].id}) && !carriers.contains(homeOf(list[index]).surface))
                moveHome(posedMap, after, list.edit(index), move);
    });
    updateDoorways(posedMap.map(), map);
    return map;
}

void setPose(Surface& surface, const Pose& pose) {
    const Pose old = std::exchange(surface.pose, pose);
    for (MotionKey& key : surface.motion.keys) {
        if (key.position)
            key.position = tidy(Transform(pose).apply(Transform(old).unapply(*key.position)));
        if (key.rotation)
            key.rotation = tidy(*key.rotation + pose.rotation - old.rotation);
        if (key.elevation)
            key.elevation = tidy(*key.elevation + pose.elevation - old.elevation);
    }
}

void moveAttachments(const draw::PosedMap& before, Map& map, SurfaceIndex surface) {
    const EntityRefs moved{{EntityKind::Surface, map.surfaces[surface].id}};
    moveAllAttachments(before, map, carriersOf(before, moved), moved);
}

bool hasAdjacentEnds(const draw::PosedMap& posedMap, const Portal& portal) {
    if (portal.kind == PortalKind::Teleport)
        return false;
    const double maxDistance = 3 * posedMap.map().world().cellSize;
    return portal.maxGap || distance(spanInWorld(posedMap, portal.from).at(0.5),
                                     spanInWorld(posedMap, portal.to).at(0.5)) <= maxDistance;
}

SurfaceIndex groundAt(const draw::PosedMap& posedMap, SurfaceIndex from, Vec2 point, SurfaceIndex avoided) {
    const auto& surfaces = posedMap.map().surfaces;
    const auto covers = [&](SurfaceIndex index) { return surfaces[index].covers(toLocal(posedMap, index, point)); };
    SurfaceIndex ground = from;
    while (surfaces[ground].kind == SurfaceKind::Lot && !covers(ground) &&
           surfaceOrWorld(posedMap, surfaces[ground].parent) != avoided)
        ground = surfaceOrWorld(posedMap, surfaces[ground].parent);
    for (bool deeper = true; std::exchange(deeper, false);)
        for (SurfaceIndex index = 0; index < surfaces.size() && !deeper; ++index)
            if (surfaces[index].kind == SurfaceKind::Lot && surfaces[index].parent == surfaces[ground].id &&
                index != avoided && covers(index)) {
                ground = index;
                deeper = true;
            }
    return ground;
}

void placeEnd(const draw::PosedMap& posedMap, PortalEnd& end, SurfaceIndex surface, const Segment& span) {
    end.surface = posedMap.map().surfaces[surface].id;
    end.span = {toLocal(posedMap, surface, span.a), toLocal(posedMap, surface, span.b)};
}

Segment spanInWorld(const draw::PosedMap& posedMap, const PortalEnd& end) {
    return {posedMap.toWorld({end.surface, end.span.a}), posedMap.toWorld({end.surface, end.span.b})};
}

void shiftEnd(const draw::PosedMap& before, const draw::PosedMap& after, PortalEnd& end, const PortalEnd& partner,
              const PointTransform& move) {
    const Segment old = spanInWorld(before, end);
    const Segment span{move(old.a), move(old.b)};
    placeEnd(after, end,
             groundAt(after, surfaceOrWorld(after, end.surface), span.at(0.5), surfaceOrWorld(after, partner.surface)),
             span);
}

} // namespace waywright::editor
