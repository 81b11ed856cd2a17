#include "mesh/wall_query.h"

#include <waywright/navmesh/world_data.h>

namespace waywright::detail::mesh {

const BakedSurface& bakedOf(const World& world, SurfaceIndex surface, std::size_t type) {
    return world.data().baked(surface, world.data().costTable->byType[type]);
}

WallQuery::WallQuery(const World& world, const WeldedWorld* weldedWorld, SurfaceIndex surface,
                     const AgentParams& params, WallQueryScratch& scratch)
    : WallQuery(bakedOf(world, surface, params.type), weldedWorld, surface, params.radius, scratch) {}

WallQuery::WallQuery(const BakedSurface& own, const WeldedWorld* weldedWorld, SurfaceIndex surface, double radius,
                     WallQueryScratch& scratch)
    : own_(own),
      baked_(weldedWorld && weldedWorld->weldedMeshOf(surface) ? weldedWorld->weldedMeshOf(surface)->baked() : own),
      mesh_(*baked_.mesh), surface_(surface), toMesh_(detail::toMesh(baked_, surface)), radius_(radius),
      scratch_(scratch) {}

MeshPoint WallQuery::meshPointAt(Vec2 point) const {
    if (!baked_.weldedMesh)
        return mesh_.meshPointAt(point, scratch_.flood);
    const MeshPoint meshPoint = baked_.weldedMesh->meshPointAt({surface_, point}, scratch_.flood, scratch_.lineWalker);
    return {point,
            (meshPoint ? meshPoint
                       : baked_.weldedMesh->meshPointInGap({surface_, point}, scratch_.flood, scratch_.lineWalker))
                .triangle};
}

MeshPoint WallQuery::meshPointAround(Vec2 point) const {
    const MeshPoint meshPoint = meshPointAt(point);
    return meshPoint || !baked_.weldedMesh
               ? meshPoint
               : MeshPoint{point,
                           baked_.weldedMesh->meshPointBeyond({surface_, point}, scratch_.flood, scratch_.lineWalker)
                               .triangle};
}

NearestWall WallQuery::nearestWall(MeshPoint from, double limit) const {
    const NearestWall wall = detail::nearestWall(mesh_, inMesh(from), limit);
    return {wall.distance, toMesh_.unapply(wall.at)};
}

MeshPoint WallQuery::fitNear(Vec2 point, double reach) const {
    if (const MeshPoint meshPoint = meshPointAround(point); fits(meshPoint))
        return meshPoint;
    const MeshPoint near = scratch_.nearestSearch.find(baked_, {surface_, point}, radius_, reach);
    return {toMesh_.unapply(near.at), near.triangle};
}

Vec2 WallQuery::randomNear(MeshPoint from, double reach, Random random) const {
    const MeshPoint start =
        baked_.weldedMesh ? WallQuery(own_, nullptr, surface_, radius_, scratch_).fitNear(from.at, 2 * radius_) : from;
    return start ? scratch_.randomPoint.draw(*own_.mesh, start, radius_, reach, random) : from.at;
}

double WallQuery::slide(MeshPoint from, Vec2 direction, double limit, double radiusFactor) const {
    if (!from)
        return 0;
    const Vec2 to = toMesh_.apply(from.at + direction * limit);
    return limit * castDisc(mesh_, inMesh(from), to, radiusFactor * radius_, scratch_.flood).fraction;
}

bool WallQuery::sees(MeshPoint from, Vec2 to, double radiusFactor, double limit) const {
    const double run = std::min(distance(from.at, to), limit);
    return run == 0 || slide(from, normalized(to - from.at), run, radiusFactor) >= run * (1 - 1e-9);
}

void WallQuery::findWalls(MeshPoint from, double range, std::vector<Segment>& walls) const {
    FloodFill& flood = scratch_.flood;
    const Vec2 centre = toMesh_.apply(from.at);
    for (flood.begin(mesh_.triangles.size(), from.triangle); !flood.done();)
        for (const Edge edge : edgesOf(flood.take())) {
            const Segment side = mesh_.segment(edge);
            if (squaredDistance(side, centre) >= range * range)
                continue;
            // Round the end of a seam, an edge that faces away may be on another layer.
            if (baked_.weldedMesh && orient(side.a, side.b, centre) < -weldSnap * distance(side.a, side.b))
                continue;
            if (mesh_.isOpen(edge))
                flood.add(mesh_.across(edge));
            else
                walls.push_back({toMesh_.unapply(side.a), toMesh_.unapply(side.b)});
        }
}

std::vector<Vec2> WallQuery::findPath(Vec2 from, Vec2 to) const {
    const MeshPoint start = inMesh(fitNear(from, radius_));
    const MeshPoint end = inMesh(fitNear(to, radius_));
    if (!start || !end)
        return {};
    const std::vector<Vec2> points = scratch_.shortestPath.find(mesh_, start, end, radius_);
    return baked_.weldedMesh ? toMesh_.inverse().apply(points) : points;
}

} // namespace waywright::detail::mesh
