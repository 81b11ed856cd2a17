#pragma once

#include "edits/shapes.h"

namespace waywright::editor {

/// A rotation about a pivot followed by a translation, in world coordinates.
struct Movement {
    Vec2 shift;
    double degrees = 0;
    Vec2 pivot;

    Vec2 apply(Vec2 point) const { return Transform({pivot + shift, degrees}).apply(point - pivot); }
};

/// Moves the entities as a rigid group. A surface takes its route, its content and the outer ends of its doors. A lot
/// also takes the places in world coordinates that lie in it, or only those that `isTied` accepts.
Map moveEntities(const draw::PosedMap& posedMap, const EntityRefs& entities, const Movement& movement,
                 const std::function<bool(Vec2)>& isTied = {});

/// Applies `move` to the position of an agent, spawner, obstacle or marker of `before`, and attaches it to the surface
/// of `after` that it then stands on. Its goal and its stops do not move.
template <class Entity>
void moveHome(const draw::PosedMap& before, const draw::PosedMap& after, Entity& entity, const PointTransform& move) {
    if constexpr (std::is_same_v<Entity, Marker>) {
        moveMarker(before, after, entity, move);
    } else {
        Place& home = homeOf(entity);
        const Place old = home;
        if (const Vec2 point = move(before.toWorld(old)); !staysOnItsSurface(before, after, old, point))
            if (const std::string seen = after.placeAt(point).surface;
                !seen.empty() || old.surface != after.map().world().id)
                home.surface = seen;
        const auto moved = [&](Vec2 at) {
            return toLocal(after, surfaceOrWorld(after, home.surface), move(before.toWorld({old.surface, at})));
        };
        home.at = moved(old.at);
        if constexpr (requires { entity.route; })
            std::ranges::transform(entity.route, entity.route.begin(), moved);
    }
}

/// Sets a surface's pose in its parent, and transforms its motion keys to match.
void setPose(Surface& surface, const Pose& pose);
/// Call this after changing a surface's pose in `map`. It moves the outer ends of the surface's doors, and the places
/// in world coordinates that lay in it.
void moveAttachments(const draw::PosedMap& before, Map& map, SurfaceIndex surface);

/// Whether a portal's ends are meant to stay side by side, like those of a door or a gangway.
bool hasAdjacentEnds(const draw::PosedMap& posedMap, const Portal& portal);
/// Finds the surface at a world point by walking from `from` up out of lots that do not cover the point, and then down
/// into lots that do. It never steps into `avoided`.
SurfaceIndex groundAt(const draw::PosedMap& posedMap, SurfaceIndex from, Vec2 point, SurfaceIndex avoided);
/// Puts a portal end on `surface`. `span` is in world coordinates.
void placeEnd(const draw::PosedMap& posedMap, PortalEnd& end, SurfaceIndex surface, const Segment& span);
Segment spanInWorld(const draw::PosedMap& posedMap, const PortalEnd& end);
/// Applies `move` to a portal end, and attaches it to the surface that it then lies on, avoiding its partner's.
void shiftEnd(const draw::PosedMap& before, const draw::PosedMap& after, PortalEnd& end, const PortalEnd& partner,
              const PointTransform& move);

} // namespace waywright::editor
