#include "export/seeds.h"

#include <waywright/nav/nearest_point_search.h>

namespace waywright::exports {

detail::TriangleId reachRegionOf(const Job& job, SurfaceIndex surface, detail::TriangleId triangle) {
    const detail::NavMesh& walls = *job.baked(surface).mesh;
    return walls.connectivity().regionOf(triangle, walls.squaredWidthFor(job.type().radius));
}

std::vector<detail::MeshPoint> findSeeds(const Job& job, SurfaceIndex surface, const ProgressRange& progress) {
    const detail::NavMesh& walls = *job.baked(surface).mesh;
    const double radius = job.type().radius;
    std::vector<detail::MeshPoint> seeds;
    std::vector<bool> hasSeed(walls.triangles.size());
    detail::NearestPointSearch nearestSearch;
    for (detail::TriangleId triangle = 0; triangle < walls.triangles.size(); ++triangle) {
        progress.step(triangle, walls.triangles.size());
        if (!walls.isGround(triangle))
            continue;
        const detail::TriangleId region = reachRegionOf(job, surface, triangle);
        if (hasSeed[region])
            continue;
        // Skip a triangle whose circumradius is under the agent's radius: all its points are too near a corner.
        const auto [a, b, c] = walls.cornersOf(triangle);
        const std::array sides{distance(a, b), distance(b, c), distance(c, a)};
        if (sides[0] * sides[1] * sides[2] < 1.999 * radius * orient(a, b, c))
            continue;
        if (const auto meshPoint = nearestSearch.find(job.baked(surface), {surface, (a + b + c) / 3}, radius,
                                                      std::ranges::max(sides), {&region, 1})) {
            seeds.push_back(meshPoint);
            hasSeed[region] = true;
        }
    }
    return seeds;
}

} // namespace waywright::exports
