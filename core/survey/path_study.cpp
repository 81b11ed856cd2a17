#include <waywright/base/text.h>
#include <waywright/survey/path_study.h>

#include <algorithm>
#include <cmath>
#include <map>

namespace waywright {
namespace {

/// Adds, by name, what each portal costs and what each terrain costs above its length.
void addCosts(const Map& map, const Path& path, double sign, std::map<std::string, double>& costs) {
    for (const TerrainShare& share : path.terrains)
        costs[inQuotes(map.terrains[share.terrain].id)] += sign * (share.cost - share.length);
    for (const Leg& leg : path.legs)
        if (!leg.portal.empty())
            costs["the portal " + inQuotes(leg.portal)] += sign * leg.portalCost;
}

std::vector<Segment> linesInWorld(const World& world, const Path& path, double time) {
    std::vector<Segment> lines;
    for (const Leg& leg : path.legs) {
        const Transform toWorld = world.toWorld(world.findSurface(leg.surface).value_or(0), time);
        for (std::size_t corner = 0; corner < leg.points.size(); ++corner)
            lines.push_back(
                {toWorld.apply(leg.points[corner > 0 ? corner - 1 : 0]), toWorld.apply(leg.points[corner])});
    }
    return lines;
}

double farthestFrom(const std::vector<Segment>& lines, const std::vector<Segment>& others) {
    constexpr int samplesPerLine = 8;
    double farthest = 0;
    for (const Segment& line : lines)
        for (int sample = 1; sample <= samplesPerLine && !others.empty(); ++sample) {
            const Vec2 point = line.at(1.0 * sample / samplesPerLine);
            double nearest = infinity;
            for (const Segment& other : others)
                nearest = std::min(nearest, distance(other, point));
            farthest = std::max(farthest, nearest);
        }
    return farthest;
}

std::string verdictOn(const Map& map, const Path& direct, const Detour& detour) {
    const double cost = detour.there.cost + detour.onward.cost;
    const double extra = cost - direct.cost;
    if (std::abs(extra) < 0.005)
        return "This way costs the same.";
    if (extra < 0)
        return "This way costs " + formatNumber(-extra, 2) + " less. The search settled for a path near the best.";
    const double longer = detour.there.length + detour.onward.length - direct.length;
    std::string text = "This way costs " + formatNumber(cost, 2) + ", which is " + formatNumber(extra, 2) +
                       " more. It is " + formatNumber(std::abs(longer), 2) + (longer < 0 ? " shorter" : " longer");
    std::map<std::string, double> costs;
    addCosts(map, detour.there, 1, costs);
    addCosts(map, detour.onward, 1, costs);
    addCosts(map, direct, -1, costs);
    for (const auto& [name, added] : costs)
        if (added >= 0.005)
            text += "; " + name + " adds " + formatNumber(added, 2);
    return text + ".";
}

} // namespace

std::vector<PathSample> profileOf(Navigator& navigator, const World& world, const PathQuery& query, const Path& path,
                                  int count) {
    std::vector<PathSample> samples;
    PathSample sample;
    for (const Leg& leg : path.legs) {
        const SurfaceIndex surface = world.findSurface(leg.surface).value_or(0);
        const auto add = [&](Vec2 at) {
            const auto wall = navigator.nearestWall(world, query.who, {surface, at}, query.time);
            sample.clearance = wall ? wall->distance : 0;
            sample.height = world.toWorld({surface, at}, query.time).z;
            samples.push_back(sample);
        };
        const std::size_t first = samples.size();
        const double costBefore = sample.cost;
        add(leg.points.front());
        for (std::size_t corner = 1; corner < leg.points.size(); ++corner) {
            const Segment line{leg.points[corner - 1], leg.points[corner]};
            const double run = distance(line.a, line.b);
            const int pieces = run > 0 ? static_cast<int>(std::ceil(run / path.length * count)) : 0;
            for (int piece = 0; piece < pieces; ++piece) {
                const Vec2 end = line.at((piece + 1.0) / pieces);
                const auto cost =
                    navigator.costAlong(world, query.who, {surface, line.at(1.0 * piece / pieces)}, end, query.time);
                sample.distance += run / pieces;
                sample.cost += cost && std::isfinite(*cost) ? *cost : run / pieces;
                add(end);
            }
        }
        // Rescale to the leg's cost, since a grid path pays per cell, which differs where a shape cuts a cell.
        if (const double found = sample.cost - costBefore; found > 0)
            for (PathSample& each : std::span(samples).subspan(first))
                each.cost = costBefore + (each.cost - costBefore) * leg.cost / found;
        sample.cost = costBefore + leg.cost + leg.portalCost;
    }
    return samples;
}

double shiftBetween(const World& oneWorld, const Path& one, const World& otherWorld, const Path& other, double time) {
    const std::vector<Segment> first = linesInWorld(oneWorld, one, time);
    const std::vector<Segment> second = linesInWorld(otherWorld, other, time);
    return std::max(farthestFrom(first, second), farthestFrom(second, first));
}

const Path* Detour::failure() const {
    return there.status != PathStatus::Found ? &there : onward.status != PathStatus::Found ? &onward : nullptr;
}

Result<Detour> weighDetour(Navigator& navigator, const World& world, const PathQuery& query, const Place& waypoint) {
    PathQuery part = query;
    part.corridorWidth = 0;
    Path direct;
    Detour detour;
    Result<> asked = navigator.findPath(world, part, direct);
    PathQuery toWaypoint = part;
    toWaypoint.to = waypoint;
    toWaypoint.goals.clear();
    toWaypoint.goalTag.clear();
    if (asked)
        asked = navigator.findPath(world, toWaypoint, detour.there);
    part.from = waypoint;
    if (asked && detour.there.status == PathStatus::Found)
        asked = navigator.findPath(world, part, detour.onward);
    if (!asked)
        return asked.error();

    const Reason& stop = detour.there.reason;
    if (detour.there.status != PathStatus::Found && stop.kind == ReasonKind::GoalBlocked) {
        const auto position = world.locate(waypoint, query.time);
        const auto wall = navigator.nearestWall(world, query.who, position.value_or(Location{}), query.time);
        detour.verdict = wall && wall->distance > 0 ? "The agent does not fit at the waypoint, which is " +
                                                          formatNumber(wall->distance, 2) + " from a wall."
                                                    : "The waypoint is on ground that the agent may not use.";
    } else if (const Path* failure = detour.failure()) {
        detour.verdict =
            (failure == &detour.there ? "It cannot get to the waypoint. " : "It cannot go on from the waypoint. ") +
            failure->reason.message;
    } else {
        detour.extraCost = detour.there.cost + detour.onward.cost - direct.cost;
        detour.verdict = verdictOn(world.map(), direct, detour);
    }
    return detour;
}

} // namespace waywright
