#include <waywright/base/random.h>
#include <waywright/base/sort.h>

#include <gtest/gtest.h>

#include <algorithm>

namespace waywright::detail {
namespace {

using Keyed = std::pair<int, int>;

TEST(Sort, AgreesWithTheStandardLibrary) {
    Random random(1);
    for (int trial = 0; trial < 600; ++trial) {
        std::vector<Keyed> items(trial);
        const int keys = 1 + random.below(trial % 2 == 0 ? 4 : 1000);
        for (int index = 0; index < trial; ++index)
            items[index] = {random.below(keys), index};
        std::vector expected = items;
        std::ranges::stable_sort(expected, std::greater(), &Keyed::first);
        std::vector stable = items;
        stableSortBy(stable, &Keyed::first, Descending());
        ASSERT_EQ(stable, expected);
        sortBy(items, &Keyed::first, Descending());
        ASSERT_TRUE(std::ranges::is_sorted(items, std::greater(), &Keyed::first));
        detail::sort(items);
        std::ranges::sort(expected);
        ASSERT_EQ(items, expected);
    }
}

TEST(Sort, StaysQuickOnPatterns) {
    constexpr int count = 1 << 14;
    for (int pattern = 0; pattern < 5; ++pattern) {
        std::vector<int> items(count);
        for (int index = 0; index < count; ++index)
            items[index] = std::array{index, -index, 0, std::min(index, count - index), index % 128}[pattern];
        int comparisons = 0;
        detail::sort(items, [&](int one, int other) { return ++comparisons, one < other; });
        EXPECT_TRUE(std::ranges::is_sorted(items));
        EXPECT_LT(comparisons, 2 * 14 * count) << pattern;
    }
}

} // namespace
} // namespace waywright::detail
