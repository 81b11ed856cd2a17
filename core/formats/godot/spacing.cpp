#include "godot/spacing.h"

#include <waywright/geometry/box_index.h>

namespace waywright::exports {
namespace {

/// The candidate positions for a point that is too near another, the nearest first.
std::vector<Point> placesFor(const Point& point, const Point& other, float step, bool hasHeights) {
    std::vector<Point> places;
    const int rings = hasHeights ? 12 : 3;
    for (int x = -rings; x <= rings; ++x)
        for (int z = hasHeights ? 0 : -rings; z <= (hasHeights ? 0 : rings); ++z) {
            Point& place = places.emplace_back(point);
            const std::size_t axis = hasHeights ? 1 : 0;
            if (x != 0)
                place[axis] = other[axis] + static_cast<float>(x) * step;
            if (z != 0)
                place[2] = other[2] + static_cast<float>(z) * step;
        }
    std::ranges::stable_sort(places, {}, [&](const Point& place) { return distance(fromYUp(place), fromYUp(point)); });
    return places;
}

} // namespace

void separateVertices(std::span<Point> points, float cell, bool hasHeights, const ProgressRange& progress) {
    const float gap = 1.02F * cell;
    const auto boxAt = [](const Point& point) { return Box{fromYUp(point).xy(), fromYUp(point).xy()}; };
    Box bounds;
    for (const Point& point : points)
        bounds.add(boxAt(point));
    detail::BoxIndex placed(bounds, points.size() / 2);
    // A point moves away from the lowest-ranked of those too near it: by their cells in a coarse grid, then the latest.
    const auto rank = [&](const Point* point) {
        return std::tuple(std::round((*point)[0] / (4.0 * gap)), std::round((*point)[2] / (4.0 * gap)),
                          points.data() - point);
    };
    const auto findTooNear = [&](const Point& point) {
        const Point* found = nullptr;
        placed.forEachIn(boxAt(point).grown(2.0 * gap), [&](std::uint32_t other) {
            if (std::ranges::equal(point, points[other], [&](float a, float b) { return std::abs(a - b) < gap; }) &&
                (!found || rank(&points[other]) < rank(found)))
                found = &points[other];
        });
        return found;
    };
    for (std::uint32_t index = 0; index < points.size(); ++index) {
        progress.step(index, points.size());
        if (const Point* const other = findTooNear(points[index])) {
            const std::vector<Point> places = placesFor(points[index], *other, 1.06F * cell, hasHeights);
            const auto free = std::ranges::find_if(places, [&](const Point& place) { return !findTooNear(place); });
            // At too small a scale there is no room. Verification then reports what is lost.
            if (free == places.end())
                continue;
            points[index] = *free;
        }
        placed.set(index, boxAt(points[index]));
    }
}

} // namespace waywright::exports
