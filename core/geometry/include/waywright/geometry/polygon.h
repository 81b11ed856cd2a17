#pragma once

#include <waywright/geometry/segment.h>

#include <span>
#include <vector>

namespace waywright {

/// A closed polygon, as its corners in either winding order. The last corner joins the first.
using Polygon = std::vector<Vec2>;

inline Segment edgeOf(std::span<const Vec2> polygon, std::size_t index) {
    return {polygon[index], polygon[index + 1 == polygon.size() ? 0 : index + 1]};
}

Polygon cornersOf(const Box& box);
/// Returns the area, which is positive if the corners run clockwise on screen (y down).
double signedArea(std::span<const Vec2> polygon);
/// By the even-odd rule. A point on the border may fall either way.
/// Tests a point by the even-odd rule. A point on the border may give either answer.
bool contains(std::span<const Vec2> polygon, Vec2 point);
Vec2 nearestOnBorder(std::span<const Vec2> polygon, Vec2 point);
/// Whether the polygon has an area and winds once, always turning one way. Collinear corners are allowed.
bool isConvex(std::span<const Vec2> polygon);
/// Whether two convex polygons overlap by more than `tolerance`, by the separating axis test.
bool convexOverlap(std::span<const Vec2> first, std::span<const Vec2> second, double tolerance);
double polylineLength(std::span<const Vec2> points);
/// Returns infinity for an empty polyline.
double distanceToPolyline(std::span<const Vec2> points, Vec2 point);

} // namespace waywright
