#pragma once

#include <waywright/base/random.h>
#include <waywright/navmesh/nav_mesh.h>

namespace waywright::detail {

/// Draws random positions that a disc can reach, uniformly by area.
class RandomPointSampler {
public:
    /// Returns a position within `limit` of `from`, where the disc must fit. Returns `from` if it finds no other.
    Vec2 draw(const NavMesh& mesh, MeshPoint from, double radius, double limit, Random random);

private:
    FloodFill flood_;
    std::vector<TriangleId> triangles_;
    std::vector<double> areas_; ///< The cumulative areas of `triangles_`.
};

} // namespace waywright::detail
