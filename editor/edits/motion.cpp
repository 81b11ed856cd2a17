#include "edits/motion.h"

#include <cassert>

namespace waywright::editor {
namespace {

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
