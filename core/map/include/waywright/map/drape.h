#pragma once

#include <waywright/map/map.h>

namespace waywright {

/// Projects a path onto a surface's height field and fills `heights`. It inserts points so that the 3D line stays
/// within 0.1 cells of the ground. A climb gets a point at the foot of the cliff and one at the top. A path that only
/// touches a cliff stays on its own side. It allocates only to grow the two lists.
void drape(const Map& map, const Surface& surface, std::vector<Vec2>& points, std::vector<double>& heights);

/// Returns the 3D length of a draped path.
double lengthOverGround(std::span<const Vec2> points, std::span<const double> heights);

} // namespace waywright
