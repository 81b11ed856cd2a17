#include "navigator_handle.h"

#include <waywright/base/text.h>

using namespace waywright;
using namespace waywright::c_api;

namespace {

const Path& pathOf(const ww_path* path) {
    return *reinterpret_cast<const Path*>(path);
}

const ReachHandle& reachOf(const ww_reach* reach) {
    return *reinterpret_cast<const ReachHandle*>(reach);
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

} // namespace

int32_t ww_path_status(const ww_path* path) {
    static_assert(WW_PATH_PARTIAL == static_cast<int>(PathStatus::Partial) &&
                  WW_PATH_INVALID == static_cast<int>(PathStatus::Invalid));
    return path ? static_cast<int32_t>(pathOf(path).status) : int32_t{WW_PATH_INVALID};
}

double ww_path_length(const ww_path* path) {
    WW_GIVEN(path);
    return pathOf(path).length;
}

double ww_path_ground_length(const ww_path* path) {
    WW_GIVEN(path);
    return pathOf(path).groundLength;
}

double ww_path_cost(const ww_path* path) {
    WW_GIVEN(path);
    return pathOf(path).cost;
}

size_t ww_path_leg_count(const ww_path* path) {
    WW_GIVEN(path);
    return pathOf(path).legs.size();
}

int32_t ww_path_leg(const ww_path* path, size_t index, ww_leg* leg) {
    WW_GIVEN(path, leg);
    WW_CHECK(index < pathOf(path).legs.size(), "the path has no such leg");
    const Leg& own = pathOf(path).legs[index];
    *leg = {own.surface.c_str(), pointsOf(own.points), own.heights.data(), own.points.size(),    pointsOf(own.left),
            pointsOf(own.right), own.left.size(),      own.portal.c_str(), own.animation.c_str()};
    return 1;
}

size_t ww_path_modes(const ww_path* path, size_t leg, ww_mode_change* modes, size_t capacity) {
    WW_GIVEN(path);
    WW_CHECK(modes || capacity == 0, "the list of modes is null");
    WW_CHECK(leg < pathOf(path).legs.size(), "the path has no such leg");
    const Leg& own = pathOf(path).legs[leg];
    if (capacity > 0)
        modes[0] = {own.mode.c_str(), toC(own.points.front()), 0};
    for (size_t index = 0; index < own.modeChanges.size() && index + 1 < capacity; ++index) {
        const ModeChange& change = own.modeChanges[index];
        modes[index + 1] = {change.mode.c_str(), toC(change.at), change.distance};
    }
    return 1 + own.modeChanges.size();
}

size_t ww_path_points(const ww_path* path, const ww_world* world, double time, ww_vec3* points, int32_t* legs,
                      size_t capacity) {
    WW_GIVEN(path, world);
    WW_CHECK(points || capacity == 0, "the list of points is null");
    WW_TRY(isTime(time));
    size_t count = 0;
    for (size_t index = 0; index < pathOf(path).legs.size(); ++index) {
        const Leg& leg = pathOf(path).legs[index];
        const auto surface = worldOf(world).findSurface(leg.surface);
        WW_CHECK(surface, "there is no surface " + inQuotes(leg.surface));
        const Transform toWorld = worldOf(world).toWorld(*surface, time);
        for (size_t point = 0; point < leg.points.size() && count + point < capacity; ++point) {
            points[count + point] =
                toC(engineFrameOf(world).toEngine(toWorld.apply(leg.points[point], leg.heights[point])));
            if (legs)
                legs[count + point] = static_cast<int32_t>(index);
        }
        count += leg.points.size();
    }
    return count;
}

int32_t ww_path_reason(const ww_path* path, ww_reason* reason) {
    WW_GIVEN(path, reason);
    const Path& own = pathOf(path);
    WW_CHECK(own.status == PathStatus::Partial || own.status == PathStatus::Invalid,
             "only a partial or invalid path has a reason");
    *reason = reasonFor(own.reason);
    return 1;
}

int32_t ww_path_goal(const ww_path* path, ww_goal* goal) {
    WW_GIVEN(path, goal);
    const Path& own = pathOf(path);
    WW_CHECK(own.status != PathStatus::Invalid, "an invalid path has no goal");
    *goal = {own.goal, own.marker.c_str(), own.cost};
    return 1;
}

int32_t ww_reach_status(const ww_reach* reach) {
    return reach ? static_cast<int32_t>(reachOf(reach).reach.status) : int32_t{WW_PATH_INVALID};
}

int32_t ww_reach_reason(const ww_reach* reach, ww_reason* reason) {
    WW_GIVEN(reach, reason);
    WW_CHECK(reachOf(reach).reach.status == PathStatus::Invalid, "only an invalid reach has a reason");
    *reason = reasonFor(reachOf(reach).reach.reason);
    return 1;
}

size_t ww_reach_area_count(const ww_reach* reach) {
    WW_GIVEN(reach);
    return reachOf(reach).reach.areas.size();
}

int32_t ww_reach_area(const ww_reach* reach, size_t index, ww_reached_area* area) {
    WW_GIVEN(reach, area);
    const ReachHandle& handle = reachOf(reach);
    WW_CHECK(index < handle.reach.areas.size(), "the reach has no such area");
    const ReachedArea& own = handle.reach.areas[index];
    *area = {handle.world->map().surfaces[own.surface].id.c_str(), pointsOf(own.corners), own.costs.data(),
             own.corners.size()};
    return 1;
}

size_t ww_reach_goal_count(const ww_reach* reach) {
    WW_GIVEN(reach);
    return reachOf(reach).reach.goals.size();
}

int32_t ww_reach_goal(const ww_reach* reach, size_t index, ww_goal* goal) {
    WW_GIVEN(reach, goal);
    WW_CHECK(index < reachOf(reach).reach.goals.size(), "the reach has no such goal");
    const ReachedGoal& own = reachOf(reach).reach.goals[index];
    *goal = {own.goal, own.marker.c_str(), own.cost};
    return 1;
}
