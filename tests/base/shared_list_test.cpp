#include <waywright/base/id_index.h>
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

TEST(SharedList, AChangeListsOnlyTheItemsThatWereTouched) {
    struct Named {
        std::string id;
        int version = 0;
    };
    Random random(2);
    SharedList<Named> list;
    int made = 0;
    while (made < 700)
        list.push_back({std::to_string(made++)});
    detail::IdIndex ids(list);
    for (int round = 0; round < 600; ++round) {
        const SharedList<Named> before = list;
        const int edits = 1 + random.below(4);
        // The list shrinks and then grows, so that chunks both merge and split.
        for (int count = 0; count < edits; ++count)
            if (const std::size_t index = random.below(list.size()); list.size() < 9 || random.chance(round / 700.0))
                list.insert(index, {std::to_string(made++)});
            else if (random.chance(0.1))
                ++list.edit(index).version;
            else
                list.erase(index);
        const detail::ListChange change(before, list);
        EXPECT_LE(change.removed.size(), edits);
        EXPECT_LE(change.written.size(), edits);
        const detail::Renumbering renumbering(change);
        ids = ids.updated(renumbering, list);
        ASSERT_EQ(renumbering.countAfter(), list.size());
        for (std::uint32_t index = 0; index < list.size(); ++index)
            ASSERT_EQ(ids.find(list[index].id), index);
        for (const std::uint32_t index : change.removed)
            if (const auto found = ids.find(before[index].id)) {
                EXPECT_THAT(renumbering.added(), testing::Contains(*found));
            }

        std::vector<std::size_t> unshared;
        std::vector<std::size_t> expected;
        list.forEachUnshared(before, [&](std::size_t index) { unshared.push_back(index); });
        for (std::size_t index = 0; index < std::max(list.size(), before.size()); ++index)
            if (index >= std::min(list.size(), before.size()) || &list[index] != &before[index])
                expected.push_back(index);
        ASSERT_EQ(unshared, expected);
    }
}

} // namespace waywright
