#pragma once

#include <waywright/base/random.h>
#include <waywright/navmesh/nav_mesh.h>

namespace waywright::detail {

/// Draws positions that a disc can reach, evenly by area.
class RandomPointSampler {
public:
    /// Within `limit` of `from`, where the disc must fit. Gives `from` if the room has no area to speak of.
    Vec2 draw(const NavMesh& mesh, MeshPoint from, double radius, double limit, Random random);

private:
    FloodFill flood_;
    std::vector<TriangleId> triangles_;
    std::vector<double> areas_; ///< Running total.
};

} // namespace waywright::detail
