#pragma once

#include <cmath>

namespace waywright {

/// A point or a direction. x runs right and y runs down.
struct Vec2 {
    double x = 0;
    double y = 0;

    bool operator==(const Vec2&) const = default;
};

constexpr Vec2 operator+(Vec2 a, Vec2 b) {
    return {a.x + b.x, a.y + b.y};
}
constexpr Vec2 operator-(Vec2 a, Vec2 b) {
    return {a.x - b.x, a.y - b.y};
}
constexpr Vec2 operator-(Vec2 v) {
    return {-v.x, -v.y};
}
constexpr Vec2 operator*(Vec2 v, double factor) {
    return {v.x * factor, v.y * factor};
}
constexpr Vec2 operator*(double factor, Vec2 v) {
    return v * factor;
}
constexpr Vec2 operator/(Vec2 v, double divisor) {
    return {v.x / divisor, v.y / divisor};
}
constexpr Vec2& operator+=(Vec2& a, Vec2 b) {
    return a = a + b;
}
constexpr Vec2& operator-=(Vec2& a, Vec2 b) {
    return a = a - b;
}

constexpr double dot(Vec2 a, Vec2 b) {
    return a.x * b.x + a.y * b.y;
}
/// The 2D cross product. It is positive if b points to the right of a on screen (y down).
constexpr double cross(Vec2 a, Vec2 b) {
    return a.x * b.y - a.y * b.x;
}
/// Twice the signed area of the triangle. It is positive if c lies to the right of the line from a to b on screen.
constexpr double orient(Vec2 a, Vec2 b, Vec2 c) {
    return cross(b - a, c - a);
}
/// Rotates v by 90 degrees, clockwise on screen.
constexpr Vec2 perpendicular(Vec2 v) {
    return {-v.y, v.x};
}
constexpr Vec2 lerp(Vec2 a, Vec2 b, double t) {
    return a + (b - a) * t;
}
constexpr double squaredLength(Vec2 v) {
    return dot(v, v);
}
constexpr double squaredDistance(Vec2 a, Vec2 b) {
    return squaredLength(b - a);
}
inline double length(Vec2 v) {
    return std::sqrt(squaredLength(v));
}
inline double distance(Vec2 a, Vec2 b) {
    return length(b - a);
}

/// The unit vector along v, or zero if v is zero.
inline Vec2 normalized(Vec2 v) {
    const double size = length(v);
    return size > 0 ? v / size : Vec2{};
}

/// A point in the world. z is the height.
struct Vec3 {
    double x = 0;
    double y = 0;
    double z = 0;

    constexpr Vec2 xy() const { return {x, y}; }
    bool operator==(const Vec3&) const = default;
};

inline double distance(Vec3 a, Vec3 b) {
    return std::sqrt(squaredDistance(a.xy(), b.xy()) + (b.z - a.z) * (b.z - a.z));
}

} // namespace waywright
