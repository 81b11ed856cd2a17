#include "mesh/floor.h"

namespace waywright::detail::walking {

Spot Floor::fitNear(Vec2 point, double reach) const {
    const Spot spot = spotAt(point);
    return fits(mesh_, spot, radius_) ? spot : scratch_.nearestFit.find(mesh_, point, radius_, reach);
}

Vec2 Floor::randomNear(Spot from, double reach, Random random) const {
    return scratch_.randomSpot.draw(mesh_, from, radius_, reach, random);
}

double Floor::slide(Spot from, Vec2 direction, double limit, double share) const {
    if (!from)
        return 0;
    return limit * castDisc(mesh_, from, from.at + direction * limit, share * radius_, scratch_.flood).fraction;
}

bool Floor::sees(Spot from, Vec2 to, double share, double limit) const {
    const double run = std::min(distance(from.at, to), limit);
    return run == 0 || slide(from, normalized(to - from.at), run, share) >= run * (1 - 1e-9);
}

void Floor::findWalls(Spot from, double range, std::vector<Segment>& walls) const {
    Flood& flood = scratch_.flood;
    for (flood.begin(mesh_.triangles.size(), from.triangle); !flood.done();)
        for (const Edge edge : edgesOf(flood.take())) {
            const Segment side = mesh_.segment(edge);
            if (squaredDistance(side, from.at) >= range * range)
                continue;
            if (mesh_.isOpen(edge))
                flood.add(mesh_.across(edge));
            else
                walls.push_back(side);
        }
}

std::vector<Vec2> Floor::findWay(Vec2 from, Vec2 to) const {
    const Spot start = fitNear(from, radius_);
    const Spot end = fitNear(to, radius_);
    std::vector<Vec2> way{start.at};
    if (!start || !end || !scratch_.router.route(mesh_, start, end, radius_, {}, scratch_.meter, way).found)
        way.clear();
    return way;
}

} // namespace waywright::detail::walking
