#include <waywright/geometry/polygon.h>
#include <waywright/geometry/portable_math.h>

#include <cassert>
#include <numbers>

namespace waywright {
namespace {

bool hasSeparatingEdge(std::span<const Vec2> polygon, std::span<const Vec2> other, double tolerance) {
    const double winding = signedArea(polygon) > 0 ? 1 : -1;
    for (std::size_t index = 0; index < polygon.size(); ++index) {
        const Segment edge = edgeOf(polygon, index);
        const double slack = tolerance * distance(edge.a, edge.b);
        const auto isOutside = [&](Vec2 p) { return winding * orient(edge.a, edge.b, p) <= slack; };
        if (edge.a != edge.b && std::ranges::all_of(other, isOutside))
            return true;
    }
    return false;
}

} // namespace

Polygon cornersOf(const Box& box) {
    return {box.min, {box.max.x, box.min.y}, box.max, {box.min.x, box.max.y}};
}

double signedArea(std::span<const Vec2> polygon) {
    double twice = 0;
    for (std::size_t index = 2; index < polygon.size(); ++index)
        twice += orient(polygon[0], polygon[index - 1], polygon[index]);
    return twice / 2;
}

bool contains(std::span<const Vec2> polygon, Vec2 point) {
    bool inside = false;
    for (std::size_t index = 0; index < polygon.size(); ++index) {
        const auto [a, b] = edgeOf(polygon, index);
        if ((a.y > point.y) != (b.y > point.y) && (orient(a, b, point) > 0) == (b.y > a.y))
            inside = !inside;
    }
    return inside;
}

Vec2 nearestOnBorder(std::span<const Vec2> polygon, Vec2 point) {
    assert(!polygon.empty());
    Vec2 nearest = polygon.front();
    for (std::size_t index = 0; index < polygon.size(); ++index) {
        const Vec2 candidate = nearestPoint(edgeOf(polygon, index), point);
        if (squaredDistance(candidate, point) < squaredDistance(nearest, point))
            nearest = candidate;
    }
    return nearest;
}

bool isConvex(std::span<const Vec2> polygon) {
    const double area = signedArea(polygon);
    if (!(std::abs(area) > 0))
        return false;
    std::vector<Vec2> headings;
    for (std::size_t index = 0; index < polygon.size(); ++index)
        if (const auto [a, b] = edgeOf(polygon, index); a != b)
            headings.push_back(b - a);
    double turned = 0;
    for (std::size_t index = 0; index < headings.size(); ++index) {
        const auto [before, after] = edgeOf(headings, index);
        const double turn = detail::arcTangent(cross(before, after), dot(before, after)) * (area > 0 ? 1 : -1);
        if (turn < -1e-9)
            return false;
        turned += turn;
    }
    return turned < 3 * std::numbers::pi;
}

bool convexOverlap(std::span<const Vec2> first, std::span<const Vec2> second, double tolerance) {
    return !hasSeparatingEdge(first, second, tolerance) && !hasSeparatingEdge(second, first, tolerance);
}

double distanceToPolyline(std::span<const Vec2> points, Vec2 point) {
    double minDistance = points.empty() ? infinity : squaredDistance(points[0], point);
    for (std::size_t index = 1; index < points.size(); ++index)
        minDistance = std::min(minDistance, squaredDistance(Segment{points[index - 1], points[index]}, point));
    return std::sqrt(minDistance);
}

double polylineLength(std::span<const Vec2> points) {
    double total = 0;
    for (std::size_t index = 1; index < points.size(); ++index)
        total += distance(points[index - 1], points[index]);
    return total;
}

} // namespace waywright
