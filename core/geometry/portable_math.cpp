#include <waywright/geometry/portable_math.h>

#include <cmath>
#include <numbers>

namespace waywright::detail {
namespace {

constexpr double halfTurn = std::numbers::pi;

/// The Taylor series of sin(x) / x if `order` is 1, or of cos(x) if it is 0, less its leading 1. For |x| <= pi / 4.
template <int order>
double taylorTail(double x) {
    double sum = 0;
    for (int power = 16 + order; power > 1; power -= 2)
        sum = (1 + sum) * (x * x) * (-1.0 / (power * (power - 1)));
    return sum;
}

/// Returns sin(angle + quarters * pi / 2).
double shiftedSine(double angle, unsigned quarters) {
    if (!(std::abs(angle) <= 1e6))
        angle = std::fmod(angle, 2 * halfTurn);
    if (std::isnan(angle))
        return angle;
    // Cody and Waite's reduction: the first two parts of pi / 2 are so short that their multiples are exact.
    const double whole = std::floor(angle * (2 / halfTurn) + 0.5);
    const double rest = angle - whole * 0x1.921fb544p0 - whole * 0x1.0b4611a6p-34 - whole * 0x1.3198a2e037073p-69;
    quarters += static_cast<unsigned>(static_cast<int>(whole));
    const double value = quarters % 2 == 0 ? rest + rest * taylorTail<1>(rest) : 1 + taylorTail<0>(rest);
    return quarters % 4 < 2 ? value : -value;
}

/// For a slope from 0 to 1.
double angleOfSlope(double slope) {
    const bool isSteep = slope > 0.5;
    const double x = isSteep ? (slope - 1) / (slope + 1) : slope;
    double sum = 0;
    for (int power = 51; power > 1; power -= 2)
        sum = -(x * x) * (1.0 / power + sum);
    return (isSteep ? halfTurn / 4 : 0) + (x + x * sum);
}

} // namespace

double sine(double angle) {
    return shiftedSine(angle, 0);
}

double cosine(double angle) {
    return shiftedSine(angle, 1);
}

double tangent(double angle) {
    return sine(angle) / cosine(angle);
}

double arcTangent(double y, double x) {
    const double across = std::abs(x);
    const double up = std::abs(y);
    double angle = up == 0 ? 0 : halfTurn / 4;
    if (up != across)
        angle = up < across ? angleOfSlope(up / across) : halfTurn / 2 - angleOfSlope(across / up);
    return std::copysign(std::signbit(x) ? halfTurn - angle : angle, y);
}

} // namespace waywright::detail
