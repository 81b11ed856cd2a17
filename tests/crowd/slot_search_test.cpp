#include "mesh/slot_search.h"
#include "oracles/random_maps.h"

#include <gmock/gmock.h>

#include <set>

namespace waywright::detail::mesh {
namespace {

/// A random tree, which may have one more link.
SlotLinks randomLinks(Random& random, int count) {
    SlotLinks links(count);
    const auto join = [&](std::uint32_t one, std::uint32_t other) {
        if (one != other && std::ranges::count(links[one], other) == 0) {
            links[one].push_back(other);
            links[other].push_back(one);
        }
    };
    for (int slot = 1; slot < count; ++slot)
        join(slot, random.chance(0.6) ? slot - 1 : random.below(slot));
    if (random.chance(0.3))
        join(count - 1, random.below(count));
    return links;
}

Configuration randomPlaces(Random& random, int slots, std::size_t agents) {
    Configuration places;
    while (places.size() < agents)
        if (const auto slot = static_cast<std::uint32_t>(random.below(slots)); std::ranges::count(places, slot) == 0)
            places.push_back(slot);
    return places;
}

/// Tries every way of moving one agent at a time on to a free slot.
bool canBeReached(const SlotLinks& links, const Configuration& start, const Configuration& target) {
    std::set<Configuration> seen{start};
    for (std::vector<Configuration> open{start}; !open.empty();) {
        const Configuration places = open.back();
        open.pop_back();
        for (std::size_t agent = 0; agent < places.size(); ++agent)
            for (const std::uint32_t slot : links[places[agent]]) {
                Configuration next = places;
                next[agent] = slot;
                if (std::ranges::count(places, slot) == 0 && seen.insert(next).second)
                    open.push_back(next);
            }
    }
    return seen.contains(target);
}

/// Whether the step can be made by single moves on to free neighbouring slots, which rules out swaps and rings.
bool isLegalStep(const SlotLinks& links, Configuration from, const Configuration& to) {
    for (std::size_t round = 0; round < from.size(); ++round)
        for (std::size_t agent = 0; agent < from.size(); ++agent)
            if (std::ranges::count(from, to[agent]) == 0 && std::ranges::count(links[from[agent]], to[agent]) > 0)
                from[agent] = to[agent];
    return from == to;
}

TEST(SlotSearch, FindsLegalStepsExactlyWhereAnExhaustiveSearchDoes) {
    std::array<int, 2> outcomes{};
    for (int seed = 0; seed < oracle::trials(150); ++seed) {
        SCOPED_TRACE(seed);
        Random random(seed);
        const int slots = 5 + random.below(3);
        const SlotLinks links = randomLinks(random, slots);
        const Configuration start = randomPlaces(random, slots, 2 + random.below(2));
        const Configuration target = randomPlaces(random, slots, start.size());
        std::vector<SlotTask> tasks;
        for (std::size_t agent = 0; agent < start.size(); ++agent)
            tasks.push_back({&links, start[agent], target[agent]});
        const auto steps = searchSlots(tasks, 1'000'000, random);
        ASSERT_EQ(!steps.empty(), canBeReached(links, start, target));
        ++outcomes[steps.empty() ? 0 : 1];
        if (steps.empty())
            continue;
        EXPECT_EQ(steps.front(), start);
        EXPECT_EQ(steps.back(), target);
        for (std::size_t step = 1; step < steps.size(); ++step)
            ASSERT_TRUE(isLegalStep(links, steps[step - 1], steps[step]));
    }
    EXPECT_THAT(outcomes, testing::Each(testing::Gt(20)));
}

} // namespace
} // namespace waywright::detail::mesh
