#include "weighted/crossing_relaxer.h"

namespace waywright::detail {
namespace {

constexpr int maxNewtonRounds = 6;
constexpr int maxStepHalvings = 4;
/// A step that saves less than this share of the cost ends the relaxation.
constexpr double minRelaxedShare = 1e-7;

} // namespace

bool CrossingRelaxer::relax(std::span<Waypoint> waypoints) {
    bool hasMoved = false;
    // The runs between fixed points do not affect each other.
    for (std::size_t first = 0, last = 1; last < waypoints.size(); ++last) {
        if (waypoints[last].canSlide())
            continue;
        for (int round = 0; last > first + 1 && round < maxNewtonRounds; ++round) {
            if (!improve(waypoints.subspan(first, last + 1 - first)))
                break;
            hasMoved = true;
        }
        first = last;
    }
    return hasMoved;
}

void CrossingRelaxer::solve(std::span<const Waypoint> run) {
    rows_.assign(run.size(), {});
    for (std::size_t index = 1; index + 1 < run.size(); ++index) {
        const Segment& border = run[index].border;
        Row& row = rows_[index];
        row.width = distance(border.a, border.b);
        row.along = (border.b - border.a) / row.width;
        row.offset = dot(run[index].at - border.a, row.along);
    }
    for (std::size_t index = 1; index < run.size(); ++index) {
        Row& from = rows_[index - 1];
        Row& to = rows_[index];
        const double length = distance(run[index - 1].at, run[index].at) + 1e-12;
        const Vec2 heading = (run[index].at - run[index - 1].at) / length;
        const double stiffness = run[index].weight / length;
        from.gradient -= run[index].weight * dot(heading, from.along);
        to.gradient += run[index].weight * dot(heading, to.along);
        // The small constant keeps the system regular where a path runs along its border.
        from.diagonal += stiffness * (cross(heading, from.along) * cross(heading, from.along) + 1e-6);
        to.diagonal += stiffness * (cross(heading, to.along) * cross(heading, to.along) + 1e-6);
        from.coupling = -stiffness * cross(heading, from.along) * cross(heading, to.along);
    }
    // The Thomas algorithm. A crossing that is pressed against an end of its border stays there.
    for (std::size_t index = 1; index + 1 < run.size(); ++index) {
        Row& before = rows_[index - 1];
        Row& row = rows_[index];
        if (row.gradient > 0 ? row.offset <= 1e-9 * row.width : row.offset >= (1 - 1e-9) * row.width)
            row.gradient = row.coupling = before.coupling = 0;
        const double factor = before.coupling / before.diagonal;
        row.diagonal -= factor * before.coupling;
        row.step = -row.gradient - factor * before.step;
    }
    for (std::size_t index = run.size() - 2; index > 0; --index)
        rows_[index].step = (rows_[index].step - rows_[index].coupling * rows_[index + 1].step) / rows_[index].diagonal;
}

bool CrossingRelaxer::improve(std::span<Waypoint> run) {
    solve(run);
    const auto pointAt = [&](std::size_t index, double share) {
        const Row& row = rows_[index];
        const double offset = row.offset + share * row.step;
        if (share * row.step == 0)
            return run[index].at;
        return offset >= row.width ? run[index].border.b : run[index].border.a + row.along * std::max(offset, 0.0);
    };
    const auto costAt = [&](double share) {
        double cost = 0;
        for (std::size_t index = 1; index < run.size(); ++index)
            cost += run[index].weight * distance(pointAt(index - 1, share), pointAt(index, share));
        return cost;
    };
    const double wanted = (1 - minRelaxedShare) * costAt(0);
    double promised = 0;
    for (const Row& row : rows_)
        promised -= row.gradient * row.step / 2;
    double share = 1;
    for (int halvings = 0; promised > minRelaxedShare * wanted && halvings <= maxStepHalvings; ++halvings, share /= 2)
        if (costAt(share) < wanted) {
            for (std::size_t index = 1; index + 1 < run.size(); ++index)
                run[index].at = pointAt(index, share);
            return true;
        }
    return false;
}

} // namespace waywright::detail
