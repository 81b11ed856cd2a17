#pragma once

#include "edits/markers.h"

namespace waywright::editor {

/// A turn about a pivot and then a shift, in the world.
struct Movement {
    Vec2 shift;
    double degrees = 0;
    Vec2 pivot;

    Vec2 apply(Vec2 point) const { return Transform({pivot + shift, degrees}).apply(point - pivot); }
};

/// Moves the things as one. A surface takes along its route, all that it carries and the outer ends of its doors.
/// A lot also takes the places in world coordinates that lie in it: all of them, or those that `isTied` accepts.
Map moveThings(const draw::PosedMap& posedMap, const Refs& things, const Movement& movement,
               const std::function<bool(Vec2)>& isTied = {});

/// Takes an agent, a spawner, an obstacle or a marker of the stage `before` through `move`, on to the ground of `after`
/// that it then stands on. Its goal and its stops stay.
template <class Thing>
void moveHome(const draw::PosedMap& before, const draw::PosedMap& after, Thing& thing, const PointMap& move) {
    if constexpr (std::is_same_v<Thing, Marker>) {
        moveMarker(before, after, thing, move);
    } else {
        Place& home = homeOf(thing);
        const Place old = home;
        if (const Vec2 point = move(before.toWorld(old)); !staysOnItsSurface(before, after, old, point))
            if (const std::string seen = after.placeAt(point).surface;
                !seen.empty() || old.surface != after.map().world().id)
                home.surface = seen;
        const auto moved = [&](Vec2 at) {
            return toLocal(after, surfaceNamed(after, home.surface), move(before.toWorld({old.surface, at})));
        };
        home.at = moved(old.at);
        if constexpr (requires { thing.route; })
            std::ranges::transform(thing.route, thing.route.begin(), moved);
    }
}

/// Gives a surface another pose in its parent. Its route moves and turns with it.
void setPose(Surface& surface, const Pose& pose);
/// After the surface has been posed anew in `map`, brings along what is tied to it: the outer ends of its doors, and
/// the places in world coordinates that lay in it.
void carryAlong(const draw::PosedMap& before, Map& map, SurfaceIndex surface);

/// Whether a portal's ends belong side by side, as a door's or a gangway's do.
bool endsBelongTogether(const draw::PosedMap& posedMap, const Portal& portal);
/// The ground at a point of the world, starting from a surface: a lot cut into it there, or the ground round a lot
/// that does not reach there. It never answers `avoided`.
SurfaceIndex groundAt(const draw::PosedMap& posedMap, SurfaceIndex from, Vec2 point, SurfaceIndex avoided);
/// Puts an end on a span of the world.
void placeEnd(const draw::PosedMap& posedMap, PortalEnd& end, SurfaceIndex surface, const Segment& span);
Segment spanInWorld(const draw::PosedMap& posedMap, const PortalEnd& end);
/// Moves an end in the world, on to whatever ground it then lies on other than that of its partner.
void shiftEnd(const draw::PosedMap& before, const draw::PosedMap& after, PortalEnd& end, const PortalEnd& partner,
              const PointMap& move);

} // namespace waywright::editor
