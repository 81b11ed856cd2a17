#include <waywright/geometry/portable_math.h>

#include <gtest/gtest.h>

#include <cmath>
#include <limits>
#include <random>

namespace waywright::detail {
namespace {

double ulpsBetween(double ours, double libm) {
    return std::abs(ours - libm) / (std::nextafter(std::abs(libm), 1e308) - std::abs(libm));
}

TEST(PortableMath, AgreesWithLibm) {
    std::mt19937_64 engine(1);
    std::uniform_real_distribution<double> unit(-1, 1);
    for (const double scale : {1e-9, 1.0, 7.0, 1e3, 1e6})
        for (int trial = 0; trial < 20'000; ++trial) {
            const double angle = scale * unit(engine);
            const double across = unit(engine);
            ASSERT_LE(ulpsBetween(sine(angle), std::sin(angle)), 2) << angle;
            ASSERT_LE(ulpsBetween(cosine(angle), std::cos(angle)), 2) << angle;
            ASSERT_LE(ulpsBetween(tangent(angle), std::tan(angle)), 4) << angle;
            ASSERT_LE(ulpsBetween(arcTangent(angle, across), std::atan2(angle, across)), 2) << angle << ' ' << across;
        }
}

TEST(PortableMath, IsExactOnTheAxesAndSurvivesAnyInput) {
    constexpr double endless = std::numeric_limits<double>::infinity();
    EXPECT_EQ(sine(0), 0);
    EXPECT_EQ(cosine(0), 1);
    for (const double y : {-endless, -2.0, -0.0, 0.0, 2.0, endless})
        for (const double x : {-endless, -2.0, -0.0, 0.0, 2.0, endless})
            EXPECT_EQ(arcTangent(y, x), std::atan2(y, x)) << y << ' ' << x;
    EXPECT_LE(std::abs(sine(1e300)), 1);
    EXPECT_TRUE(std::isnan(cosine(endless)));
    EXPECT_TRUE(std::isnan(arcTangent(std::nan(""), 1)));
    EXPECT_EQ(interpolate(0.7, 0.1, 1), 0.1);
}

} // namespace
} // namespace waywright::detail
