#pragma once

#include <waywright/geometry/polygon.h>

namespace waywright::editor {

// Every polygon that these functions call convex runs clockwise, as drawn. An empty one stands for nothing.

/// Convex pieces that cover any polygon, by the even-odd rule, and do not overlap.
std::vector<Polygon> convexPieces(const Polygon& polygon);
/// The part that two convex polygons share.
Polygon intersection(Polygon convex, const Polygon& other);
/// Takes a convex polygon out of convex pieces.
void subtract(std::vector<Polygon>& pieces, const Polygon& convex);

} // namespace waywright::editor
