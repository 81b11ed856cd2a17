#include "cost/kinks.h"

#include "cost/cost_field.h"
#include "query/clearance.h"

namespace waywright::detail {

void KinkDropper::drop(Party& party, SurfaceIndex surface, Spot from, Spot to, std::vector<Vec2>& points) {
    const Ground& ground = party.ground(surface);
    const CostField field(ground, party.tariff());
    // A corner may be there to shun a toll, which the field knows nothing of.
    if (points.size() < 3 || field.isEven() || party.hasTolls(surface))
        return;
    const TriangleId first = inTerrainMesh(ground, from, trail_).triangle;
    const TriangleId last = inTerrainMesh(ground, to, trail_).triangle;
    if (!trail_.followPath(field.mesh(), first, points, last, field.costs()))
        return;
    trail_.listSpots(points, spots_);
    const double radius = party.radius();
    const auto isClear = [&](Spot inTerrain, Vec2 end) {
        const Spot start = inWallMesh(ground, inTerrain, trail_);
        return fits(*ground.mesh, start, radius) && castDisc(*ground.mesh, start, end, radius, flood_).fraction >= 1;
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
            return trail_.follow(field.mesh(), spots_[corner - 1].triangle, line, spots_[corner + 1].triangle,
                                 field.costs());
        };
        const double straight = costOf(std::array{before, after});
        if (straight == infinity)
            return 0;
        constexpr double leastShareGained = 1e-4;
        const double gain = costOf(std::span(points).subspan(corner - 1, 3)) - straight;
        return gain > leastShareGained * straight && isClear(spots_[corner - 1], after) ? gain : 0;
    };
    // Of two neighbours the greater gain goes first, since dropping either can spoil the other's.
    double gain = gainWithout(1);
    for (std::size_t corner = 1; corner + 1 < points.size();) {
        if (const double nextGain = gainWithout(corner + 1); gain == 0 || nextGain > gain) {
            ++corner;
            gain = nextGain;
        } else {
            points.erase(points.begin() + static_cast<std::ptrdiff_t>(corner));
            spots_.erase(spots_.begin() + static_cast<std::ptrdiff_t>(corner));
            corner = std::max<std::size_t>(corner - 1, 1);
            gain = gainWithout(corner);
        }
    }
}

} // namespace waywright::detail
