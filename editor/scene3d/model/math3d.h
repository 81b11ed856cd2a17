#pragma once

#include <waywright/geometry/transform.h>

#include <QVector3D>

#include <array>
#include <numbers>

namespace waywright::editor {

constexpr Vec3 operator+(Vec3 a, Vec3 b) {
    return {a.x + b.x, a.y + b.y, a.z + b.z};
}
constexpr Vec3 operator-(Vec3 a, Vec3 b) {
    return {a.x - b.x, a.y - b.y, a.z - b.z};
}
constexpr Vec3 operator*(Vec3 v, double factor) {
    return {v.x * factor, v.y * factor, v.z * factor};
}
constexpr double dot(Vec3 a, Vec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}
constexpr Vec3 cross(Vec3 a, Vec3 b) {
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}
constexpr Vec3 lerp(Vec3 a, Vec3 b, double t) {
    return a + (b - a) * t;
}
/// The unit vector along v, or zero if v is zero.
inline Vec3 normalized(Vec3 v) {
    const double size = std::sqrt(dot(v, v));
    return size > 0 ? v * (1 / size) : Vec3{};
}
constexpr Vec3 withHeight(Vec2 point, double z) {
    return {point.x, point.y, z};
}

// The scene is modelled in doubles, for picking on large maps. QVector3D, which holds floats, is for the GPU.
inline QVector3D toQVector(Vec3 v) {
    return {static_cast<float>(v.x), static_cast<float>(v.y), static_cast<float>(v.z)};
}
inline Vec3 toVec3(QVector3D v) {
    return {v.x(), v.y(), v.z()};
}

inline constexpr Vec3 upAxis{0, 0, 1};
inline constexpr double radiansPerDegree = std::numbers::pi / 180;

inline Vec2 directionOf(double degrees) {
    return {std::cos(degrees * radiansPerDegree), std::sin(degrees * radiansPerDegree)};
}

/// Intersects two boxes. The result may be empty.
inline Box overlapOf(const Box& a, const Box& b) {
    return {{std::max(a.min.x, b.min.x), std::max(a.min.y, b.min.y)},
            {std::min(a.max.x, b.max.x), std::min(a.max.y, b.max.y)}};
}

struct Ray {
    Vec3 origin;
    Vec3 direction; ///< A unit vector.

    Vec3 at(double along) const { return origin + direction * along; }
    /// Intersects the horizontal plane at height `z`. If it is not hit within `limit`, projects that point onto it.
    Vec3 atHeight(double z, double limit) const {
        const double along = direction.z == 0 ? -1 : (z - origin.z) / direction.z;
        return withHeight(at(along < 0 ? limit : std::min(along, limit)).xy(), z);
    }
};

/// An axis-aligned 3D box, as a 2D box with a range of heights.
struct BoundingVolume {
    Box box;
    double low = infinity;
    double high = -infinity;

    void add(const BoundingVolume& other) {
        box.add(other.box);
        low = std::min(low, other.low);
        high = std::max(high, other.high);
    }
    Vec3 centre() const { return withHeight(box.centre(), (low + high) / 2); }
    Vec3 clamp(Vec3 point) const { return withHeight(box.clamp(point.xy()), std::clamp(point.z, low, high)); }
    std::array<Vec3, 8> corners() const {
        std::array<Vec3, 8> all;
        for (unsigned index = 0; index < all.size(); ++index)
            all[index] = {index & 1U ? box.max.x : box.min.x, index & 2U ? box.max.y : box.min.y,
                          index & 4U ? high : low};
        return all;
    }
    BoundingVolume moved(const Transform& by) const {
        return {Box::around(by.apply(cornersOf(box))), low + by.elevation(), high + by.elevation()};
    }
};

} // namespace waywright::editor
