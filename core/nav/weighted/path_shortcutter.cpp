#include "weighted/path_shortcutter.h"

#include <waywright/navmesh/clearance.h>
#include <waywright/navmesh/cost_field.h>

namespace waywright::detail {

void PathShortcutter::shorten(QueryContext& context, SurfaceIndex surface, MeshPoint from, MeshPoint to,
                              std::vector<Vec2>& points) {
    const BakedSurface& baked = context.baked(surface);
    const CostField field(baked, context.areaCosts());
    // A corner may be there to avoid a toll, which the cost field does not include.
    if (points.size() < 3 || field.isUniform() || context.hasTolls(surface))
        return;
    const TriangleId first = inTerrainMesh(baked, from, lineWalker_).triangle;
    const TriangleId last = inTerrainMesh(baked, to, lineWalker_).triangle;
    if (!lineWalker_.followPath(field.mesh(), first, points, last, field.costs()))
        return;
    lineWalker_.listMeshPoints(points, meshPoints_);
    const double radius = context.radius();
    const auto isClear = [&](MeshPoint inTerrain, Vec2 end) {
        const MeshPoint start = inWallMesh(baked, inTerrain, lineWalker_);
        return fits(*baked.mesh, start, radius) && castDisc(*baked.mesh, start, end, radius, flood_).fraction >= 1;
    };
    const auto gainWithout = [&](std::size_t corner) -> double {
        if (corner + 1 >= points.size())
            return 0;
        const Vec2 before = points[corner - 1];
        const Vec2 after = points[corner + 1];
        const bool isOnArc = std::min(distance(before, points[corner]), distance(points[corner], after)) < radius / 2;
        if (isOnArc)
            return 0;
        const auto costOf = [&](std::span<const Vec2> line) {
            return lineWalker_.follow(field.mesh(), meshPoints_[corner - 1].triangle, line,
                                      meshPoints_[corner + 1].triangle, field.costs());
        };
        const double straight = costOf(std::array{before, after});
        if (straight == infinity)
            return 0;
        constexpr double minShareGained = 1e-4;
        const double gain = costOf(std::span(points).subspan(corner - 1, 3)) - straight;
        return gain > minShareGained * straight && isClear(meshPoints_[corner - 1], after) ? gain : 0;
    };
    // Of two neighbouring corners, the one with the greater gain goes first, since dropping either can spoil the other.
    double gain = gainWithout(1);
    for (std::size_t corner = 1; corner + 1 < points.size();) {
        if (const double nextGain = gainWithout(corner + 1); gain == 0 || nextGain > gain) {
            ++corner;
            gain = nextGain;
        } else {
            points.erase(points.begin() + static_cast<std::ptrdiff_t>(corner));
            meshPoints_.erase(meshPoints_.begin() + static_cast<std::ptrdiff_t>(corner));
            corner = std::max<std::size_t>(corner - 1, 1);
            gain = gainWithout(corner);
        }
    }
}

} // namespace waywright::detail
