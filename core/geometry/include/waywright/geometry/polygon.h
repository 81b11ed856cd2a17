#pragma once

#include <waywright/geometry/segment.h>

#include <span>
#include <vector>

namespace waywright {

/// Corners in either winding; the last joins the first.
using Polygon = std::vector<Vec2>;

inline Segment edgeOf(std::span<const Vec2> polygon, std::size_t index) {
    return {polygon[index], polygon[index + 1 == polygon.size() ? 0 : index + 1]};
}

Polygon cornersOf(const Box& box);
/// Positive when the corners run clockwise, as drawn.
double signedArea(std::span<const Vec2> polygon);
/// By the even-odd rule. A point on the border may fall either way.
bool contains(std::span<const Vec2> polygon, Vec2 point);
Vec2 nearestOnBorder(std::span<const Vec2> polygon, Vec2 point);
/// Whether it has an area and goes round once, always turning the same way. Straight corners are allowed.
bool isConvex(std::span<const Vec2> polygon);
/// Whether two convex polygons overlap by more than `tolerance`.
bool convexOverlap(std::span<const Vec2> first, std::span<const Vec2> second, double tolerance);
double polylineLength(std::span<const Vec2> points);

} // namespace waywright
