#pragma once

#include <waywright/geometry/polygon.h>

namespace waywright::editor {

// Convex polygons here run clockwise as drawn (y down). An empty polygon is the empty set.

/// Splits any polygon into disjoint convex pieces by trapezoidal decomposition, using the even-odd rule.
std::vector<Polygon> convexPieces(const Polygon& polygon);
/// Intersects two convex polygons by Sutherland-Hodgman clipping.
Polygon intersection(Polygon convex, const Polygon& other);
/// Subtracts a convex polygon from a set of convex pieces. The remaining pieces are convex too.
void subtract(std::vector<Polygon>& pieces, const Polygon& convex);

} // namespace waywright::editor
