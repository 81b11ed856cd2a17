#include "mesh/wall_query.h"

#include <waywright/navmesh/world_data.h>

namespace waywright::detail::mesh {
namespace {

bool isWellInside(const TriMesh& mesh, TriangleId triangle, Vec2 point) {
    if (triangle == none)
        return false;
    const auto [a, b, c] = mesh.cornersOf(triangle);
    return orient(a, b, point) > 0 && orient(b, c, point) > 0 && orient(c, a, point) > 0;
}

} // namespace

const BakedSurface& bakedOf(const World& world, SurfaceIndex surface, std::size_t type) {
    return world.data().baked(surface, world.data().costTable->byType[type]);
}

WallQuery::WallQuery(const World& world, const WeldedWorld* weldedWorld, SurfaceIndex surface,
                     const AgentParams& params, WallQueryScratch& scratch)
    : WallQuery(bakedOf(world, surface, params.type), weldedWorld, surface, params.radius, scratch) {}

WallQuery::WallQuery(const BakedSurface& own, const WeldedWorld* weldedWorld, SurfaceIndex surface, double radius,
                     WallQueryScratch& scratch)
    : baked_(weldedWorld && weldedWorld->weldedMeshOf(surface) ? weldedWorld->weldedMeshOf(surface)->baked() : own),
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

Location WallQuery::locationOf(MeshPoint meshPoint) const {
    return baked_.weldedMesh ? baked_.weldedMesh->locationOf(inMesh(meshPoint), scratch_.lineWalker)
                             : Location{surface_, meshPoint.at};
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

MeshPoint WallQuery::fitNearOn(SurfaceIndex surface, Vec2 point, double reach) const {
    if (surface == surface_ || !baked_.weldedMesh || !baked_.weldedMesh->has(surface))
        return fitNear(point, reach);
    const Location there{surface, baked_.weldedMesh->between(surface_, surface).apply(point)};
    const MeshPoint over = baked_.weldedMesh->meshPointAt(there, scratch_.flood, scratch_.lineWalker);
    const MeshPoint near =
        detail::fits(mesh_, over, radius_) ? over : scratch_.nearestSearch.find(baked_, there, radius_, reach);
    return {toMesh_.unapply(near.at), near.triangle};
}

MeshPoint WallQuery::relocate(MeshPoint stale) const {
    return isWellInside(mesh_, stale.triangle, toMesh_.apply(stale.at)) ? stale : meshPointAt(stale.at);
}

MeshPoint WallQuery::walk(MeshPoint from, Vec2 to) const {
    return {to, from ? scratch_.lineWalker.walk(mesh_, inMesh(from), toMesh_.apply(to)).triangle : none};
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

bool WallQuery::isOnOwnLayer(MeshPoint from, const Segment& wall) const {
    const double fraction = nearestFraction(wall, from.at);
    return fraction == 0 || fraction == 1 ||
           !scratch_.lineWalker.walk(mesh_, from, lerp(from.at, wall.at(fraction), 1.01));
}

void WallQuery::findWalls(MeshPoint from, double range, PooledVector<Segment>& walls) const {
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
            else if (!baked_.weldedMesh || isOnOwnLayer(inMesh(from), side))
                walls.push_back({toMesh_.unapply(side.a), toMesh_.unapply(side.b)});
        }
}

PooledVector<Vec2> WallQuery::findPath(MeshPoint from, MeshPoint to) const {
    if (!from || !to)
        return {};
    scratch_.shortestPath.find(mesh_, inMesh(from), inMesh(to), radius_, scratch_.points);
    const PooledVector<Vec2> points(scratch_.points.begin(), scratch_.points.end());
    return baked_.weldedMesh ? transformed(toMesh_.inverse(), points) : points;
}

TerrainQuery::TerrainQuery(const World& world, const BakedSurface& baked, std::size_t type, FloodFill& flood)
    : baked_(baked), costs_(world.data().costTable->byType[type].costs.data()), flood_(flood) {}

AreaType TerrainQuery::areaTypeAt(Vec2 point, TriangleId& triangle) const {
    const TriMesh& mesh = isUneven() ? *baked_.terrainMesh : *baked_.mesh;
    if (!isWellInside(mesh, triangle, point))
        triangle = mesh.meshPointAt(point, flood_).triangle;
    if (triangle == none)
        return blocked;
    return isUneven() ? mesh.triangles[triangle].areaType : areaTypeOf(baked_.terrains.front());
}

double TerrainQuery::costAt(Vec2 point, double otherwise, TriangleId hint) const {
    const AreaType areaType = areaTypeAt(point, hint);
    return areaType == blocked ? otherwise : costs_[areaType];
}

} // namespace waywright::detail::mesh
