#include "navigator_handle.h"

#include <waywright/base/text.h>

using namespace waywright;
using namespace waywright::c_api;

namespace {

std::optional<Location> onNamedSurface(const World& world, const ww_place& place) {
    const auto surface = world.findSurface(place.surface);
    WW_CHECK(surface, "there is no surface " + inQuotes(place.surface));
    return Location{*surface, fromC(place.at)};
}

bool namesSurface(const ww_place& place) {
    return !viewOf(place.surface).empty();
}

} // namespace

std::optional<LineOnSurface> c_api::lineBetween(const World& world, const ww_place& from, const ww_place& to,
                                                double time) {
    WW_TRY(isTime(time));
    WW_LET(start, namesSurface(from) ? onNamedSurface(world, from) : locate(world, &from, time));
    const Transform toWorld = world.toWorld(start.surface, time);
    if (!namesSurface(to))
        return LineOnSurface{start, toWorld.unapply(fromC(to.at))};
    WW_LET(goal, onNamedSurface(world, to));
    return LineOnSurface{start, goal.surface == start.surface
                                    ? goal.at
                                    : toWorld.unapply(world.toWorld(goal.surface, time).apply(goal.at))};
}

ww_navigator* ww_navigator_new() {
    return reinterpret_cast<ww_navigator*>(new NavigatorHandle);
}

void ww_navigator_free(ww_navigator* navigator) {
    delete reinterpret_cast<NavigatorHandle*>(navigator);
}

int32_t ww_navigator_set_costs(ww_navigator* navigator, const ww_terrain_cost* costs, size_t count) {
    WW_GIVEN(navigator);
    NavigatorHandle& handle = navigatorOf(navigator);
    WW_TRY(readCosts(costs, count, handle.who));
    handle.query.who.costs = handle.who.costs;
    return 1;
}

const ww_path* ww_find_path(ww_navigator* navigator, const ww_world* world, const ww_query* query) {
    WW_GIVEN(navigator, world);
    NavigatorHandle& handle = navigatorOf(navigator);
    WW_TRY(handle.read(query));
    WW_TRY(handle.navigator.findPath(worldOf(world), handle.query, handle.path));
    return toC(handle.path);
}

const ww_path* ww_find_flee_path(ww_navigator* navigator, const ww_world* world, const ww_query* query,
                                 double max_cost) {
    WW_GIVEN(navigator, world);
    NavigatorHandle& handle = navigatorOf(navigator);
    WW_TRY(handle.read(query));
    WW_TRY(handle.navigator.findFleePath(worldOf(world), handle.query, max_cost, handle.path));
    return toC(handle.path);
}

const ww_reach* ww_find_reach(ww_navigator* navigator, const ww_world* world, const ww_query* query, double max_cost) {
    WW_GIVEN(navigator, world);
    NavigatorHandle& handle = navigatorOf(navigator);
    WW_TRY(handle.read(query));
    handle.reach.world = worldOf(world);
    WW_TRY(handle.navigator.findReach(worldOf(world), handle.query, max_cost, handle.reach.reach));
    return reinterpret_cast<const ww_reach*>(&handle.reach);
}

int32_t ww_nearest_point(ww_navigator* navigator, const ww_world* world, const ww_traveller* who, const ww_place* place,
                         double max_distance, ww_point* point) {
    WW_GIVEN(navigator, world, point);
    NavigatorHandle& handle = navigatorOf(navigator);
    WW_LET(from, locate(worldOf(world), place));
    WW_LET(found, handle.navigator.nearestPoint(worldOf(world), handle.traveller(who), from, max_distance));
    WW_CHECK(found, "the traveller fits nowhere near there");
    *point = toC(*found);
    return 1;
}

int32_t ww_raycast(ww_navigator* navigator, const ww_world* world, const ww_traveller* who, const ww_place* from,
                   ww_point to, double* fraction, ww_point* normal) {
    WW_GIVEN(navigator, world, fraction);
    NavigatorHandle& handle = navigatorOf(navigator);
    WW_LET(start, locate(worldOf(world), from));
    WW_LET(hit, handle.navigator.raycast(worldOf(world), handle.traveller(who), start, fromC(to)));
    *fraction = hit.fraction;
    if (normal)
        *normal = toC(hit.normal);
    return 1;
}

int32_t ww_slide(ww_navigator* navigator, const ww_world* world, const ww_traveller* who, const ww_place* from,
                 const ww_place* to, double time, ww_slide_end* end) {
    WW_GIVEN(navigator, world, from, to, end);
    NavigatorHandle& handle = navigatorOf(navigator);
    const World& own = worldOf(world);
    WW_LET(line, lineBetween(own, *from, *to, time));
    Slide& slide = handle.slide;
    WW_TRY(handle.navigator.slide(own, handle.traveller(who), line.from, line.to, slide, time));
    const Vec3 at = own.toWorld(slide.end, time);
    *end = {toC(own, slide.end),
            {at.x, at.y, at.z},
            toC(own.toWorld(line.from.surface, time).rotate(slide.normal)),
            slide.blocked,
            slide.fits};
    return 1;
}

int32_t ww_nearest_wall(ww_navigator* navigator, const ww_world* world, const ww_traveller* who, const ww_place* from,
                        ww_point* point) {
    WW_GIVEN(navigator, world, point);
    NavigatorHandle& handle = navigatorOf(navigator);
    WW_LET(start, locate(worldOf(world), from));
    WW_LET(hit, handle.navigator.nearestWall(worldOf(world), handle.traveller(who), start));
    *point = toC(hit.at);
    return 1;
}

int32_t ww_random_point(ww_navigator* navigator, const ww_world* world, const ww_traveller* who, const ww_place* from,
                        uint64_t seed, double max_distance, ww_point* point) {
    WW_GIVEN(navigator, world, point);
    NavigatorHandle& handle = navigatorOf(navigator);
    WW_LET(start, locate(worldOf(world), from));
    WW_LET(found, handle.navigator.randomPoint(worldOf(world), handle.traveller(who), start, seed, max_distance));
    WW_CHECK(found, "the traveller does not fit at the start");
    *point = toC(*found);
    return 1;
}
