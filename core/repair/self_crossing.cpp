#include "world_repairer.h"

#include <waywright/base/sort.h>
#include <waywright/repair/predicates.h>

namespace waywright::detail {
namespace {

/// A stretch of a polygon's border that passes through a point.
struct Passage {
    Vec2 before;
    Vec2 at;
    Vec2 after;

    /// Returns 1 if the direction to the point leads to the right of the border, -1 to its left, and 0 along it.
    int sideOf(Vec2 point) const {
        const auto runsAlong = [&](Vec2 end) {
            return orientation(at, end, point) == 0 && dot(end - at, point - at) > 0;
        };
        if (runsAlong(before) || runsAlong(after))
            return 0;
        const bool isRightOfFirst = orientation(before, at, point) > 0;
        const bool isRightOfSecond = orientation(at, after, point) > 0;
        const bool turnsRight = orientation(before, at, after) > 0;
        const bool turnsBack = orientation(before, at, after) == 0 && dot(before - at, after - at) > 0;
        return turnsBack || (turnsRight ? isRightOfFirst && isRightOfSecond : isRightOfFirst || isRightOfSecond) ? 1
                                                                                                                 : -1;
    }
};

/// Whether the border crosses itself inside both edges, or where the first starts. No edge may have zero length.
bool crossesAt(std::span<const Vec2> corners, std::size_t first, std::size_t second) {
    const auto [a, b] = edgeOf(corners, first);
    const auto [c, d] = edgeOf(corners, second);
    const int sideOfStart = orientation(c, d, a);
    if (sideOfStart != 0)
        return sideOfStart * orientation(c, d, b) < 0 && orientation(a, b, c) * orientation(a, b, d) < 0;
    if (a == d || !Box::around(c, d).contains(a))
        return false;
    const auto before = [&](std::size_t index) { return corners[(index + corners.size() - 1) % corners.size()]; };
    const Passage other{a == c ? before(second) : c, a, d};
    return other.sideOf(before(first)) * other.sideOf(b) < 0;
}

} // namespace

bool crossesItself(std::span<const Vec2> polygon) {
    Polygon corners;
    corners.reserve(polygon.size());
    for (std::size_t index = 0; index < polygon.size(); ++index)
        if (const auto [a, b] = edgeOf(polygon, index); flushed(a) != flushed(b))
            corners.push_back(flushed(a));
    // A sweep compares each edge with those that it overlaps on one axis: that on which fewer overlap.
    std::vector<std::pair<Box, std::size_t>> edges;
    edges.reserve(corners.size());
    for (std::size_t index = 0; index < corners.size(); ++index)
        edges.emplace_back(Box::around(corners[index], edgeOf(corners, index).b), index);
    Vec2 travel;
    for (const auto& [box, index] : edges)
        travel += box.size();
    const Vec2 size = Box::around(corners).size();
    const auto axis = travel.x * size.y <= travel.y * size.x ? &Vec2::x : &Vec2::y;
    sortBy(edges, [&](const auto& edge) { return edge.first.min.*axis; });
    for (auto one = edges.begin(); one != edges.end(); ++one)
        for (auto other = one + 1; other != edges.end() && other->first.min.*axis <= one->first.max.*axis; ++other)
            if (one->first.overlaps(other->first) &&
                (crossesAt(corners, one->second, other->second) || crossesAt(corners, other->second, one->second)))
                return true;
    return false;
}

} // namespace waywright::detail
