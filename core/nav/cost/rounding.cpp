#include "cost/rounding.h"

#include "query/clearance.h"

namespace waywright::detail {
namespace {

double lengthOf(std::span<const Waypoint> waypoints, bool isWeighted) {
    double total = 0;
    for (std::size_t index = 1; index < waypoints.size(); ++index)
        total += distance(waypoints[index - 1].at, waypoints[index].at) * (isWeighted ? waypoints[index].weight : 1);
    return total;
}

/// About how much longer a disc's path is for going round the same corners.
double allowanceFor(std::span<const Waypoint> waypoints, double radius) {
    double turning = 0.2;
    for (std::size_t index = 1; index + 1 < waypoints.size(); ++index)
        turning += 1.2 * distance(normalized(waypoints[index].at - waypoints[index - 1].at),
                                  normalized(waypoints[index + 1].at - waypoints[index].at));
    return radius * turning;
}

} // namespace

Rounding::Verdict Rounding::round(Party& party, SurfaceIndex surface, Spot from, Spot to,
                                  std::span<const Waypoint> waypoints, std::vector<Vec2>& points) {
    party_ = &party;
    surface_ = surface;
    points.clear();
    std::ranges::transform(waypoints, std::back_inserter(points), &Waypoint::at);
    if (party.radius() == 0) {
        kinks_.drop(party, surface, from, to, points);
        return Verdict::Close;
    }
    const NavMesh& mesh = party.mesh(surface);
    if (trail_.followPath(mesh, from.triangle, points, to.triangle))
        trail_.listSpots(points, spots_);
    else
        spots_.assign(points.size(), {});
    points.assign(1, from.at);
    Spot at = from;
    double excess = 0;
    for (std::size_t first = 0, last = 1; last < waypoints.size(); ++last) {
        const Spot next = last + 1 == waypoints.size()               ? to
                          : fits(mesh, spots_[last], party.radius()) ? spots_[last]
                                                                     : Spot{};
        const std::span stretch = waypoints.subspan(first, last + 1 - first);
        const std::size_t kept = points.size();
        if (!next || !(stretch.size() == 2 ? join(at, next, points)
                                           : joinPast(at, next, stretch, std::span(spots_).subspan(first), points))) {
            if (last + 1 == waypoints.size())
                return Verdict::Blocked;
            continue;
        }
        if (points.size() > kept + 1)
            excess += std::max(0.0, polylineLength(std::span(points).subspan(kept - 1)) - lengthOf(stretch, false) -
                                        allowanceFor(stretch, party.radius()));
        else if (stretch.size() > 2)
            excess += std::max(0.0, lengthOf(stretch, false) - distance(at.at, next.at) - party.radius());
        at = next;
        first = last;
    }
    kinks_.drop(party, surface, from, to, points);
    return excess > 0.01 * lengthOf(waypoints, false) ? Verdict::Detour : Verdict::Close;
}

bool Rounding::join(Spot from, Spot to, std::vector<Vec2>& points) {
    return router_.route(party_->meshToSearch(surface_), from, to, party_->radius(), {}, party_->meter, points).found;
}

/// For a stretch whose inner corners are too near walls. The shortest way may pass those on the wrong side.
bool Rounding::joinPast(Spot from, Spot to, std::span<const Waypoint> stretch, std::span<const Spot> spots,
                        std::vector<Vec2>& points) {
    direct_.assign(1, from.at);
    if (!join(from, to, direct_))
        return false;
    const CostField field(party_->ground(surface_), party_->tariff());
    const double cost = party_->hasTolls(surface_) ? infinity : field.costOf(from, direct_, to, trail_);
    const double stretching = std::clamp(polylineLength(direct_) / lengthOf(stretch, false), 1.0, 1.1);
    const std::vector<Vec2>* best = &direct_;
    if (cost > 1.005 * stretching * lengthOf(stretch, true)) {
        guided_.assign(1, from.at);
        Spot at = from;
        for (std::size_t index = 1; index + 1 < stretch.size(); ++index)
            if (const Spot next = standNear(stretch[index - 1].at, spots[index], stretch[index + 1].at);
                next && join(at, next, guided_))
                at = next;
        if (join(at, to, guided_) && field.costOf(from, guided_, to, trail_) < cost)
            best = &guided_;
    }
    points.insert(points.end(), best->begin() + 1, best->end());
    return true;
}

/// On the outside of the turn if the corner is a wall's, which is on the arc that the disc follows round it.
Spot Rounding::standNear(Vec2 before, Spot corner, Vec2 after) {
    if (!corner)
        return {};
    const NavMesh& mesh = party_->mesh(surface_);
    const double radius = party_->radius();
    if (nearestWall(mesh, corner, radius).distance <= 100 * mesh.tolerance) {
        const Vec2 outward = normalized(normalized(corner.at - before) + normalized(corner.at - after));
        if (const Spot stand = trail_.walk(mesh, corner, corner.at + outward * radius); fits(mesh, stand, radius))
            return stand;
    }
    return party_->fitNear(party_->locationOf({surface_, corner}), 2 * radius).spot;
}

} // namespace waywright::detail
