#pragma once

// The standard library's versions of these functions differ in their last bits between platforms. These use only
// operations that IEEE 754 rounds exactly. Angles are in radians.

namespace waywright::detail {

/// Accurate to about one unit in the last place, for angles of up to a million.
double sine(double angle);
double cosine(double angle);
double tangent(double angle);
/// The angle of (x, y), from -pi to pi, like std::atan2.
double arcTangent(double y, double x);

/// Like std::lerp. It is exact at both ends.
constexpr double interpolate(double from, double to, double fraction) {
    return fraction == 1 ? to : from + (to - from) * fraction;
}

} // namespace waywright::detail
