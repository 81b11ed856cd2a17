#pragma once

#include "pooled.h"

#include <waywright/geometry/polygon.h>

namespace waywright::detail::mesh {

/// The places where vehicles' courses have lately crossed. A map has no marked junctions, so they are learnt from the
/// traffic. One that stopped there would block those who come later. Points are in world coordinates.
class JunctionMap {
public:
    /// Drops the places that were last marked before `since`, and all of them if the cell size changes.
    void forget(double since, double cellSize) {
        if (std::exchange(cellSize_, cellSize) != cellSize)
            markedAt_.clear();
        std::erase_if(markedAt_, [&](const auto& cell) { return cell.second < since; });
    }

    /// Marks the stretch of a course between two distances along it.
    void mark(std::span<const Vec2> course, double from, double to, double now) {
        forEachSample(course, to, [&](double along, Key cell) {
            if (along >= from)
                markedAt_[cell] = now;
        });
    }

    /// Appends the marked stretches of a course that begin within `limit`, as distances along it.
    void findStretches(std::span<const Vec2> course, double limit,
                       PooledVector<std::pair<double, double>>& stretches) const {
        if (markedAt_.empty())
            return;
        double last = -infinity;
        forEachSample(course, limit, [&](double along, Key cell) {
            if (!markedAt_.contains(cell))
                return;
            if (along > last + 2 * cellSize_)
                stretches.emplace_back(along, along);
            last = stretches.back().second = along;
        });
    }

    template <class Archive>
    void transferWith(Archive& archive) {
        archive(cellSize_, markedAt_);
        archive.require(cellSize_ > 0, "the junctions' cells have no size");
    }

    std::size_t bytes() const { return markedAt_.size() * 64; }

private:
    using Key = std::pair<double, double>;

    template <class Visit>
    void forEachSample(std::span<const Vec2> course, double limit, Visit visit) const {
        double along = 0;
        for (std::size_t index = 1; index < course.size() && along <= limit; ++index) {
            const double run = distance(course[index - 1], course[index]);
            const int samples = static_cast<int>(std::min(3 * run / cellSize_, 100.0)) + 1;
            for (int sample = 0; sample < samples && along + run * sample / samples <= limit; ++sample) {
                const Vec2 point = lerp(course[index - 1], course[index], 1.0 * sample / samples) / cellSize_;
                visit(along + run * sample / samples, Key{std::floor(point.x), std::floor(point.y)});
            }
            along += run;
        }
    }

    double cellSize_ = 1;
    PooledMap<Key, double> markedAt_;
};

} // namespace waywright::detail::mesh
