#include <waywright/base/result.h>
#include <waywright/base/text.h>

#include <gtest/gtest.h>

namespace waywright {

TEST(Text, NumbersDropTrailingZeros) {
    EXPECT_EQ(formatNumber(100), "100");
    EXPECT_EQ(formatNumber(100, 0), "100");
    EXPECT_EQ(formatNumber(0.2504), "0.25");
    EXPECT_EQ(formatNumber(-0.0001), "0");
    EXPECT_EQ(formatNumber(1e300), "1e+300");
}

TEST(Text, AnErrorJoinsThePartsThatItHas) {
    EXPECT_EQ((Error{"a.txt", "line 2", "too short"}.message()), "a.txt: line 2: too short");
    EXPECT_EQ((Error{"a.txt", "", "empty"}.message()), "a.txt: empty");
}

} // namespace waywright
