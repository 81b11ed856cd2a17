#include "weighted/radius_fitter.h"

#include <waywright/navmesh/clearance.h>

namespace waywright::detail {
namespace {

/// Whether the path bends at this inner point.
bool isBend(std::span<const Waypoint> waypoints, std::size_t index, Vec2 before, double tolerance) {
    return squaredDistance(Segment{before, waypoints[index + 1].at}, waypoints[index].at) > tolerance * tolerance / 256;
}

/// Whether the path would be straight but for a slight bend at a corner of a terrain, which no crossing can slide past.
/// The search may settle for such a path, but people notice the kink.
bool isNearlyStraight(std::span<const Waypoint> waypoints) {
    constexpr double maxStretch = 1.01;
    double length = 0;
    bool isPinned = false;
    for (std::size_t index = 1; index < waypoints.size(); ++index) {
        const Waypoint& point = waypoints[index];
        length += distance(waypoints[index - 1].at, point.at);
        isPinned = isPinned || (index + 1 < waypoints.size() && !point.isOnWall &&
                                (!point.canSlide() || point.at == point.border.a || point.at == point.border.b));
    }
    return isPinned && length < maxStretch * distance(waypoints.front().at, waypoints.back().at);
}

} // namespace

Task<double> RadiusFitter::fit(QueryContext& context, const Job& job, std::vector<Vec2>& points) {
    context_ = &context;
    job_ = job;
    mesh_ = &context.mesh(job.surface);
    if (job.isEroded && context.radius() > 0 && isClear(job.waypoints))
        co_return copy(job.waypoints, points);
    relaxed_.assign(job.waypoints.begin(), job.waypoints.end());
    const bool hasMoved = relaxer_.relax(relaxed_);
    if (isNearlyStraight(relaxed_) && !CostField(context.baked(job.surface), context.areaCosts()).isUniform()) {
        const std::array ends{relaxed_.front(), relaxed_.back()};
        const double straight = co_await join(ends, points);
        if (straight <= job.estimate)
            co_return straight;
    }
    double cost = co_await join(relaxed_, points);
    const auto keepTrialIfCheaper = [&](double other) {
        if (other < cost) {
            cost = other;
            points = trial_;
        }
    };
    const double enough = (1 + toleratedExcessFor(job.isEroded)) * job.estimate;
    if (cost > enough && context.radius() > 0 && !job.isBare) {
        addGuides(relaxed_);
        keepTrialIfCheaper(co_await join(guided_, trial_));
    }
    if (cost > enough && hasMoved)
        keepTrialIfCheaper(co_await join(job.waypoints, trial_));
    co_return cost;
}

/// Lists the waypoints in `guided_`, with one more just before and after each at which the disc does not fit. The disc
/// then stays on a road right up to the wall that it must go around.
void RadiusFitter::addGuides(std::span<const Waypoint> waypoints) {
    constexpr double guideRadii = 2;
    const double radius = context_->radius();
    locate(waypoints);
    guided_.assign(1, waypoints.front());
    for (std::size_t index = 1; index < waypoints.size(); ++index) {
        const Segment line{waypoints[index - 1].at, waypoints[index].at};
        const double share = guideRadii * radius / distance(line.a, line.b);
        if (share < 0.5 && index > 1 && !fits(*mesh_, meshPoints_[index - 1], radius))
            guided_.push_back({.at = line.at(share), .isGuide = true});
        if (share < 0.5 && index + 1 < waypoints.size() && !fits(*mesh_, meshPoints_[index], radius))
            guided_.push_back({.at = line.at(1 - share), .isGuide = true});
        guided_.push_back(waypoints[index]);
    }
}

void RadiusFitter::locate(std::span<const Waypoint> waypoints) {
    meshPoints_.assign(waypoints.size(), {});
    line_.clear();
    std::ranges::transform(waypoints, std::back_inserter(line_), &Waypoint::at);
    if (lineWalker_.followPath(*mesh_, job_.from.triangle, line_, job_.to.triangle))
        lineWalker_.listMeshPoints(line_, meshPoints_);
}

/// Erosion is exact, except for a disc of next to no size, and where a welded mesh overlaps itself.
bool RadiusFitter::isClear(std::span<const Waypoint> waypoints) {
    if (context_->radius() <= minErodedRadius * mesh_->tolerance)
        return false;
    if (!mesh_->isWelded)
        return true;
    locate(waypoints);
    const double radius = minClearanceShare * context_->radius();
    for (std::size_t index = 1; index < waypoints.size(); ++index)
        if (!fits(*mesh_, meshPoints_[index - 1], radius) ||
            castDisc(*mesh_, meshPoints_[index - 1], waypoints[index].at, radius, flood_).fraction < 1)
            return false;
    return true;
}

/// Returns where the disc can stand for a waypoint, if there is such a place close by.
MeshPoint RadiusFitter::placeOf(const Waypoint& waypoint, std::size_t index) {
    const MeshPoint given = !mesh_->isWelded ? mesh_->meshPointAt(waypoint.at, flood_)
                            : job_.isBare    ? context_->meshPointOver(job_.surface, waypoint.surface, waypoint.at)
                                             : meshPoints_[index];
    return pushedClear(*mesh_, given, context_->radius(), lineWalker_);
}

Task<double> RadiusFitter::join(std::span<const Waypoint> waypoints, std::vector<Vec2>& points) {
    const double radius = context_->radius();
    if (radius == 0)
        co_return copy(waypoints, points);
    if (mesh_->isWelded && !job_.isBare)
        locate(waypoints);
    points.assign(1, job_.from.at);
    MeshPoint at = job_.from;
    const auto goTo = [&](MeshPoint next) {
        return traStar_.route(context_->meshToSearch(job_.surface), at, next, radius, {}, context_->meter, points);
    };
    for (std::size_t index = 1; index + 1 < waypoints.size(); ++index) {
        if (waypoints[index].isOnWall ||
            (!waypoints[index].isGuide && !isBend(waypoints, index, waypoints[index - 1].at, mesh_->tolerance)))
            continue;
        if (const MeshPoint next = placeOf(waypoints[index], index)) {
            const TraStar::Outcome outcome = co_await goTo(next);
            at = outcome.found ? next : at;
        }
    }
    const TraStar::Outcome last = co_await goTo(job_.to);
    co_return last.found ? costOf(points) : infinity;
}

double RadiusFitter::copy(std::span<const Waypoint> waypoints, std::vector<Vec2>& points) {
    points.assign(1, job_.from.at);
    for (std::size_t index = 1; index < waypoints.size(); ++index)
        if (index + 1 == waypoints.size() || waypoints[index].isOnWall ||
            isBend(waypoints, index, points.back(), mesh_->tolerance))
            points.push_back(waypoints[index].at);
    return costOf(points);
}

double RadiusFitter::costOf(std::span<const Vec2> points) {
    const CostField field(context_->baked(job_.surface), context_->areaCosts());
    return field.costOf(job_.from, points, job_.to, lineWalker_) + job_.tolls->along(job_.surface, points);
}

} // namespace waywright::detail
