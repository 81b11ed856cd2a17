#include "godot/spacing.h"

#include <waywright/navmesh/tri_mesh.h>

#include <bit>

namespace waywright::exports {
namespace {

/// The points that have their places, hashed by where they are in plan.
class SpacedPoints {
public:
    SpacedPoints(std::span<const Point> points, float gap)
        : points_(points), gap_(gap), heads_(std::bit_ceil(2 * points.size()), detail::none), nexts_(points.size()) {}

    /// One that is too near, or null.
    const Point* crowding(const Point& point) const {
        for (std::int64_t x = binOf(point[0] - gap_); x <= binOf(point[0] + gap_); ++x)
            for (std::int64_t z = binOf(point[2] - gap_); z <= binOf(point[2] + gap_); ++z)
                for (std::uint32_t index = heads_[slotOf(x, z)]; index != detail::none; index = nexts_[index])
                    if (std::ranges::equal(point, points_[index],
                                           [&](float a, float b) { return std::abs(a - b) < gap_; }))
                        return &points_[index];
        return nullptr;
    }

    void add(std::uint32_t index) {
        nexts_[index] = std::exchange(heads_[slotOf(binOf(points_[index][0]), binOf(points_[index][2]))], index);
    }

private:
    std::int64_t binOf(float coordinate) const {
        return std::llround(std::clamp(coordinate / (4.0 * gap_), -1e15, 1e15));
    }
    std::size_t slotOf(std::uint64_t x, std::uint64_t z) const {
        return ((x * 0x9e3779b97f4a7c15U + z) * 0xbf58476d1ce4e5b9U >> 32U) & (heads_.size() - 1);
    }

    std::span<const Point> points_;
    float gap_;
    std::vector<std::uint32_t> heads_;
    std::vector<std::uint32_t> nexts_;
};

/// The places to try for a point that is too near another, the best first.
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

void spaceOut(std::span<Point> points, float cell, bool hasHeights, const Pace& pace) {
    SpacedPoints placed(points, 1.02F * cell);
    for (std::uint32_t index = 0; index < points.size(); ++index) {
        pace.step(index, points.size());
        if (const Point* const other = placed.crowding(points[index])) {
            const std::vector<Point> places = placesFor(points[index], *other, 1.06F * cell, hasHeights);
            const auto free = std::ranges::find_if(places, [&](const Point& place) { return !placed.crowding(place); });
            // At too small a scale there is no room, and the proof tells what that loses.
            if (free == places.end())
                continue;
            points[index] = *free;
        }
        placed.add(index);
    }
}

} // namespace waywright::exports
