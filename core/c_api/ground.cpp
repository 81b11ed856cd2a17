#include "navigator_handle.h"

#include <waywright/base/text.h>

using namespace waywright;
using namespace waywright::c_api;

namespace {

ww_vec3 inEngine(const ww_world* world, const Location& location, double time) {
    return toC(engineFrameOf(world).toEngine(worldOf(world).toWorld(location, time)));
}

ww_ground groundForC(const ww_world* world, const Ground& ground, double time) {
    return {toC(worldOf(world), ground.location), inEngine(world, ground.location, time),
            ground.terrain ? worldOf(world).map().terrains[*ground.terrain].id.c_str() : "", ground.cost, ground.fits};
}

/// Returns the bounds, in a surface's coordinates, of the box between two corners in the engine's frame.
Box boundsOnSurface(const EngineFrame& frame, const Transform& toWorld, ww_vec3 one, ww_vec3 other) {
    Box bounds;
    // On an isometric screen, these two are not the corners that lie farthest out on the map.
    for (const ww_vec3 corner : {one, other, {one.x, other.y, other.z}, {other.x, one.y, one.z}})
        bounds.add(toWorld.unapply(frame.toMap(fromC(corner)).xy()));
    return bounds;
}

} // namespace

int32_t ww_ground_at(ww_navigator* navigator, const ww_world* world, const ww_traveller* who, const ww_place* place,
                     double time, ww_ground* ground) {
    WW_GIVEN(navigator, world, ground);
    NavigatorHandle& handle = navigatorOf(navigator);
    WW_LET(location, locate(worldOf(world), place, time));
    WW_LET(found, handle.navigator.groundAt(worldOf(world), handle.traveller(who), location, time));
    *ground = groundForC(world, found, time);
    return 1;
}

int32_t ww_nearest_ground(ww_navigator* navigator, const ww_world* world, const ww_traveller* who, ww_vec3 point,
                          double max_distance, double time, ww_ground* ground) {
    WW_GIVEN(navigator, world, ground);
    NavigatorHandle& handle = navigatorOf(navigator);
    WW_TRY(isFinite("the point", point) && isTime(time));
    Vec3 target = engineFrameOf(world).toMap(fromC(point));
    if (const Place level = engineFrameOf(world).placeAt(fromC(point)); !level.z) {
        // A 2D game knows no heights, so its points lie on the ground.
        const World& own = worldOf(world);
        const Location outside{own.map().worldIndex(), own.map().world().gridBounds().clamp(level.at)};
        target.z = own.toWorld(own.locate(level, time).value_or(outside), time).z;
    }
    WW_LET(found, handle.navigator.nearestGround(worldOf(world), handle.traveller(who), target, max_distance, time));
    WW_CHECK(found, "the traveller fits nowhere near there");
    *ground = groundForC(world, *found, time);
    return 1;
}

int32_t ww_random_ground(ww_navigator* navigator, const ww_world* world, const ww_traveller* who, uint64_t seed,
                         double time, ww_ground* ground) {
    WW_GIVEN(navigator, world, ground);
    NavigatorHandle& handle = navigatorOf(navigator);
    WW_TRY(isTime(time));
    WW_LET(found, handle.navigator.randomGround(worldOf(world), handle.traveller(who), seed));
    WW_CHECK(found, "the traveller fits nowhere");
    *ground = groundForC(world, *found, time);
    return 1;
}

int32_t ww_sweep(ww_navigator* navigator, const ww_world* world, const ww_traveller* who, const ww_place* from,
                 const ww_place* to, double time, ww_hit* hit) {
    WW_GIVEN(navigator, world, from, to, hit);
    NavigatorHandle& handle = navigatorOf(navigator);
    const World& own = worldOf(world);
    WW_LET(line, lineBetween(own, *from, *to, time));
    WW_LET(ray, handle.navigator.raycast(own, handle.traveller(who), line.from, line.to, time));
    WW_LET(cost, handle.navigator.costAlong(own, handle.who, line.from, ray.at, time));
    const Transform toWorld = own.toWorld(line.from.surface, time);
    const bool isBeyond = ray.surface != line.from.surface;
    const Location end{ray.surface, isBeyond ? own.toWorld(ray.surface, time).unapply(toWorld.apply(ray.at)) : ray.at};
    const Vec3 normal = engineFrameOf(world).normalToEngine(toWorld.rotate(ray.normal));
    *hit = {toC(own, end), inEngine(world, end, time),  toC(normal),
            ray.fraction,  ray.fraction > 0 ? cost : 0, ray.blocked};
    return 1;
}

size_t ww_walls_near(ww_navigator* navigator, const ww_world* world, const ww_traveller* who, const ww_place* place,
                     double range, double time, ww_wall* walls, size_t capacity) {
    WW_GIVEN(navigator, world);
    WW_CHECK(walls || capacity == 0, "the list of walls is null");
    NavigatorHandle& handle = navigatorOf(navigator);
    WW_LET(from, locate(worldOf(world), place, time));
    WW_TRY(handle.navigator.wallsNear(worldOf(world), handle.traveller(who), from, range, handle.walls, time));
    for (size_t index = 0; index < std::min(capacity, handle.walls.size()); ++index) {
        const auto [a, b] = handle.walls[index];
        // At a cliff, the height is that on the ground's side.
        const Vec2 inward = normalized(perpendicular(b - a)) * 1e-7;
        const auto lifted = [&](Vec2 end, Vec2 other) {
            const double z = worldOf(world).toWorld({from.surface, lerp(end, other, 1e-7) + inward}, time).z;
            const Vec2 at = worldOf(world).toWorld(from.surface, time).apply(end);
            return toC(engineFrameOf(world).toEngine({at.x, at.y, z}));
        };
        walls[index] = {lifted(a, b), lifted(b, a)};
    }
    return handle.walls.size();
}

size_t ww_world_triangles(const ww_world* world, const char* surface, const char* agent, const ww_vec3* box,
                          double time, ww_triangle* triangles, size_t capacity) {
    WW_GIVEN(world);
    WW_CHECK(triangles || capacity == 0, "the list of triangles is null");
    WW_TRY(isTime(time) && (!box || (isFinite("the box", box[0]) && isFinite("the box", box[1]))));
    const World& own = worldOf(world);
    const EngineFrame& frame = engineFrameOf(world);
    const auto type = own.findAgentType(viewOf(agent));
    WW_CHECK(type, "there is no agent type or agent " + inQuotes(viewOf(agent)));
    const auto only = own.findSurface(viewOf(surface));
    WW_CHECK(only || viewOf(surface).empty(), "there is no surface " + inQuotes(surface));
    size_t count = 0;
    for (SurfaceIndex index = only.value_or(0); index < (only ? *only + 1 : own.map().surfaces.size()); ++index) {
        const Transform toWorld = own.toWorld(index, time);
        const Box bounds =
            box ? boundsOnSurface(frame, toWorld, box[0], box[1]) : own.map().surfaces[index].gridBounds();
        forEachGroundTriangle(own, index, *type, bounds, [&](const GroundTriangle& triangle) {
            if (count++ >= capacity)
                return;
            ww_triangle& out = triangles[count - 1] = {.terrain = triangle.terrain};
            for (size_t corner = 0; corner < 3; ++corner) {
                const Vec3 at = triangle.corners[corner];
                out.corners[corner] = toC(frame.toEngine(toWorld.apply(at.xy(), at.z)));
                out.walls += triangle.isWall[corner] ? 1 << corner : 0;
            }
        });
    }
    return count;
}
