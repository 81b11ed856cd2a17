#include "points/ground_search.h"

#include <waywright/base/sort.h>
#include <waywright/navmesh/clearance.h>
#include <waywright/navmesh/cost_field.h>

namespace waywright::detail {
namespace {

/// Asks with the seams welded. That walls off the ground behind a fork, so it then asks again without the forks.
template <class Ask>
void askWithAndWithoutForks(QueryContext& context, Ask ask) {
    context.weldOpenSeams();
    ask();
    if (!context.forks().empty()) {
        context.unweldForks();
        ask();
    }
}

std::size_t drawByArea(const std::vector<double>& totals, Random& random) {
    return std::ranges::lower_bound(totals, random.unit() * totals.back()) - totals.begin();
}

} // namespace

Ground GroundSearch::describe(const QueryContext& context, const Location& location) {
    const BakedSurface& baked = context.world().data().baked(location.surface, context.areaCosts());
    const CostField field(baked, context.areaCosts());
    const MeshPoint meshPoint = field.mesh().meshPointAt(location.at, flood_);
    if (!meshPoint)
        return {location};
    return {location, terrainOf(field.areaTypeOf(meshPoint.triangle)), field.weightOf(meshPoint.triangle)};
}

Ground GroundSearch::at(QueryContext& context, const Location& location) {
    Ground ground = describe(context, location);
    if (ground.terrain)
        askWithAndWithoutForks(context, [&] {
            ground.fits = ground.fits || fits(context.mesh(location.surface), context.positionOf(location).meshPoint,
                                              minClearanceShare * context.radius());
        });
    return ground;
}

void GroundSearch::listSurfacesNear(const QueryContext& context, Vec2 point, double range) {
    const WorldLayout& layout = *context.world().data().layout;
    surfaces_.clear();
    // The bins cannot take a box of any size.
    if (!(length(point) + range < 1e9)) {
        for (SurfaceIndex surface = 0; surface < layout.surfaces.size(); ++surface)
            surfaces_.push_back(surface);
        return;
    }
    surfaces_.assign(layout.movingSurfaces.begin(), layout.movingSurfaces.end());
    layout.fixedSurfaces.forEachIn(Box{point, point}.grown(range),
                                   [&](SurfaceIndex surface) { surfaces_.push_back(surface); });
    sort(surfaces_);
    surfaces_.erase(std::unique(surfaces_.begin(), surfaces_.end()), surfaces_.end());
}

std::optional<Ground> GroundSearch::nearest(QueryContext& context, Vec3 point, double maxDistance) {
    const World& world = context.world();
    std::optional<Ground> best;
    const auto offer = [&](SurfaceIndex surface) {
        const Vec2 local = world.toWorld(surface, context.time()).unapply(point.xy());
        if (distance(world.map().surfaces[surface].gridBounds().clamp(local), local) > maxDistance)
            return;
        const MeshPoint found = context.fitNear({surface, local}, maxDistance).meshPoint;
        if (!found)
            return;
        const bool isUnmoved = found.at == context.toMesh(surface).apply(local);
        Ground ground = describe(context, isUnmoved ? Location{surface, local} : context.locationOn(surface, found.at));
        const double rise = world.toWorld(ground.location, context.time()).z - point.z;
        const double away = length({distance(ground.location.at, local), rise});
        // A point with no terrain lies beyond a seam, and the surface there offers it too.
        if (ground.terrain && (best ? away < maxDistance : away <= maxDistance)) {
            ground.fits = true;
            best = ground;
            maxDistance = away;
        }
    };
    const auto under = world.locate({{}, point.xy(), point.z}, context.time());
    askWithAndWithoutForks(context, [&] {
        // The surface underfoot usually leaves few others in range.
        if (under)
            offer(under->surface);
        listSurfacesNear(context, point.xy(), maxDistance);
        for (const SurfaceIndex surface : surfaces_)
            if (!under || surface != under->surface)
                offer(surface);
    });
    return best;
}

std::optional<Ground> GroundSearch::anywhere(QueryContext& context, Random random) {
    const SharedList<Surface>& surfaces = context.map().surfaces;
    const auto groundIfFits = [&](SurfaceIndex surface, MeshPoint meshPoint) -> std::optional<Ground> {
        if (!fits(context.mesh(surface), meshPoint, context.radius()))
            return std::nullopt;
        Ground ground = describe(context, {surface, meshPoint.at});
        ground.fits = true;
        return ground;
    };

    // Rejection sampling over the grids is quickest, unless little of them is ground.
    areas_.clear();
    double total = 0;
    for (const Surface& surface : surfaces)
        areas_.push_back(total += surface.gridBounds().max.x * surface.gridBounds().max.y);
    for (int attempt = 0; attempt < 256; ++attempt) {
        const auto surface = static_cast<SurfaceIndex>(drawByArea(areas_, random));
        const Vec2 size = surfaces[surface].gridBounds().max;
        const Vec2 point{random.unit() * size.x, random.unit() * size.y};
        if (const auto ground = groundIfFits(surface, context.mesh(surface).meshPointAt(point, flood_)))
            return ground;
    }

    areas_.clear();
    triangles_.clear();
    total = 0;
    for (SurfaceIndex surface = 0; surface < surfaces.size(); ++surface) {
        const NavMesh& mesh = context.mesh(surface);
        for (TriangleId triangle = 0; triangle < mesh.triangles.size(); ++triangle)
            if (mesh.isGround(triangle)) {
                const auto [a, b, c] = mesh.cornersOf(triangle);
                triangles_.emplace_back(surface, triangle);
                areas_.push_back(total += std::abs(orient(a, b, c)));
            }
    }
    for (int attempt = 0; attempt < 4096 && total > 0; ++attempt) {
        const auto [surface, triangle] = triangles_[drawByArea(areas_, random)];
        const auto [a, b, c] = context.mesh(surface).cornersOf(triangle);
        const double out = std::sqrt(random.unit());
        if (const auto ground = groundIfFits(surface, {lerp(a, lerp(b, c, random.unit()), out), triangle}))
            return ground;
    }
    return std::nullopt;
}

void GroundSearch::listWalls(QueryContext& context, const Location& from, double range, std::vector<Segment>& walls) {
    walls.clear();
    double room = -1;
    askWithAndWithoutForks(context, [&] {
        const NavMesh& mesh = context.mesh(from.surface);
        const MeshPoint start = context.positionOf(from).meshPoint;
        const double clearance = start ? nearestWall(mesh, start, range).distance : -1;
        if (clearance <= room)
            return;
        room = clearance;
        walls.clear();
        const Transform toMesh = context.toMesh(from.surface);
        for (flood_.begin(mesh.triangles.size(), start.triangle); !flood_.done();)
            for (const Edge edge : edgesOf(flood_.take())) {
                const Segment side = mesh.segment(edge);
                if (distance(side, start.at) > range)
                    continue;
                if (mesh.isOpen(edge))
                    flood_.add(mesh.across(edge));
                else
                    walls.push_back({toMesh.unapply(side.a), toMesh.unapply(side.b)});
            }
    });
}

} // namespace waywright::detail
