#include "density_field.h"

#include <waywright/base/random.h>

#include <gmock/gmock.h>

namespace waywright::detail {
namespace {

TEST(DensityField, MatchesItsFormulaAndLeavesNoResidue) {
    Random random(4);
    for (const double r : {0.4, 1.0, 2.5, 3.0, 40.0}) {
        DensityField field(13, 9, r);
        std::vector<Vec2> obstacles(30);
        for (Vec2& obstacle : obstacles)
            field.add(obstacle = {random.between(-4, 17), random.between(-4, 13)});
        for (int y = 0; y < 9; ++y)
            for (int x = 0; x < 13; ++x) {
                double expected = 0;
                for (const Vec2 obstacle : obstacles)
                    expected += std::max(0.0, (r - std::hypot(x + 0.5 - obstacle.x, y + 0.5 - obstacle.y)) / r);
                ASSERT_NEAR(field.at({x, y}), expected, 1e-8);
            }
        for (const Vec2 obstacle : obstacles)
            field.remove(obstacle);
        EXPECT_EQ(std::ranges::count(field.values(), 0.0), 13 * 9);
    }
}

TEST(DensityField, IsZeroOutsideAndWithNoReach) {
    DensityField field(2, 2, 3);
    field.add({0.5, 0.5});
    EXPECT_EQ(field.at({0, 0}), 1);
    EXPECT_EQ(field.at({-1, 0}), 0);
    field = {2, 2, 0};
    field.add({0.5, 0.5});
    EXPECT_EQ(field.at({0, 0}), 0);
}

} // namespace
} // namespace waywright::detail
