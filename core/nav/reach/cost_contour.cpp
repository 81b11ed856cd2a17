#include "reach/cost_contour.h"

namespace waywright::detail {
namespace {

/// The error allowed in interpolating costs over an area, as a share of the greatest cost.
constexpr double contourError = 0.003;
constexpr int maxContourSplits = 40;

} // namespace

void appendHalf(std::vector<Vec2>& corners, std::size_t first, double sign) {
    const std::size_t end = corners.size();
    const Box box = Box::around(std::span(corners).subspan(first));
    const auto axis = box.size().x > box.size().y ? &Vec2::x : &Vec2::y;
    for (std::size_t index = first; index < end; ++index) {
        const Segment side{corners[index], corners[index + 1 < end ? index + 1 : first]};
        const double a = sign * (side.a.*axis - box.centre().*axis);
        const double b = sign * (side.b.*axis - box.centre().*axis);
        if (a >= 0)
            corners.push_back(side.a);
        if (a * b < 0)
            corners.push_back(side.at(a / (a - b)));
    }
}

double CostContour::costAt(Vec2 point) const {
    return front_->costAt(visits_, point);
}

std::span<const CostContour::Area> CostContour::areasWithin(Wavefront& front, double maxCost) {
    front_ = &front;
    maxCost_ = maxCost;
    areas_.clear();
    front.sortVisits();
    for (std::size_t done = 0; done < front.visits().size(); done += visits_.size()) {
        const ConvexCells::Cell& cell = front.cells().cell(front.visits()[done].cell);
        visits_ = front.visitsTo(front.visits()[done].cell);
        triangle_ = cell.triangle;
        corners_.clear();
        std::ranges::transform(front.cells().cornersOf(cell), std::back_inserter(corners_), &ConvexCells::Corner::at);
        cover(0, maxContourSplits);
    }
    return areas_;
}

/// Covers the polygon that runs from `first` to the end of `corners_`.
void CostContour::cover(std::size_t first, int splitsLeft) {
    const std::size_t end = corners_.size();
    const std::span<const Vec2> corners = std::span(corners_).subspan(first);
    if (corners.size() < 3)
        return;
    const double diameter = length(Box::around(corners).size());
    bool isInside = false;
    bool isOutside = true;
    for (const Wavefront::Visit& visit : visits_) {
        const double highest = front_->highestCostIn(visit.wave, corners);
        isInside = isInside || highest <= maxCost_;
        isOutside = isOutside && highest - visit.wave.weight * diameter > maxCost_;
    }
    if (isOutside)
        return;
    costs_.clear();
    std::ranges::transform(corners, std::back_inserter(costs_), [&](Vec2 corner) { return costAt(corner); });
    if (isInside || splitsLeft == 0 || diameter <= weldSnap || isNearlyLinear(corners))
        return addPartWithin(corners);

    for (const double sign : {1, -1}) {
        appendHalf(corners_, first, sign);
        cover(end, splitsLeft - 1);
        corners_.resize(end);
    }
}

/// Also requires the greatest cost to be crossed at most twice, so that the part within it is convex.
bool CostContour::isNearlyLinear(std::span<const Vec2> corners) const {
    const auto isNear = [&](Vec2 point, double cost) {
        return std::abs(costAt(point) - cost) <= contourError * maxCost_;
    };
    Vec2 centre;
    double mean = 0;
    int crossings = 0;
    for (std::size_t index = 0; index < corners.size(); ++index) {
        const std::size_t next = (index + 1) % corners.size();
        if (!isNear(lerp(corners[index], corners[next], 0.5), (costs_[index] + costs_[next]) / 2))
            return false;
        centre += corners[index] / static_cast<double>(corners.size());
        mean += costs_[index] / static_cast<double>(corners.size());
        crossings += (costs_[index] <= maxCost_) != (costs_[next] <= maxCost_) ? 1 : 0;
    }
    return crossings <= 2 && isNear(centre, mean);
}

void CostContour::addPartWithin(std::span<const Vec2> corners) {
    if (std::ranges::none_of(costs_, [&](double cost) { return cost < maxCost_; }))
        return;
    Area& area = areas_.grow();
    area.triangle = triangle_;
    area.visits = visits_;
    area.corners.clear();
    area.costs.clear();
    for (std::size_t index = 0; index < corners.size(); ++index) {
        const std::size_t next = (index + 1) % corners.size();
        const double here = maxCost_ - costs_[index];
        const double there = maxCost_ - costs_[next];
        if (here >= 0) {
            area.corners.push_back(corners[index]);
            area.costs.push_back(costs_[index]);
        }
        if (here * there < 0) {
            area.corners.push_back(lerp(corners[index], corners[next], here / (here - there)));
            area.costs.push_back(maxCost_);
        }
    }
}

} // namespace waywright::detail
