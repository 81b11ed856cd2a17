#pragma once

#include <waywright/geometry/vec2.h>

#include <algorithm>
#include <limits>
#include <span>

namespace waywright {

inline constexpr double infinity = std::numeric_limits<double>::infinity();

/// An axis-aligned bounding box that includes its border. The default box is empty.
struct Box {
    Vec2 min{infinity, infinity};
    Vec2 max{-infinity, -infinity};

    static Box around(Vec2 a, Vec2 b) {
        return {{std::min(a.x, b.x), std::min(a.y, b.y)}, {std::max(a.x, b.x), std::max(a.y, b.y)}};
    }
    static Box around(std::span<const Vec2> points) {
        Box box;
        for (const Vec2 point : points)
            box.add(point);
        return box;
    }

    bool empty() const { return min.x > max.x || min.y > max.y; }
    Vec2 size() const { return max - min; }
    Vec2 centre() const { return (min + max) * 0.5; }
    Box grown(double margin) const { return {min - Vec2{margin, margin}, max + Vec2{margin, margin}}; }
    Vec2 clamp(Vec2 p) const { return {std::clamp(p.x, min.x, max.x), std::clamp(p.y, min.y, max.y)}; }
    bool contains(Vec2 p) const { return p.x >= min.x && p.x <= max.x && p.y >= min.y && p.y <= max.y; }
    bool overlaps(const Box& other) const {
        return min.x <= other.max.x && other.min.x <= max.x && min.y <= other.max.y && other.min.y <= max.y;
    }

    void add(Vec2 p) { add(Box{p, p}); }
    void add(const Box& other) {
        min = {std::min(min.x, other.min.x), std::min(min.y, other.min.y)};
        max = {std::max(max.x, other.max.x), std::max(max.y, other.max.y)};
    }

    bool operator==(const Box&) const = default;
};

} // namespace waywright
