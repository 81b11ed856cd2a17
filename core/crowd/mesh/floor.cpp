#include "mesh/floor.h"

#include "world/world_data.h"

namespace waywright::detail::walking {

const Ground& groundOf(const World& world, SurfaceIndex surface, std::size_t type) {
    return world.data().ground(surface, world.data().tariffs->byType[type]);
}

Floor::Floor(const World& world, const Welding* welding, SurfaceIndex surface, const Build& build,
             FloorScratch& scratch)
    : Floor(groundOf(world, surface, build.type), welding, surface, build.radius, scratch) {}

Floor::Floor(const Ground& own, const Welding* welding, SurfaceIndex surface, double radius, FloorScratch& scratch)
    : own_(own), ground_(welding && welding->sheetOf(surface) ? welding->sheetOf(surface)->ground() : own),
      mesh_(*ground_.mesh), surface_(surface), toMesh_(toGround(ground_, surface)), radius_(radius), scratch_(scratch) {
}

Spot Floor::spotAt(Vec2 point) const {
    if (!ground_.sheet)
        return mesh_.spotAt(point, scratch_.flood);
    const Spot spot = ground_.sheet->spotAt({surface_, point}, scratch_.flood, scratch_.trail);
    return {point,
            (spot ? spot : ground_.sheet->spotInGap({surface_, point}, scratch_.flood, scratch_.trail)).triangle};
}

Spot Floor::spotAround(Vec2 point) const {
    const Spot spot = spotAt(point);
    return spot || !ground_.sheet
               ? spot
               : Spot{point, ground_.sheet->spotBeyond({surface_, point}, scratch_.flood, scratch_.trail).triangle};
}

NearestWall Floor::nearestWall(Spot from, double limit) const {
    const NearestWall wall = detail::nearestWall(mesh_, inMesh(from), limit);
    return {wall.distance, toMesh_.unapply(wall.at)};
}

Spot Floor::fitNear(Vec2 point, double reach) const {
    if (const Spot spot = spotAround(point); fits(spot))
        return spot;
    const Spot near = scratch_.nearestFit.find(ground_, {surface_, point}, radius_, reach);
    return {toMesh_.unapply(near.at), near.triangle};
}

Vec2 Floor::randomNear(Spot from, double reach, Random random) const {
    const Spot start =
        ground_.sheet ? Floor(own_, nullptr, surface_, radius_, scratch_).fitNear(from.at, 2 * radius_) : from;
    return start ? scratch_.randomSpot.draw(*own_.mesh, start, radius_, reach, random) : from.at;
}

double Floor::slide(Spot from, Vec2 direction, double limit, double share) const {
    if (!from)
        return 0;
    const Vec2 to = toMesh_.apply(from.at + direction * limit);
    return limit * castDisc(mesh_, inMesh(from), to, share * radius_, scratch_.flood).fraction;
}

bool Floor::sees(Spot from, Vec2 to, double share, double limit) const {
    const double run = std::min(distance(from.at, to), limit);
    return run == 0 || slide(from, normalized(to - from.at), run, share) >= run * (1 - 1e-9);
}

void Floor::findWalls(Spot from, double range, std::vector<Segment>& walls) const {
    Flood& flood = scratch_.flood;
    const Vec2 centre = toMesh_.apply(from.at);
    for (flood.begin(mesh_.triangles.size(), from.triangle); !flood.done();)
        for (const Edge edge : edgesOf(flood.take())) {
            const Segment side = mesh_.segment(edge);
            if (squaredDistance(side, centre) >= range * range)
                continue;
            // Round the end of a seam, an edge that faces away may be on another layer.
            if (ground_.sheet && orient(side.a, side.b, centre) < -weldSnap * distance(side.a, side.b))
                continue;
            if (mesh_.isOpen(edge))
                flood.add(mesh_.across(edge));
            else
                walls.push_back({toMesh_.unapply(side.a), toMesh_.unapply(side.b)});
        }
}

std::vector<Vec2> Floor::findWay(Vec2 from, Vec2 to) const {
    const Spot start = inMesh(fitNear(from, radius_));
    const Spot end = inMesh(fitNear(to, radius_));
    std::vector<Vec2> way{start.at};
    if (!start || !end || !scratch_.router.route(mesh_, start, end, radius_, {}, scratch_.meter, way).found)
        way.clear();
    return ground_.sheet ? toMesh_.inverse().apply(way) : way;
}

} // namespace waywright::detail::walking
