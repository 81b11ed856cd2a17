#include "bridge.h"

#include <waywright/nav/navigator.h>

using namespace waywright;
using namespace waywright::c_api;

namespace {

/// The object behind a ww_navigator handle, which owns the path that it last returned.
struct NavigatorHandle {
    Navigator navigator;
    Path path;
};

NavigatorHandle& navigatorOf(ww_navigator* navigator) {
    return nonNull(reinterpret_cast<NavigatorHandle*>(navigator), "the navigator");
}
const Path& pathOf(const ww_path* path) {
    return nonNull(reinterpret_cast<const Path*>(path), "the path");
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

const ww_path* ww_find_path(ww_navigator* navigator, const ww_world* world, const ww_query* query) {
    return guarded([&] {
        NavigatorHandle& handle = navigatorOf(navigator);
        unwrap(handle.navigator.findPath(worldOf(world), queryOf(query), handle.path));
        return toC(handle.path);
    });
}

int32_t ww_nearest_point(ww_navigator* navigator, const ww_world* world, const ww_traveller* who, const ww_place* place,
                         double max_distance, ww_point* point) {
    return attempt([&] {
        const Location from = locate(worldOf(world), place);
        setResult(
            unwrap(navigatorOf(navigator).navigator.nearestPoint(worldOf(world), travellerOf(who), from, max_distance)),
            point, "the traveller fits nowhere near there");
    });
}

int32_t ww_raycast(ww_navigator* navigator, const ww_world* world, const ww_traveller* who, const ww_place* from,
                   ww_point to, double* fraction, ww_point* normal) {
    return attempt([&] {
        const Location start = locate(worldOf(world), from);
        const RayHit hit =
            unwrap(navigatorOf(navigator).navigator.raycast(worldOf(world), travellerOf(who), start, fromC(to)));
        nonNull(fraction, "the result") = hit.fraction;
        if (normal)
            *normal = toC(hit.normal);
    });
}

int32_t ww_nearest_wall(ww_navigator* navigator, const ww_world* world, const ww_traveller* who, const ww_place* from,
                        ww_point* point) {
    return attempt([&] {
        const Location start = locate(worldOf(world), from);
        nonNull(point, "the result") =
            toC(unwrap(navigatorOf(navigator).navigator.nearestWall(worldOf(world), travellerOf(who), start)).at);
    });
}

int32_t ww_random_point(ww_navigator* navigator, const ww_world* world, const ww_traveller* who, const ww_place* from,
                        uint64_t seed, double max_distance, ww_point* point) {
    return attempt([&] {
        const Location start = locate(worldOf(world), from);
        setResult(unwrap(navigatorOf(navigator).navigator.randomPoint(worldOf(world), travellerOf(who), start, seed,
                                                                      max_distance)),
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
        const Reason& own = pathOf(path).reason;
        nonNull(reason, "the result") = {nameOf(own.kind).data(),
                                         own.message.c_str(),
                                         own.portal.c_str(),
                                         {own.place.surface.c_str(), toC(own.place.at), 0, 0},
                                         own.maxRadius};
    });
}
