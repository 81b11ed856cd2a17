#include "bridge.h"

#include <waywright/base/text.h>
#include <waywright/nav/navigator.h>

using namespace waywright;
using namespace waywright::c_api;

namespace {

/// The object behind a ww_reach handle.
struct ReachHandle {
    Reach reach;
    std::optional<World> world; ///< It owns the ids of the areas' surfaces.
};

/// The object behind a ww_navigator handle, which owns the results that it last returned.
struct NavigatorHandle {
    Navigator navigator;
    Traveller who;   ///< Its costs are the navigator's own.
    PathQuery query; ///< Its costs begin with those.
    Path path;
    ReachHandle reach;
    Slide slide;

    const PathQuery& read(const ww_query* given) {
        readQuery(given, query, who.costs.size());
        return query;
    }
};

NavigatorHandle& navigatorOf(ww_navigator* navigator) {
    return nonNull(reinterpret_cast<NavigatorHandle*>(navigator), "the navigator");
}
const Path& pathOf(const ww_path* path) {
    return nonNull(reinterpret_cast<const Path*>(path), "the path");
}

const ReachHandle& reachOf(const ww_reach* reach) {
    return nonNull(reinterpret_cast<const ReachHandle*>(reach), "the reach");
}

const Traveller& travellerFor(ww_navigator* navigator, const ww_traveller* who) {
    readTraveller(who, navigatorOf(navigator).who);
    return navigatorOf(navigator).who;
}

/// Returns the surface that a place names, or nothing for a place in the world.
std::optional<SurfaceIndex> surfaceNamedBy(const World& world, const ww_place* place) {
    const char* const id = nonNull(place, "a place").surface;
    if (!id || *id == 0)
        return std::nullopt;
    const auto surface = world.findSurface(id);
    if (!surface)
        fail("there is no surface " + inQuotes(id));
    return surface;
}

ww_reason reasonFor(const Reason& own) {
    return {nameOf(own.kind).data(),
            own.message.c_str(),
            own.portal.c_str(),
            {own.place.surface.c_str(), toC(own.place.at), 0, 0},
            own.maxRadius};
}

const ww_point* pointsOf(const std::vector<Vec2>& points) {
    static_assert(sizeof(ww_point) == sizeof(Vec2));
    return reinterpret_cast<const ww_point*>(points.data());
}

void setResult(const std::optional<Vec2>& found, ww_point* point, const char* otherwise) {
    if (!found)
        fail(otherwise);
    nonNull(point, "the result") = toC(*found);
}

} // namespace

ww_navigator* ww_navigator_new() {
    return guarded([] { return reinterpret_cast<ww_navigator*>(new NavigatorHandle); });
}
void ww_navigator_free(ww_navigator* navigator) {
    delete reinterpret_cast<NavigatorHandle*>(navigator);
}

int32_t ww_navigator_set_costs(ww_navigator* navigator, const ww_terrain_cost* costs, size_t count) {
    return attempt([&] {
        NavigatorHandle& handle = navigatorOf(navigator);
        readCosts(costs, count, handle.who);
        handle.query.who.costs = handle.who.costs;
    });
}

const ww_path* ww_find_path(ww_navigator* navigator, const ww_world* world, const ww_query* query) {
    return guarded([&] {
        NavigatorHandle& handle = navigatorOf(navigator);
        unwrap(handle.navigator.findPath(worldOf(world), handle.read(query), handle.path));
        return toC(handle.path);
    });
}

const ww_path* ww_find_flee_path(ww_navigator* navigator, const ww_world* world, const ww_query* query,
                                 double max_cost) {
    return guarded([&] {
        NavigatorHandle& handle = navigatorOf(navigator);
        unwrap(handle.navigator.findFleePath(worldOf(world), handle.read(query), max_cost, handle.path));
        return toC(handle.path);
    });
}

const ww_reach* ww_find_reach(ww_navigator* navigator, const ww_world* world, const ww_query* query, double max_cost) {
    return guarded([&] {
        NavigatorHandle& handle = navigatorOf(navigator);
        handle.reach.world = worldOf(world);
        unwrap(handle.navigator.findReach(worldOf(world), handle.read(query), max_cost, handle.reach.reach));
        return reinterpret_cast<const ww_reach*>(&handle.reach);
    });
}

int32_t ww_nearest_point(ww_navigator* navigator, const ww_world* world, const ww_traveller* who, const ww_place* place,
                         double max_distance, ww_point* point) {
    return attempt([&] {
        const Location from = locate(worldOf(world), place);
        setResult(unwrap(navigatorOf(navigator).navigator.nearestPoint(worldOf(world), travellerFor(navigator, who),
                                                                       from, max_distance)),
                  point, "the traveller fits nowhere near there");
    });
}

int32_t ww_raycast(ww_navigator* navigator, const ww_world* world, const ww_traveller* who, const ww_place* from,
                   ww_point to, double* fraction, ww_point* normal) {
    return attempt([&] {
        const Location start = locate(worldOf(world), from);
        const RayHit hit = unwrap(
            navigatorOf(navigator).navigator.raycast(worldOf(world), travellerFor(navigator, who), start, fromC(to)));
        nonNull(fraction, "the result") = hit.fraction;
        if (normal)
            *normal = toC(hit.normal);
    });
}

int32_t ww_slide(ww_navigator* navigator, const ww_world* world, const ww_traveller* who, const ww_place* from,
                 const ww_place* to, double time, ww_slide_end* end) {
    return attempt([&] {
        const World& own = worldOf(world);
        // An earlier slide may have ended just off its surface, in the gap at a seam.
        const auto named = surfaceNamedBy(own, from);
        const Location start = named ? Location{*named, fromC(from->at)} : locate(own, from, time);
        const Transform toWorld = own.toWorld(start.surface, time);
        const auto other = surfaceNamedBy(own, to);
        const Vec2 inWorld = other ? own.toWorld(*other, time).apply(fromC(to->at)) : fromC(to->at);
        const Vec2 target = other == start.surface ? fromC(to->at) : toWorld.unapply(inWorld);
        Slide& slide = navigatorOf(navigator).slide;
        unwrap(navigatorOf(navigator).navigator.slide(own, travellerFor(navigator, who), start, target, slide, time));
        const Vec3 at = own.toWorld(slide.end, time);
        nonNull(end, "the result") = {
            toC(own, slide.end), {at.x, at.y, at.z}, toC(toWorld.rotate(slide.normal)), slide.blocked, slide.fits};
    });
}

int32_t ww_nearest_wall(ww_navigator* navigator, const ww_world* world, const ww_traveller* who, const ww_place* from,
                        ww_point* point) {
    return attempt([&] {
        const Location start = locate(worldOf(world), from);
        nonNull(point, "the result") = toC(
            unwrap(navigatorOf(navigator).navigator.nearestWall(worldOf(world), travellerFor(navigator, who), start))
                .at);
    });
}

int32_t ww_random_point(ww_navigator* navigator, const ww_world* world, const ww_traveller* who, const ww_place* from,
                        uint64_t seed, double max_distance, ww_point* point) {
    return attempt([&] {
        const Location start = locate(worldOf(world), from);
        setResult(unwrap(navigatorOf(navigator).navigator.randomPoint(worldOf(world), travellerFor(navigator, who),
                                                                      start, seed, max_distance)),
                  point, "the traveller does not fit at the start");
    });
}

int32_t ww_path_status(const ww_path* path) {
    static_assert(WW_PATH_PARTIAL == static_cast<int>(PathStatus::Partial) &&
                  WW_PATH_INVALID == static_cast<int>(PathStatus::Invalid));
    return path ? static_cast<int32_t>(pathOf(path).status) : int32_t{WW_PATH_INVALID};
}

double ww_path_length(const ww_path* path) {
    return guarded([&] { return pathOf(path).length; });
}
double ww_path_ground_length(const ww_path* path) {
    return guarded([&] { return pathOf(path).groundLength; });
}
double ww_path_cost(const ww_path* path) {
    return guarded([&] { return pathOf(path).cost; });
}
size_t ww_path_leg_count(const ww_path* path) {
    return guarded([&] { return pathOf(path).legs.size(); });
}

int32_t ww_path_leg(const ww_path* path, size_t index, ww_leg* leg) {
    return attempt([&] {
        if (index >= pathOf(path).legs.size())
            fail("the path has no such leg");
        const Leg& own = pathOf(path).legs[index];
        nonNull(leg, "the result") = {own.surface.c_str(), pointsOf(own.points), own.heights.data(),
                                      own.points.size(),   pointsOf(own.left),   pointsOf(own.right),
                                      own.left.size(),     own.portal.c_str(),   own.animation.c_str()};
    });
}

int32_t ww_path_reason(const ww_path* path, ww_reason* reason) {
    return attempt([&] {
        if (pathOf(path).status != PathStatus::Partial && pathOf(path).status != PathStatus::Invalid)
            fail("only a partial or invalid path has a reason");
        nonNull(reason, "the result") = reasonFor(pathOf(path).reason);
    });
}

int32_t ww_path_goal(const ww_path* path, ww_goal* goal) {
    return attempt([&] {
        const Path& own = pathOf(path);
        if (own.status == PathStatus::Invalid)
            fail("an invalid path has no goal");
        nonNull(goal, "the result") = {own.goal, own.marker.c_str(), own.cost};
    });
}

int32_t ww_reach_status(const ww_reach* reach) {
    return reach ? static_cast<int32_t>(reachOf(reach).reach.status) : int32_t{WW_PATH_INVALID};
}

int32_t ww_reach_reason(const ww_reach* reach, ww_reason* reason) {
    return attempt([&] {
        if (reachOf(reach).reach.status != PathStatus::Invalid)
            fail("only an invalid reach has a reason");
        nonNull(reason, "the result") = reasonFor(reachOf(reach).reach.reason);
    });
}

size_t ww_reach_area_count(const ww_reach* reach) {
    return guarded([&] { return reachOf(reach).reach.areas.size(); });
}

int32_t ww_reach_area(const ww_reach* reach, size_t index, ww_reached_area* area) {
    return attempt([&] {
        const ReachHandle& handle = reachOf(reach);
        if (index >= handle.reach.areas.size())
            fail("the reach has no such area");
        const ReachedArea& own = handle.reach.areas[index];
        nonNull(area, "the result") = {handle.world->map().surfaces[own.surface].id.c_str(), pointsOf(own.corners),
                                       own.costs.data(), own.corners.size()};
    });
}

size_t ww_reach_goal_count(const ww_reach* reach) {
    return guarded([&] { return reachOf(reach).reach.goals.size(); });
}

int32_t ww_reach_goal(const ww_reach* reach, size_t index, ww_goal* goal) {
    return attempt([&] {
        if (index >= reachOf(reach).reach.goals.size())
            fail("the reach has no such goal");
        const ReachedGoal& own = reachOf(reach).reach.goals[index];
        nonNull(goal, "the result") = {own.goal, own.marker.c_str(), own.cost};
    });
}
