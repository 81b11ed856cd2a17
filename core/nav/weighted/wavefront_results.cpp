// Reads costs and paths from a Wavefront that has spread.

#include "weighted/wavefront.h"

namespace waywright::detail {

double Wavefront::costAt(std::span<const Visit> visits, Vec2 point) const {
    double least = infinity;
    for (const Visit& visit : visits)
        least = std::min(least, costAt(visit.wave, point));
    return least;
}

double Wavefront::highestCostIn(const Wave& wave, std::span<const Vec2> corners) const {
    double highest = 0;
    for (const Vec2 corner : corners)
        highest = std::max(highest, costAt(wave, corner));
    return highest;
}

std::uint32_t Wavefront::trace(const Arrival& arrival, Vec2 end, std::vector<Waypoint>& waypoints) const {
    const double least = 100 * mesh_->tolerance;
    waypoints.assign(1, {end});
    const auto stepBack = [&](const Waypoint& to, double weight) {
        if (squaredDistance(waypoints.back().at, to.at) <= least * least) {
            waypoints.back().border = {};
            return;
        }
        waypoints.back().weight = weight;
        waypoints.push_back(to);
    };
    std::uint32_t bend = arrival.bend;
    for (const Source* source = &sources_[arrival.source];; source = &sources_[source->previous]) {
        for (; tree_[bend].parent != bend; bend = tree_[bend].parent)
            stepBack({tree_[bend].at, tree_[bend].radius > 0}, source->weight);
        const Segment& opening = source->window.opening;
        const Vec2 image = source->window.image;
        const std::optional<Vec2>& slidesFrom = source->window.slidesFrom;
        const Vec2 ray = waypoints.back().at - image;
        const double across = cross(ray, opening.b - opening.a);
        const bool isAslant = across * across > 1e-18 * squaredLength(ray) * squaredDistance(opening.a, opening.b);
        const double fraction = isAslant ? cross(ray, image - opening.a) / across : nearestFraction(opening, image);
        const Segment border{tree_[source->before.left].at, tree_[source->before.right].at};
        stepBack({fraction >= 1 ? opening.b : opening.at(std::max(fraction, 0.0)), false, border}, source->weight);
        if (source->previous == none) {
            if (waypoints.size() == 1)
                waypoints.emplace_back();
            waypoints.back() = {image};
            std::ranges::reverse(waypoints);
            return source->origin;
        }
        if (slidesFrom)
            stepBack({*slidesFrom, false, border}, source->slideWeight);
        bend = tree_.lastBendToward(source->before, waypoints.back().at);
    }
}

} // namespace waywright::detail
