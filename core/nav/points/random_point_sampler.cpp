#include <waywright/nav/random_point_sampler.h>
#include <waywright/navmesh/clearance.h>

namespace waywright::detail {

Vec2 RandomPointSampler::draw(const NavMesh& mesh, MeshPoint from, double radius, double limit, Random random) {
    const double squaredWidth = mesh.squaredWidthFor(radius);
    const auto serves = [&](MeshPoint meshPoint) {
        return distance(meshPoint.at, from.at) <= limit && fits(mesh, meshPoint, radius);
    };

    // Rejection sampling over the whole range is quickest, unless little of it is reachable.
    const Box range{mesh.bounds.clamp(from.at - Vec2{limit, limit}), mesh.bounds.clamp(from.at + Vec2{limit, limit})};
    for (int attempt = 0; attempt < 64; ++attempt) {
        const Vec2 point{random.between(range.min.x, range.max.x), random.between(range.min.y, range.max.y)};
        const MeshPoint meshPoint = mesh.meshPointAt(point, flood_);
        if (serves(meshPoint) && mesh.regionOf(from.triangle, radius) == mesh.regionOf(meshPoint.triangle, radius))
            return point;
    }

    // Otherwise, flood fill the reachable triangles and sample them by area.
    triangles_.clear();
    areas_.clear();
    double total = 0;
    for (flood_.begin(mesh.triangles.size(), from.triangle); !flood_.done();) {
        const TriangleId triangle = flood_.take();
        if (distance(mesh.nearestIn(triangle, from.at), from.at) <= limit) {
            const auto [a, b, c] = mesh.cornersOf(triangle);
            triangles_.push_back(triangle);
            areas_.push_back(total += orient(a, b, c));
        }
        for (const Edge edge : edgesOf(triangle))
            if (mesh.isOpen(edge) && mesh.squaredWidth(edge) >= squaredWidth)
                flood_.add(mesh.across(edge));
    }
    for (int attempt = 0; attempt < 4096 && total > 0; ++attempt) {
        const TriangleId triangle =
            triangles_[std::ranges::lower_bound(areas_, random.unit() * total) - areas_.begin()];
        const auto [a, b, c] = mesh.cornersOf(triangle);
        const double out = std::sqrt(random.unit());
        const Vec2 point = lerp(a, lerp(b, c, random.unit()), out);
        if (serves({point, triangle}))
            return point;
    }
    return from.at;
}

} // namespace waywright::detail
