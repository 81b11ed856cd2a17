#include <waywright/base/random.h>
#include <waywright/base/shared_list.h>

#include <gmock/gmock.h>

namespace waywright {

TEST(SharedList, MatchesAVectorAndLeavesItsCopiesAlone) {
    Random random(1);
    SharedList<int> list;
    std::vector<int> expected;
    std::vector<std::pair<SharedList<int>, std::vector<int>>> history;
    for (int step = 0; step < 600; ++step) {
        const int index = random.below(static_cast<int>(expected.size()));
        if (expected.empty() || random.chance(0.55)) {
            list.insert(index, step);
            expected.insert(expected.begin() + index, step);
        } else if (random.chance(0.5)) {
            list.edit(index) = expected[index] = -step;
        } else {
            list.erase(index);
            expected.erase(expected.begin() + index);
        }
        history.emplace_back(list, expected);
    }
    for (const auto& [copy, values] : history)
        ASSERT_EQ(std::vector<int>(copy.begin(), copy.end()), values);
}

TEST(SharedList, FindsWhatACopyChanged) {
    SharedList<int> before;
    for (int value = 0; value < 200; ++value)
        before.push_back(value);
    SharedList<int> after = before;
    after.edit(70) = -1;
    after.push_back(5);
    std::vector<std::size_t> changed;
    before.forEachUnshared(after, [&](std::size_t index) { changed.push_back(index); });
    EXPECT_THAT(changed, testing::ElementsAre(70, 200));
}

} // namespace waywright
