#include <waywright/base/random.h>
#include <waywright/map/height_field.h>

#include <gtest/gtest.h>

namespace waywright {
namespace {

TEST(HeightField, IsLevelUpToACliffAndBlendsASlope) {
    Map map = Map::blank(4, 1);
    Surface& world = map.editWorld();
    world.heights = CellGrid<float>(4, 1);
    world.heights.writeRow({0, 0}, std::array{0.0F, 1.0F, 5.0F, 5.0F});
    const HeightField field(world, 45);
    EXPECT_DOUBLE_EQ(field.heightAt({1, 0.5}), 0.5);
    EXPECT_DOUBLE_EQ(field.heightAt({1.999, 0.5}), 1);
    EXPECT_DOUBLE_EQ(field.heightAt({2, 0.5}), 5);
    EXPECT_TRUE(field.isOnCliff({2, 0.5}));
    EXPECT_FALSE(field.isOnCliff({1, 0.5}));
    EXPECT_DOUBLE_EQ(HeightField(world, 80).heightAt({2, 0.5}), 3);
}

TEST(HeightField, IsContinuousExceptAtCliffs) {
    constexpr int size = 30;
    Map map = Map::blank(size, size);
    Surface& world = map.editWorld();
    world.heights = CellGrid<float>(size, size);
    Random random(1);
    for (int index = 0; index < size * size; ++index)
        world.heights.set({index % size, index / size}, static_cast<float>(random.between(0, 2.5)));
    const HeightField field(world, 45);
    for (int index = 0; index < size * size; ++index) {
        const Cell cell{index % size, index / size};
        EXPECT_EQ(field.heightAt(centreOf(cell, 1)), world.heights.at(cell));
        for (unsigned side = 0; side < 4; ++side) {
            const Cell next = acrossSide(cell, side);
            if (!world.heights.contains(next))
                continue;
            const double rise = world.heights.at(next) - world.heights.at(cell);
            const auto jumpAt = [&](double share) {
                const Vec2 at = edgeOfCell(cell, side, 1).at(share);
                const Vec2 across = (centreOf(next, 1) - centreOf(cell, 1)) * 1e-8;
                return field.heightAt(at + across) - field.heightAt(at - across);
            };
            if (std::abs(rise) > 1.0001) {
                EXPECT_NEAR(jumpAt(0.5), rise, 1e-6);
                continue;
            }
            for (const double share : {1e-6, 0.3, 0.5, 0.8, 1 - 1e-6})
                EXPECT_NEAR(jumpAt(share), 0, 1e-6);
        }
    }
}

} // namespace
} // namespace waywright
