#pragma once

#include "mesh/nav_mesh.h"

#include <waywright/base/random.h>

namespace waywright::detail {

/// Draws positions that a disc can reach, evenly by area.
class RandomSpot {
public:
    /// Within `limit` of `from`, where the disc must fit. Gives `from` if the room has no area to speak of.
    Vec2 draw(const NavMesh& mesh, Spot from, double radius, double limit, Random random);

private:
    Flood flood_;
    std::vector<TriangleId> triangles_;
    std::vector<double> areas_; ///< Running total.
};

} // namespace waywright::detail
