#include "weighted/radius_fitter.h"

#include <waywright/navmesh/clearance.h>

namespace waywright::detail {
namespace {

double lengthOf(std::span<const Waypoint> waypoints, bool isWeighted) {
    double total = 0;
    for (std::size_t index = 1; index < waypoints.size(); ++index)
        total += distance(waypoints[index - 1].at, waypoints[index].at) * (isWeighted ? waypoints[index].weight : 1);
    return total;
}

/// Estimates how much longer a disc's path is than a point's, when both go around the same corners.
double allowanceFor(std::span<const Waypoint> waypoints, double radius) {
    double turning = 0.2;
    for (std::size_t index = 1; index + 1 < waypoints.size(); ++index)
        turning += 1.2 * distance(normalized(waypoints[index].at - waypoints[index - 1].at),
                                  normalized(waypoints[index + 1].at - waypoints[index].at));
    return radius * turning;
}

} // namespace

RadiusFitter::Verdict RadiusFitter::fit(QueryContext& context, SurfaceIndex surface, MeshPoint from, MeshPoint to,
                                        std::span<const Waypoint> waypoints, std::vector<Vec2>& points) {
    context_ = &context;
    surface_ = surface;
    points.clear();
    std::ranges::transform(waypoints, std::back_inserter(points), &Waypoint::at);
    if (context.radius() == 0) {
        shortcutter_.shorten(context, surface, from, to, points);
        return Verdict::Close;
    }
    const NavMesh& mesh = context.mesh(surface);
    if (lineWalker_.followPath(mesh, from.triangle, points, to.triangle))
        lineWalker_.listMeshPoints(points, meshPoints_);
    else
        meshPoints_.assign(points.size(), {});
    points.assign(1, from.at);
    MeshPoint at = from;
    double excess = 0;
    for (std::size_t first = 0, last = 1; last < waypoints.size(); ++last) {
        const MeshPoint next = last + 1 == waypoints.size()                      ? to
                               : fits(mesh, meshPoints_[last], context.radius()) ? meshPoints_[last]
                                                                                 : MeshPoint{};
        const std::span stretch = waypoints.subspan(first, last + 1 - first);
        const std::size_t kept = points.size();
        if (!next ||
            !(stretch.size() == 2 ? join(at, next, points)
                                  : joinPast(at, next, stretch, std::span(meshPoints_).subspan(first), points))) {
            if (last + 1 == waypoints.size())
                return Verdict::Blocked;
            continue;
        }
        if (points.size() > kept + 1)
            excess += std::max(0.0, polylineLength(std::span(points).subspan(kept - 1)) - lengthOf(stretch, false) -
                                        allowanceFor(stretch, context.radius()));
        else if (stretch.size() > 2)
            excess += std::max(0.0, lengthOf(stretch, false) - distance(at.at, next.at) - context.radius());
        at = next;
        first = last;
    }
    shortcutter_.shorten(context, surface, from, to, points);
    return excess > 0.01 * lengthOf(waypoints, false) ? Verdict::Strayed : Verdict::Close;
}

bool RadiusFitter::join(MeshPoint from, MeshPoint to, std::vector<Vec2>& points) {
    return traStar_.route(context_->meshToSearch(surface_), from, to, context_->radius(), {}, context_->meter, points)
        .found;
}

/// Joins the ends of a stretch whose inner corners are too near walls. The shortest path may pass those walls on the
/// costlier side, so a path that is guided past each corner is tried too.
bool RadiusFitter::joinPast(MeshPoint from, MeshPoint to, std::span<const Waypoint> stretch,
                            std::span<const MeshPoint> meshPoints, std::vector<Vec2>& points) {
    direct_.assign(1, from.at);
    if (!join(from, to, direct_))
        return false;
    const CostField field(context_->baked(surface_), context_->areaCosts());
    const double cost = context_->hasTolls(surface_) ? infinity : field.costOf(from, direct_, to, lineWalker_);
    const double stretching = std::clamp(polylineLength(direct_) / lengthOf(stretch, false), 1.0, 1.1);
    const std::vector<Vec2>* best = &direct_;
    if (cost > 1.005 * stretching * lengthOf(stretch, true)) {
        guided_.assign(1, from.at);
        MeshPoint at = from;
        for (std::size_t index = 1; index + 1 < stretch.size(); ++index)
            if (const MeshPoint next = standNear(stretch[index - 1].at, meshPoints[index], stretch[index + 1].at);
                next && join(at, next, guided_))
                at = next;
        if (join(at, to, guided_) && field.costOf(from, guided_, to, lineWalker_) < cost)
            best = &guided_;
    }
    points.insert(points.end(), best->begin() + 1, best->end());
    return true;
}

/// Returns a position near the corner at which the disc fits. For a wall's corner that is on the outside of the turn,
/// on the arc that the disc follows.
MeshPoint RadiusFitter::standNear(Vec2 before, MeshPoint corner, Vec2 after) {
    if (!corner)
        return {};
    const NavMesh& mesh = context_->mesh(surface_);
    const double radius = context_->radius();
    if (nearestWall(mesh, corner, radius).distance <= 100 * mesh.tolerance) {
        const Vec2 outward = normalized(normalized(corner.at - before) + normalized(corner.at - after));
        if (const MeshPoint stand = lineWalker_.walk(mesh, corner, corner.at + outward * radius);
            fits(mesh, stand, radius))
            return stand;
    }
    return context_->fitNear(context_->locationOf({surface_, corner}), 2 * radius).meshPoint;
}

} // namespace waywright::detail
