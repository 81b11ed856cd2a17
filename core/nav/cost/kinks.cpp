#include "cost/kinks.h"

#include "cost/cost_field.h"
#include "query/clearance.h"

namespace waywright::detail {

void dropKinks(Party& party, SurfaceIndex surface, std::vector<Vec2>& points, Flood& flood) {
    const CostField field(party.ground(surface), party.tariff());
    // A corner may be there to shun a toll, which the field knows nothing of.
    if (points.size() < 3 || field.isEven() || party.hasTolls(surface))
        return;
    const NavMesh& walls = party.mesh(surface);
    const double radius = party.radius();
    const auto isClear = [&](Vec2 from, Vec2 to) {
        const Spot start = party.spotAt(surface, from);
        return fits(walls, start, radius) && castDisc(walls, start, to, radius, flood).fraction >= 1;
    };
    const HeightField heights(party.map().surfaces[surface], party.map().maxSlope);
    // A corner on a cliff does not say which side the path is on, so a short cut from it might be on the other.
    const auto isOnCliff = [&](Vec2 point) { return radius == 0 && heights.isOnCliff(point); };
    const auto gainWithout = [&](std::size_t corner) -> double {
        if (corner + 1 >= points.size())
            return 0;
        const Vec2 before = points[corner - 1];
        const Vec2 after = points[corner + 1];
        const bool isOnArc = std::min(distance(before, points[corner]), distance(points[corner], after)) < radius / 2;
        if (isOnArc || std::ranges::any_of(std::span(points).subspan(corner - 1, 3), isOnCliff))
            return 0;
        const double straight = field.costOf(std::array{before, after}, flood);
        if (straight == infinity)
            return 0;
        constexpr double leastShareGained = 1e-4;
        const double gain = field.costOf(std::span(points).subspan(corner - 1, 3), flood) - straight;
        return gain > leastShareGained * straight && isClear(before, after) ? gain : 0;
    };
    // Of two neighbours the greater gain goes first, since dropping either can spoil the other's.
    double gain = gainWithout(1);
    for (std::size_t corner = 1; corner + 1 < points.size();) {
        if (const double nextGain = gainWithout(corner + 1); gain == 0 || nextGain > gain) {
            ++corner;
            gain = nextGain;
        } else {
            points.erase(points.begin() + static_cast<std::ptrdiff_t>(corner));
            corner = std::max<std::size_t>(corner - 1, 1);
            gain = gainWithout(corner);
        }
    }
}

} // namespace waywright::detail
