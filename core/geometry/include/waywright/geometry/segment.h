#pragma once

#include <waywright/geometry/box.h>

#include <optional>
#include <utility>

namespace waywright {

struct Segment {
    Vec2 a;
    Vec2 b;

    Vec2 at(double fraction) const { return lerp(a, b, fraction); }
    bool operator==(const Segment&) const = default;
};

/// Returns the parameter, from 0 to 1, of the segment's point nearest to p.
inline double nearestFraction(const Segment& segment, Vec2 p) {
    const Vec2 along = segment.b - segment.a;
    const double projected = dot(p - segment.a, along);
    if (projected <= 0)
        return 0;
    const double size = squaredLength(along);
    return projected >= size ? 1 : projected / size;
}

inline Vec2 nearestPoint(const Segment& segment, Vec2 p) {
    return segment.at(nearestFraction(segment, p));
}
inline double squaredDistance(const Segment& segment, Vec2 p) {
    return squaredDistance(nearestPoint(segment, p), p);
}
inline double distance(const Segment& segment, Vec2 p) {
    return std::sqrt(squaredDistance(segment, p));
}
double squaredDistance(const Segment& first, const Segment& second);

/// Returns the parameter on `first` at which the segments properly cross. Segments that only touch give nothing.
std::optional<double> crossing(const Segment& first, const Segment& second);

/// Returns the range of parameters in which the segment lies inside the box, by the slab method.
std::optional<std::pair<double, double>> clip(const Segment& segment, const Box& box);

} // namespace waywright
