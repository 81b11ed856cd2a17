#pragma once

#include <waywright/map/map.h>

namespace waywright {

/// Lays a path on a surface's ground. Adds the points that it takes for the line through `points` and `heights` to stay
/// within 0.1 cells of the ground, and fills `heights`. Where it climbs a cliff it gets a point at the foot and one at
/// the top; where it only touches one, it stays on the side that it came by. Allocates only to grow the two lists.
void drape(const Map& map, const Surface& surface, std::vector<Vec2>& points, std::vector<double>& heights);

/// Of the line through the points at their heights.
double lengthOverGround(std::span<const Vec2> points, std::span<const double> heights);

} // namespace waywright
