#include <waywright/geometry/transform.h>

#include <gtest/gtest.h>

namespace waywright {

TEST(Transform, QuarterTurnsAreExact) {
    EXPECT_EQ(Transform({{20, 5}, 90}).apply(Vec2{5, 10}), (Vec2{10, 10}));
    EXPECT_EQ(Transform({{}, -90}).apply(Vec2{1, 0}), (Vec2{0, -1}));
    EXPECT_EQ(Transform({{}, 540}).apply(Vec2{1, 2}), (Vec2{-1, -2}));
}

TEST(Transform, ComposesAndInverts) {
    const Transform outer({{3, 4}, 130, 1});
    const Transform inner({{-1, 2}, -47, 2});
    const Vec2 point{0.5, 7};
    EXPECT_LT(distance((outer * inner).apply(point), outer.apply(inner.apply(point))), 1e-12);
    EXPECT_LT(distance(outer.unapply(outer.apply(point)), point), 1e-12);
    EXPECT_EQ((outer * inner).elevation(), 3);
}

TEST(Polygon, ConvexMeansOnceRoundOneWay) {
    EXPECT_TRUE(isConvex(Polygon{{0, 0}, {2, 0}, {4, 0}, {0, 4}}));
    EXPECT_TRUE(isConvex(Polygon{{0, 4}, {4, 0}, {0, 0}, {0, 4}}));
    EXPECT_FALSE(isConvex(Polygon{{0, 0}, {4, 0}, {1, 1}, {0, 4}}));
    EXPECT_FALSE(isConvex(Polygon{{0, -10}, {6, 8}, {-9, -3}, {9, -3}, {-6, 8}}));
    EXPECT_FALSE(isConvex(Polygon{{0, 0}, {1, 1}, {2, 2}}));
}

TEST(Polygon, TouchingIsNotOverlapping) {
    const Polygon square = cornersOf({{0, 0}, {2, 2}});
    EXPECT_FALSE(convexOverlap(square, cornersOf({{2, 0}, {4, 2}}), 1e-9));
    EXPECT_TRUE(convexOverlap(square, cornersOf({{1.9, 1.9}, {4, 4}}), 1e-9));
}

TEST(Segment, ClipsToABox) {
    EXPECT_EQ(clip({{-2, 1}, {6, 1}}, {{0, 0}, {2, 2}}), std::pair(0.25, 0.5));
    EXPECT_FALSE(clip({{-2, 3}, {6, 3}}, {{0, 0}, {2, 2}}));
}

} // namespace waywright
