#include "oracles/path_faults.h"

#include <waywright/base/text.h>

namespace waywright::oracle {
namespace {

std::vector<Polygon> quadsOf(const Leg& leg) {
    std::vector<Polygon> quads;
    for (std::size_t index = 1; index < leg.left.size(); ++index)
        quads.push_back({leg.left[index - 1], leg.right[index - 1], leg.right[index], leg.left[index]});
    return quads;
}

/// The signed distance to the border, which is negative outside.
double depthIn(const Polygon& polygon, Vec2 point) {
    return distance(nearestOnBorder(polygon, point), point) * (contains(polygon, point) ? 1 : -1);
}

} // namespace

std::string textOf(Vec2 point) {
    return "(" + formatNumber(point.x, 9) + ", " + formatNumber(point.y, 9) + ")";
}

std::string faultOfLeg(const FreeSpace& space, const Leg& leg, double radius) {
    for (std::size_t index = 1; index < leg.points.size(); ++index)
        if (!space.isClear({leg.points[index - 1], leg.points[index]}, 0.99 * radius - 1e-7))
            return "too near a wall from " + textOf(leg.points[index - 1]) + " to " + textOf(leg.points[index]);
    if (std::abs(polylineLength(leg.points) - leg.length) > 1e-6)
        return "its length is not that of its points";
    return {};
}

std::string faultOfCorridor(const FreeSpace& space, const Leg& leg) {
    if (leg.left.size() != leg.right.size() || leg.left.size() < 2)
        return "the corridor's sides do not pair up";
    const std::vector<Polygon> quads = quadsOf(leg);
    for (const Polygon& quad : quads) {
        for (std::size_t side = 0; side < 4; ++side)
            if (!space.isClear(edgeOf(quad, side), 0))
                return "the corridor crosses a wall from " + textOf(quad[side]) + " to " + textOf(edgeOf(quad, side).b);
        for (const Segment& wall : space.walls())
            if (Box::around(quad).contains(wall.a) && depthIn(quad, wall.a) > 1e-6)
                return "the corridor holds the corner " + textOf(wall.a);
    }
    for (std::size_t index = 1; index < leg.points.size(); ++index)
        for (const double fraction : {0.0, 0.3, 1.0}) {
            const Vec2 point = lerp(leg.points[index - 1], leg.points[index], fraction);
            if (std::ranges::none_of(quads, [&](const Polygon& quad) { return depthIn(quad, point) > -1e-6; }))
                return "the corridor misses " + textOf(point);
        }
    return {};
}

double areaOfCorridor(const Leg& leg) {
    double area = 0;
    for (const Polygon& quad : quadsOf(leg))
        area += std::abs(signedArea(quad));
    return area;
}

} // namespace waywright::oracle
