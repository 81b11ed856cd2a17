#include "edits/objects.h"

#include "edits/lots.h"
#include "edits/moves.h"

#include <waywright/map/height_field.h>

#include <cassert>

namespace waywright::editor {
namespace {

constexpr double dwellSeconds = 6;

/// Makes a rectangular object of one terrain. Its cells are half the size of the world's.
ObjectTemplate deckOf(const Map& map, const std::string& id, Vec2 size, const Terrain& terrain) {
    const double cellSize = map.world().cellSize / 2;
    const auto count = [&](double extent) {
        return static_cast<int>(std::clamp(std::ceil(extent / cellSize - 1e-6), 1.0, 1e5));
    };
    Surface deck{.id = id, .kind = SurfaceKind::Object, .cellSize = cellSize, .cells = {count(size.x), count(size.y)}};
    if (distance(deck.gridBounds().max, size) > 1e-9)
        deck.outline = cornersOf({{}, size});
    return {{terrain}, {deck}};
}

/// Returns the map's terrain with this id, or else the built-in one.
Terrain stockTerrain(const Map& map, std::string_view id) {
    const auto own = indexOfId(map.terrains, id);
    return own ? map.terrains[*own] : builtInTerrains()[indexOfId(builtInTerrains(), id).value_or(0)];
}

double heightUnder(const draw::PosedMap& posedMap, SurfaceIndex ground, Vec2 point) {
    return HeightField(posedMap.map().surfaces[ground], posedMap.map().maxSlope)
        .heightAt(toLocal(posedMap, ground, point));
}

/// Places an object so that its local point `anchor` lies on the world point `at`, rotated by `degrees` in the world.
Result<EditResult> place(const draw::PosedMap& posedMap, SurfaceIndex ground, const ObjectTemplate& object, Vec2 anchor,
                         Vec2 at, double degrees) {
    Pose pose{.rotation = tidy(degrees - degreesOf(posedMap.placed(ground).toWorld.xAxis())),
              .elevation = tidy(heightUnder(posedMap, ground, at))};
    pose.position = tidy(toLocal(posedMap, ground, at) - Transform(pose).rotate(anchor));
    Map map = posedMap.map();
    const auto id = placeObject(map, object, map.surfaces[ground].id, pose);
    if (!id)
        return id.error();
    updateDoorways(posedMap.map(), map);
    return EditResult{std::move(map), {{EntityKind::Surface, *id}}};
}

Pose poseOfKey(const Surface& object, const MotionKey& key) {
    return {key.position.value_or(object.pose.position), key.rotation.value_or(object.pose.rotation),
            key.elevation.value_or(object.pose.elevation)};
}

/// Returns the local-to-world transform that an object would have at `pose`.
Transform posedInWorld(const draw::PosedMap& posedMap, const Surface& object, const Pose& pose) {
    return posedMap.placed(surfaceOrWorld(posedMap, object.parent)).toWorld * Transform(pose);
}

Vec2 middleOf(const Surface& object) {
    return Box::around(object.border()).centre();
}

Pose movedPose(const draw::PosedMap& posedMap, const Surface& object, const Pose& pose, const Movement& movement) {
    const Vec2 origin = movement.apply(posedInWorld(posedMap, object, pose).origin());
    return {toLocal(posedMap, surfaceOrWorld(posedMap, object.parent), origin), tidy(pose.rotation + movement.degrees),
            pose.elevation};
}

/// Makes a key that omits the rotation and the elevation if they equal the object's own.
MotionKey keyAt(const Surface& object, double time, const Pose& pose) {
    MotionKey key{.time = tidy(time), .position = tidy(pose.position)};
    if (pose.rotation != object.pose.rotation)
        key.rotation = tidy(pose.rotation);
    if (pose.elevation != object.pose.elevation)
        key.elevation = tidy(pose.elevation);
    return key;
}

} // namespace

Result<EditResult> addBridge(const draw::PosedMap& posedMap, SurfaceIndex ground, const Segment& span, double width) {
    const double reach = tidy(distance(span.a, span.b));
    if (reach < posedMap.map().world().cellSize)
        return Error{{}, {}, "drag a bridge from one bank to the other"};
    ObjectTemplate bridge = deckOf(posedMap.map(), "bridge", {reach, width}, stockTerrain(posedMap.map(), "street"));
    Surface& deck = bridge.surfaces.edit(0);
    if (const double rise = heightUnder(posedMap, ground, span.b) - heightUnder(posedMap, ground, span.a); rise != 0) {
        deck.heights = {deck.cells.width(), deck.cells.height()};
        for (int y = 0; y < deck.cells.height(); ++y)
            for (int x = 0; x < deck.cells.width(); ++x)
                deck.heights.set({x, y}, static_cast<float>(rise * centreOf({x, y}, deck.cellSize).x / reach));
    }
    for (const auto& [id, x] : {std::pair("bridge-start", 0.0), {"bridge-end", reach}}) {
        const Segment edge{{x, 0}, {x, width}};
        bridge.portals.push_back({.id = id, .from = {{}, edge}, .to = {"bridge", edge}});
    }
    return place(posedMap, ground, bridge, {0, width / 2}, span.a, degreesOf(span.b - span.a));
}

Result<EditResult> addFerry(const draw::PosedMap& posedMap, SurfaceIndex ground, const Segment& crossing) {
    const double unit = posedMap.map().world().cellSize;
    const Vec2 size = Vec2{4, 3} * unit;
    const double voyage = tidy(distance(crossing.a, crossing.b) - size.x);
    if (voyage < unit)
        return Error{{}, {}, "drag a ferry from one landing to another, at least five cells away"};
    ObjectTemplate ferry = deckOf(posedMap.map(), "ferry", size, stockTerrain(posedMap.map(), "footpath"));
    const double trip = std::ceil(voyage / (2 * unit));
    const Vec2 farBerth{voyage, 0};
    ferry.surfaces.edit(0).motion = {{{0, Vec2{}},
                                      {dwellSeconds, Vec2{}},
                                      {dwellSeconds + trip, farBerth},
                                      {2 * dwellSeconds + trip, farBerth},
                                      {2 * (dwellSeconds + trip), Vec2{}}},
                                     true};
    const Vec2 stern{0, size.y / 2};
    const Vec2 bow{size.x, size.y / 2};
    const double step = std::abs(heightUnder(posedMap, ground, crossing.b) - heightUnder(posedMap, ground, crossing.a));
    for (const auto& [id, onDeck, ashore] :
         {std::tuple("ferry-start", stern, stern), {"ferry-end", bow, bow + farBerth}})
        ferry.portals.push_back({.id = id,
                                 .from = {{}, {ashore, ashore}},
                                 .to = {"ferry", {onDeck, onDeck}},
                                 .maxGap = tidy(unit / 2 + (onDeck == bow ? step : 0))});
    return place(posedMap, ground, ferry, stern, crossing.a, degreesOf(crossing.b - crossing.a));
}

Result<EditResult> addLift(const draw::PosedMap& posedMap, SurfaceIndex building, Vec2 centre) {
    const Map& map = posedMap.map();
    std::map<double, SurfaceIndex> landings{{0, building}};
    for (SurfaceIndex index = 0; index < map.surfaces.size(); ++index)
        if (const Surface& floor = map.surfaces[index]; floor.kind == SurfaceKind::Floor &&
                                                        floor.parent == map.surfaces[building].id &&
                                                        floor.covers(toLocal(posedMap, index, centre)))
            landings.emplace(floor.pose.elevation, index);
    if (landings.size() < 2)
        return Error{{}, {}, "a lift goes in a lot that has another floor; add one first"};

    const double unit = map.world().cellSize;
    ObjectTemplate lift = deckOf(map, "lift", Vec2{2, 2} * unit, stockTerrain(map, "footpath"));
    Motion& motion = lift.surfaces.edit(0).motion;
    motion.loop = true;
    const auto goTo = [&](double elevation) {
        const MotionKey last = motion.keys.empty() ? MotionKey{.elevation = elevation} : motion.keys.back();
        motion.keys.push_back({.time = tidy(last.time + std::abs(elevation - last.elevation.value_or(0)) / unit),
                               .elevation = elevation});
    };
    for (const auto& [elevation, floor] : landings) {
        goTo(elevation);
        motion.keys.push_back({.time = motion.keys.back().time + dwellSeconds, .elevation = elevation});
    }
    goTo(landings.begin()->first);
    Result<EditResult> edited =
        place(posedMap, building, lift, {unit, unit}, centre, degreesOf(posedMap.placed(building).toWorld.xAxis()));
    if (!edited)
        return edited;

    const std::string& id = edited->made.begin()->id;
    const Vec2 sill = centre + posedMap.placed(building).toWorld.rotate({0, unit});
    IdAllocator ids(edited->map);
    for (const auto& [elevation, floor] : landings) {
        Portal door{.id = ids.claim(id + "-door-1"),
                    .kind = PortalKind::Door,
                    .to = {id, {{unit, 2 * unit}, {unit, 2 * unit}}},
                    .maxGap = unit / 4};
        placeEnd(posedMap, door.from, floor, {sill, sill});
        edited->map.portals.push_back(std::move(door));
    }
    return edited;
}

Result<EditResult> addObject(const draw::PosedMap& posedMap, SurfaceIndex ground, const ObjectTemplate& object,
                             Vec2 centre, double degrees) {
    return place(posedMap, ground, object, Box::around(object.surfaces[0].border()).centre(), centre, degrees);
}

std::vector<KeyGroup> keyGroupsOf(const draw::PosedMap& posedMap, SurfaceIndex object) {
    const Surface& surface = posedMap.map().surfaces[object];
    const auto groupAt = [&](const Pose& pose) {
        const Transform toWorld = posedInWorld(posedMap, surface, pose);
        return KeyGroup{toWorld.apply(middleOf(surface)), toWorld.apply(surface.border())};
    };
    if (!surface.moves())
        return {groupAt(surface.pose)};
    std::vector<KeyGroup> groups;
    for (std::size_t key = 0; key < surface.motion.keys.size(); ++key) {
        const KeyGroup here = groupAt(poseOfKey(surface, surface.motion.keys[key]));
        auto group = std::ranges::find_if(
            groups, [&](const KeyGroup& other) { return distance(other.centre, here.centre) < 1e-4; });
        if (group == groups.end())
            group = groups.insert(group, here);
        group->keys.push_back(key);
    }
    return groups;
}

Map moveKeyGroup(const draw::PosedMap& posedMap, SurfaceIndex object, const KeyGroup& group, const Movement& movement) {
    const Surface& old = posedMap.map().surfaces[object];
    if (group.keys.empty())
        return moveEntities(posedMap, {{EntityKind::Surface, old.id}}, movement);
    Map map = posedMap.map();
    if (movement.shift == Vec2{} && movement.degrees == 0)
        return map;
    Surface& surface = map.surfaces.edit(object);
    if (group.keys.front() == 0)
        surface.pose = movedPose(posedMap, old, old.pose, movement);
    for (std::size_t index = 0; index < old.motion.keys.size(); ++index) {
        Pose pose = poseOfKey(old, old.motion.keys[index]);
        if (std::ranges::count(group.keys, index) > 0)
            pose = movedPose(posedMap, old, pose, movement);
        MotionKey& key = surface.motion.keys[index];
        if (key.position || pose.position != surface.pose.position)
            key.position = pose.position;
        if (key.rotation || pose.rotation != surface.pose.rotation)
            key.rotation = pose.rotation;
    }

    const auto opensAtGroup = [&](const Portal& portal, const PortalEnd& onObject, const PortalEnd& landing) {
        if (!portal.maxGap || !isWithin(posedMap, surfaceOrWorld(posedMap, onObject.surface), object) ||
            isWithin(posedMap, surfaceOrWorld(posedMap, landing.surface), object))
            return false;
        const Vec2 gangway = toLocal(posedMap, object, spanInWorld(posedMap, onObject).at(0.5));
        return std::ranges::any_of(group.keys, [&](std::size_t key) {
            return distance(posedInWorld(posedMap, old, poseOfKey(old, old.motion.keys[key])).apply(gangway),
                            spanInWorld(posedMap, landing).at(0.5)) <= *portal.maxGap;
        });
    };
    editEach(map.portals, [&](Portal& portal) {
        for (const auto& [onObject, landing] : {std::pair(&portal.from, &portal.to), {&portal.to, &portal.from}})
            if (opensAtGroup(portal, *onObject, *landing))
                shiftEnd(posedMap, posedMap, *landing, *onObject, [&](Vec2 point) { return movement.apply(point); });
    });
    return map;
}

Map extendRoute(const draw::PosedMap& posedMap, SurfaceIndex object, Vec2 centre, double speed) {
    assert(speed > 0);
    Map map = posedMap.map();
    Surface& surface = map.surfaces.edit(object);
    std::vector<MotionKey>& keys = surface.motion.keys;
    if (keys.empty()) {
        keys.push_back(keyAt(surface, 0, surface.pose));
        surface.motion.loop = true;
    }
    const Pose start = poseOfKey(surface, keys.front());
    if (surface.motion.loop && keys.size() > 1 && poseOfKey(surface, keys.back()) == start)
        keys.pop_back();
    const auto travelTo = [&](const Pose& pose) {
        const double travel = distance(poseOfKey(surface, keys.back()).position, pose.position);
        keys.push_back(keyAt(surface, keys.back().time + std::max(0.1, std::round(travel / speed * 10) / 10), pose));
    };
    const Pose last = poseOfKey(surface, keys.back());
    travelTo(
        movedPose(posedMap, surface, last, {centre - posedInWorld(posedMap, surface, last).apply(middleOf(surface))}));
    if (surface.motion.loop)
        travelTo(start);
    return map;
}

Map splitRoute(const draw::PosedMap& posedMap, SurfaceIndex object, Vec2 centre, double reach) {
    Map map = posedMap.map();
    const Surface& old = posedMap.map().surfaces[object];
    const auto centreAt = [&](const Pose& pose) { return posedInWorld(posedMap, old, pose).apply(middleOf(old)); };
    std::optional<Vec2> first;
    for (std::size_t next = old.motion.keys.size(); next-- > 1;) {
        const MotionKey& from = old.motion.keys[next - 1];
        const MotionKey& to = old.motion.keys[next];
        const Segment leg{centreAt(poseOfKey(old, from)), centreAt(poseOfKey(old, to))};
        const double fraction = nearestFraction(leg, centre);
        if (distance(leg, centre) > reach || fraction <= 0 || fraction >= 1 || from.time == to.time)
            continue;
        const double time = std::lerp(from.time, to.time, fraction);
        // Put the outward and the return key at the same position, so that they form one group.
        first = first.value_or(leg.at(fraction));
        const Pose pose = old.poseAt(time);
        auto& keys = map.surfaces.edit(object).motion.keys;
        keys.insert(keys.begin() + static_cast<std::ptrdiff_t>(next),
                    keyAt(old, time, movedPose(posedMap, old, pose, {*first - centreAt(pose)})));
    }
    return map;
}

Map deleteKeyGroup(const draw::PosedMap& posedMap, SurfaceIndex object, const KeyGroup& group) {
    Map map = posedMap.map();
    Surface& surface = map.surfaces.edit(object);
    std::vector<MotionKey>& keys = surface.motion.keys;
    for (auto key = group.keys.rbegin(); key != group.keys.rend(); ++key)
        keys.erase(keys.begin() + static_cast<std::ptrdiff_t>(*key));
    if (keys.empty())
        return map;
    const Pose first = poseOfKey(surface, keys.front());
    if (std::ranges::all_of(keys, [&](const MotionKey& key) { return poseOfKey(surface, key) == first; })) {
        surface.pose = first;
        surface.motion = {};
    }
    return map;
}

} // namespace waywright::editor
